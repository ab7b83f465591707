// The streams and buffers that carry host images through the GPU. The pipelines of one context share them.
#pragma once

#include <cuimg/stream.hpp>

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "src/runtime/gpu/runtime.hpp"

namespace cuimg {

// A stream that strips go through one after the other, with the buffers that they are staged in. Taking those
// from the pool for each run would cost more than a small image's transfers.
class BufferedStream {
public:
    const Stream& stream() const { return stream_; }

    std::size_t bytes() const;

    // Each slot has one buffer in pinned memory and one in device memory. A buffer grows as needed.
    void* buffer(const char* caller, Memory memory, std::size_t slot, std::size_t bytes);

private:
    struct Buffer {
        detail::Resource memory;
        std::size_t bytes = 0;
    };

    Stream stream_{StreamKind::non_blocking};
    std::map<std::pair<Memory, std::size_t>, Buffer> buffers_;
};

// Safe to share between threads.
class Workspace {
public:
    // When its last holder goes, a workspace keeps up to kept_staging_bytes for the next. Of each GPU's
    // contexts, only the one that was asked for last does.
    static std::shared_ptr<Workspace> of(const gpu::Context& context);

    // Frees the buffers of all the workspaces that no run is using.
    static void release_idle_buffers();

    // Waits for a borrowed stream, and makes it available again.
    struct Return {
        Workspace* workspace;
        void operator()(BufferedStream* borrowed) const;
    };
    using BorrowedStream = std::unique_ptr<BufferedStream, Return>;

    // The workspace's context must be the current one.
    BorrowedStream borrow_stream();

private:
    void keep_at_most(std::size_t bytes);

    std::mutex mutex_;
    std::vector<std::unique_ptr<BufferedStream>> idle_;
};

}  // namespace cuimg
