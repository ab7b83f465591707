// Times cuimg, a peer and the limit on every case and size. docs/performance.md has the method.
#include <benchmark/benchmark.h>

#include <cuimg/gpu.hpp>

#include <cstdlib>
#include <iostream>
#include <string>

#include "bench/suites/suites.hpp"

int main(int argc, char** argv) try {
    // Otherwise a pipeline would be timed step by step while its kernels compile.
    static std::string waiting = "CUIMG_WAIT_FOR_KERNELS=1";
    putenv(waiting.data());
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
#if CUIMG_WITH_CUDA
    if (cuimg::gpu_count() > 0) {
        benchmark::AddCustomContext("gpu", cuimg::list_gpus().front().name);
        cuimg::bench::add_gpu_cases();
        cuimg::bench::add_value_cases();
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
