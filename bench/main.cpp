// Times cuimg, a peer and the limit on every case and size. docs/performance.md has the method.
#include <benchmark/benchmark.h>

#include <cuimg/gpu.hpp>

#include <iostream>

#include "bench/suites/suites.hpp"

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
#if CUIMG_WITH_CUDA
    if (cuimg::gpu_count() > 0) {
        benchmark::AddCustomContext("gpu", cuimg::list_gpus().front().name);
        cuimg::bench::add_gpu_cases();
    } else {
        std::cerr << "cuimg_bench: there is no usable GPU, so its cases are left out\n";
    }
#endif
#if CUIMG_WITH_OPENCV
    cuimg::bench::add_cpu_cases();
#endif
    cuimg::bench::add_cpu_pipeline_cases();
    return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << "cuimg_bench: " << error.what() << '\n';
    return 1;
}
