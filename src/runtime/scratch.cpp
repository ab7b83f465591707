#include "src/runtime/scratch.hpp"

#include <algorithm>
#include <utility>

#include "src/base/fail.hpp"
#include "src/runtime/gpu/runtime.hpp"

namespace cuimg {

Scratch::Scratch(Memory memory) : memory_(memory) {
    check_enum("Scratch", "memory", memory, Memory::device);
}

void detail::ScratchAccess::check(const char* caller, const Scratch& scratch, Memory where) {
    if ((scratch.memory() == Memory::device) != (where == Memory::device)) {
        fail(ErrorCode::memory_mismatch, caller, "scratch is for ", scratch.memory(),
             ", but the call runs on the ", where == Memory::device ? "GPU" : "CPU");
    }
    if (scratch.bytes() == 0 || where != Memory::device) return;
    const int gpu = gpu::current_index(caller);
    if (scratch.block_.origin().gpu != gpu) {
        fail(ErrorCode::memory_mismatch, caller, "scratch is on GPU ", scratch.block_.origin().gpu,
             ", but the current one is ", gpu);
    }
}

void* detail::ScratchAccess::on_gpu(const char* caller, Scratch& scratch, std::size_t bytes,
                                    StreamRef stream) {
    // Memory from before a reset of the GPU is gone.
    const std::size_t held =
        scratch.bytes() > 0 && gpu::is_alive(scratch.block_.origin()) ? scratch.bytes() : 0;
    if (held < bytes) {
        // Growing waits for the GPU, so it must be rare for a region that is a little larger in each frame.
        const std::size_t grown = std::max(bytes, held + held / 2);
        if (std::exchange(scratch.is_captured_, false))
            scratch.kept_for_graphs_.push_back(std::move(scratch.block_));
        scratch.block_ = {};  // Freeing waits for the work that still uses it.
        scratch.block_ = gpu::allocate(caller, grown, Memory::device);
        scratch.bytes_ = grown;
    }
    if (gpu::is_capturing(caller, stream)) scratch.is_captured_ = true;
    return scratch.block_.get();
}

detail::WorkingMemory::WorkingMemory(const char* caller, Scratch* scratch, std::size_t bytes,
                                     StreamRef stream) {
    if (bytes == 0) return;
    if (scratch == nullptr) taken_ = lease_.emplace(caller).take(caller, bytes, stream);
    memory_ = scratch == nullptr ? taken_.get() : ScratchAccess::on_gpu(caller, *scratch, bytes, stream);
}

}  // namespace cuimg
