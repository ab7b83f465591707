// A pipeline on the CPU, against the same steps as direct calls.
#include <cuimg/cuimg.hpp>

#include <algorithm>
#include <cstring>
#include <random>
#include <stdexcept>

#include "bench/harness/wall_clock.hpp"
#include "bench/suites/suites.hpp"
#include "tests/catalogue/short_names.hpp"

namespace cuimg::bench {
namespace {

using namespace short_names;

Times measure_edges(Size size) {
    std::vector<Image> inputs;
    std::vector<Image> outputs;
    for (int set = 0; set < cpu_sets; ++set) {
        Image& input = inputs.emplace_back(size, u8c3, Memory::host);
        std::generate_n(input.row<std::uint8_t>(0), input.row_bytes() * size.height,
                        std::minstd_rand(set + 1));
        outputs.emplace_back(size, u8c1, Memory::host);
    }
    const Pipeline pipeline = Pipeline(u8c3)
                                  .to_gray(ChannelOrder::rgb)
                                  .sobel_magnitude(Norm::l1)
                                  .threshold(100, 255, ThresholdMode::binary);
    const auto together = [&](int set) { pipeline.run(inputs[set], outputs[set]); };
    Image gray(size, u8c1, Memory::host);
    Image magnitude(size, u8c1, Memory::host);
    const auto apart = [&](int set) {
        to_gray(inputs[set], gray, ChannelOrder::rgb);
        sobel_magnitude(gray, magnitude, Norm::l1);
        threshold(magnitude, outputs[set], 100, 255, ThresholdMode::binary);
    };

    apart(0);
    pipeline.run(inputs[0], outputs[1]);
    if (std::memcmp(outputs[0].data(), outputs[1].data(), gray.row_bytes() * size.height) != 0)
        throw std::runtime_error(
            "cpu_pipeline_edges_u8c3: the pipeline's result differs from the direct calls'");
    Times times{wall_microseconds(cpu_sets, together)};
    times.apart = wall_microseconds(cpu_sets, apart);
    return times;
}

}  // namespace

void add_cpu_pipeline_cases() {
    add_case("cpu_pipeline_edges_u8c3/1080p", [] { return measure_edges({1920, 1080}); });
    add_case("cpu_pipeline_edges_u8c3/4k", [] { return measure_edges({3840, 2160}); });
}

}  // namespace cuimg::bench
