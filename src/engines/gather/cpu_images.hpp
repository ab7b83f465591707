// What the gather engine's loops on the CPU work on.
#pragma once

#include "kernels/engines/gather/layout.hpp"

namespace cuimg::cpu {

// The rows are those of whole images, of which only the two rectangles have memory.
struct GatherImages {
    kernels::InputRows input;
    kernels::OutputRows output;
    kernels::Bounds readable;
    kernels::Bounds wanted;
    int channels;
};

// `settings` are those that the kernel takes.
using GatherLoop = void (*)(const void* settings, const GatherImages* images);

}  // namespace cuimg::cpu
