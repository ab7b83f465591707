// What operations do with a caller's Scratch.
#pragma once

#include <cuimg/scratch.hpp>
#include <cuimg/stream.hpp>

#include <optional>

#include "src/runtime/gpu/runtime.hpp"

namespace cuimg::detail {

struct ScratchAccess {
    // Throws unless the scratch suits a call that runs where images in this memory are.
    static void check(const char* caller, const Scratch& scratch, Memory where);

    // At least so many bytes on the current GPU, for work that is about to be queued on the stream.
    static void* on_gpu(const char* caller, Scratch& scratch, std::size_t bytes, StreamRef stream);
};

// Device memory for the work that is queued on the stream while this lives. It is the scratch's, or if that
// is null, the pool's.
class WorkingMemory {
public:
    WorkingMemory(const char* caller, Scratch* scratch, std::size_t bytes, StreamRef stream);

    void* get() const { return memory_; }

private:
    std::optional<gpu::PoolLease> lease_;
    gpu::PoolLease::Taken taken_{nullptr, {}};
    void* memory_ = nullptr;
};

}  // namespace cuimg::detail
