// Runs a pipeline on placed images with guard bytes, and compares what it wrote.
#pragma once

#include <functional>
#include <optional>

#include "tests/support/picture.hpp"

namespace cuimg::test {

// One smaller than a window, one tall, and so many whose widths are near the edge of a tile.
std::vector<Size> sizes_around_tiles(std::mt19937& random, int near_edges);

// One of those in CUIMG_TEST_ARCHITECTURES, such as "75 90".
ComputeCapability random_architecture(std::mt19937& random);

struct Route {
    std::function<Memory()> memory;  // Asked for each image.
    std::optional<Strips> strips{};  // With these it is run_on_gpu().

    static Route all_in(Memory memory, std::optional<Strips> strips = {}) {
        return {[memory] { return memory; }, strips};
    }
};

testing::AssertionResult gives(const Pipeline& pipeline, const Route& route,
                               const std::vector<Picture>& inputs, const std::vector<Picture>& expected,
                               std::mt19937& random);

// Whether no step is left unfused for want of a compiler or by its failure.
testing::AssertionResult is_fused(const std::string& explanation);

}  // namespace cuimg::test
