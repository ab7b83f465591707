// Work on records, which one thread does. A *task* is a function object with `void run() const`.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/engines/shared/dependent_launch.cuh"

namespace cuimg::kernels {

template <class Task>
__global__ void record_kernel(const Task task) {
    wait_for_previous_kernel();
    let_next_kernel_start();
    if (threadIdx.x == 0) task.run();
}

template <>
template <class Task>
KernelAddress RecordEngine::address(int /*variant*/) {
    return CUIMG_KERNEL_ADDRESS(record_kernel<Task>);
}

}  // namespace cuimg::kernels
