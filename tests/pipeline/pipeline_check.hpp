// Runs a pipeline on placed images with guard bytes, and compares what it wrote.
#pragma once

#include <functional>
#include <optional>

#include "tests/support/picture.hpp"
#include "tests/values/given_value.hpp"

namespace cuimg::test {

// One smaller than a window, one tall, and so many whose widths are near the edge of a tile.
std::vector<Size> sizes_around_tiles(std::mt19937& random, int near_edges);

// One of those in CUIMG_TEST_ARCHITECTURES, such as "75 90".
ComputeCapability random_architecture(std::mt19937& random);

struct Route {
    std::function<Memory()> memory;  // Asked for each image.
    std::optional<Strips> strips{};  // With these it is run_on_gpu().
    // Asked for each value. With a memory, a Variable there stands in for it.
    std::function<std::optional<Memory>()> variable_memory = [] { return std::nullopt; };
    // Has the run done. It may capture it.
    std::function<void(const std::function<void(StreamRef)>& run)> perform = [](const auto& run) { run({}); };

    static Route all_in(Memory memory, std::optional<Strips> strips = {}) {
        return {[memory] { return memory; }, strips};
    }
};

testing::AssertionResult gives(const Pipeline& pipeline, const Route& route,
                               const std::vector<Picture>& inputs, const std::vector<Picture>& expected,
                               std::mt19937& random, const std::vector<PlacedValue>& values = {});

// Whether no step is left unfused for want of a compiler or by its failure.
testing::AssertionResult is_fused(const std::string& explanation);

}  // namespace cuimg::test
