// What operations do with a caller's Scratch.
#pragma once

#include <cuimg/scratch.hpp>
#include <cuimg/stream.hpp>

namespace cuimg::detail {

struct ScratchAccess {
    // Throws unless the scratch suits a call that runs where images in this memory are.
    static void check(const char* caller, const Scratch& scratch, Memory where);

    // At least so many bytes on the current GPU, for work that is about to be queued on the stream.
    static void* on_gpu(const char* caller, Scratch& scratch, std::size_t bytes, StreamRef stream);
};

}  // namespace cuimg::detail
