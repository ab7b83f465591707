// Operations whose output has another size than their input.
#pragma once

#include <cuimg/resize.hpp>

#include "kernels/functors/interpolation.hpp"
#include "src/core/fail.hpp"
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

// Calls `visit` with the kernels' type for an interpolation.
template <class Visit>
decltype(auto) with_method(const char* operation, Interpolation interpolation, Visit visit) {
    check_enum(operation, "interpolation", interpolation, Interpolation::area);
    if (interpolation == Interpolation::nearest) return visit(kernels::Nearest{});
    return interpolation == Interpolation::bilinear ? visit(kernels::Bilinear{}) : visit(kernels::Area{});
}

// The sampler whose `Element` is the format of all the call's images.
template <class... Samplers>
const SamplingKernel& sampling_kernel_for(const Call& call, kernels::TypeList<Samplers...> /*samplers*/,
                                          TypeMatch type_match = TypeMatch::exact) {
    const auto rule = [&](OperandRule image) {
        return call.inputs.size() > 0 ? FunctorRule{image, image} : FunctorRule{image};
    };
    // Like the pointwise tables, it is never destroyed.
    static const auto* const table =
        with_gpu_kernels<kernels::SamplingKernels<kernels::TypeList<Samplers...>>>(
            new KernelTable<SamplingKernel>{
                {rule(OperandRule::of<typename Samplers::Element>())...},
                {SamplingKernel{cpu::vectorised<cpu::sampling_loop<Samplers>>, nullptr}...}});
    return table->kernels[match_formats(call, table->rules, type_match)];
}

}  // namespace cuimg
