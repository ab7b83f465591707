// Runs a pipeline on the CPU. Each thread takes a strip at a time through all the steps, so the images
// between the steps are small, and stay in its cache.
#pragma once

#include <cuimg/image.hpp>

#include <mutex>
#include <vector>

#include "src/graph/plan/program.hpp"
#include "src/graph/run/argument_rules.hpp"

namespace cuimg {

// Safe to share between threads. It keeps its buffers from run to run.
class CpuStrips {
public:
    // The images have been checked, and are on the host.
    void run(const char* caller, const Program& program, Arguments& images);

    // Host memory that grows as needed.
    class Buffer {
    public:
        void* with_room_for(std::size_t bytes);
        ImageView image(Size size, Format format);

    private:
        Image memory_;
    };
    using Buffers = std::vector<Buffer>;

private:
    // A run gives each thread the buffers that it had the last time, as they may still be in its core's
    // cache.
    struct RunBuffers {
        std::vector<Buffers> of_threads;
        Buffers for_held_images;
    };
    RunBuffers borrow_buffers();
    void return_buffers(RunBuffers buffers);

    std::mutex mutex_;
    std::vector<RunBuffers> idle_;
};

}  // namespace cuimg
