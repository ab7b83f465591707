// Programmatic dependent launch, from sm_90 on: a kernel's blocks are scheduled while the kernel before it in
// the stream is still draining, which hides the launch latency.
//
// Every kernel of the library must call wait_for_previous_kernel(), because gpu::launch asks for the overlap.
#pragma once

#include "kernels/core/base.hpp"

namespace cuimg::kernels {

#if __CUDA_ARCH__ >= 900
inline constexpr bool has_dependent_launch = true;
#else
inline constexpr bool has_dependent_launch = false;
#endif

// Lets the next kernel's blocks be scheduled once all of this kernel's have called it. Otherwise that happens
// as they exit, which suits most engines: on an H100, calling it halves the rate at which blocks are started.
//
// Call it after the wait. Before it, a third kernel's blocks would pile up on whichever multiprocessors have
// room first, and the uneven load makes a 1080p kernel up to 25% slower than with no overlap at all.
CUIMG_DEVICE void let_next_kernel_start() {
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.launch_dependents;");
#endif
}

// Returns when the previous kernel has finished and its writes are visible. Until then a thread may compute
// indices, but must neither read nor write global memory.
CUIMG_DEVICE void wait_for_previous_kernel() {
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

}  // namespace cuimg::kernels
