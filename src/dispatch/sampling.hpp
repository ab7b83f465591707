// Operations whose output has another size than their input.
#pragma once

#include "src/cpu/instruction_set.hpp"
#include "src/cpu/sampling_loop.hpp"
#include "src/dispatch/operation.hpp"
#include "src/gpu/runtime.hpp"

namespace cuimg {

struct SamplingKernel {
    cpu::SamplingLoop cpu_loop;
    kernels::KernelAddress gpu_kernel;

    // The call has been checked.
    void run(const Call& call, kernels::PatchGrid grid, void* sampler) const {
        if (call.on_gpu()) {
            return gpu::launch(
                call.operation,
                {gpu_kernel, grid.blocks(), kernels::SamplingTuning::warps_per_block, &grid, sampler},
                call.stream);
        }
        call.wait_for_stream();
        cpu_loop(sampler, &grid);
    }
};

// Like the pointwise tables, it is never destroyed.
template <class... Samplers>
const KernelTable<SamplingKernel>& sampling_table(kernels::TypeList<Samplers...> /*samplers*/,
                                                  std::vector<FunctorRule> (*rules)()) {
    static const auto* const table =
        with_gpu_kernels<kernels::SamplingKernels<kernels::TypeList<Samplers...>>>(
            new KernelTable<SamplingKernel>{
                rules(), {SamplingKernel{cpu::vectorised<cpu::sampling_loop<Samplers>>, nullptr}...}});
    return *table;
}

}  // namespace cuimg
