// Runs a pipeline on the CPU. Each thread takes a strip at a time through all the steps, so the images
// between the steps are small, and stay in its cache.
#pragma once

#include <cuimg/image.hpp>

#include <mutex>
#include <vector>

#include "src/graph/recipe.hpp"

namespace cuimg {

// Safe to share between threads. It keeps its buffers from run to run.
class CpuStrips {
public:
    // The images have been checked, are on the host, and are not empty.
    void run(const char* caller, const Recipe& recipe, const Images& images);

    // One thread's buffers.
    using Buffers = std::vector<Image>;

private:
    // A run gives each thread the buffers that it had the last time, as they may still be in its core's
    // cache.
    using TeamBuffers = std::vector<Buffers>;
    TeamBuffers borrow_buffers();
    void return_buffers(TeamBuffers buffers);

    std::mutex mutex_;
    std::vector<TeamBuffers> idle_;
};

}  // namespace cuimg
