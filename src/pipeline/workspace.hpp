// What a pipeline keeps on one GPU from run to run.
#pragma once

#include <cuimg/stream.hpp>

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "src/gpu/runtime.hpp"

namespace cuimg {

// A stream that strips go through one after the other, and its buffers. Taking those from the pool for
// each run would cost more than a small image's transfers.
class Lane {
public:
    const Stream& stream() const { return stream_; }

    // There is one in pinned and one in device memory for each of a run's images. It grows as needed.
    void* buffer(const char* caller, Memory memory, std::size_t image, std::size_t bytes);

private:
    struct Buffer {
        detail::Resource memory;
        std::size_t bytes = 0;
    };

    Stream stream_;
    std::map<std::pair<Memory, std::size_t>, Buffer> buffers_;
};

// Safe to share between threads.
class Workspace {
public:
    // On the current GPU.
    explicit Workspace(const char* caller) : pool_(gpu::make_pool(caller)) {}

    // Not after cudaDeviceReset.
    bool is_alive() const { return gpu::is_alive(pool_.origin()); }
    const detail::Resource& pool() const { return pool_; }

    // Waits for the lane's stream, and puts it back.
    struct Return {
        Workspace* workspace;
        void operator()(Lane* lane) const;
    };
    using BorrowedLane = std::unique_ptr<Lane, Return>;
    BorrowedLane borrow_lane();

private:
    detail::Resource pool_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<Lane>> idle_;
};

}  // namespace cuimg
