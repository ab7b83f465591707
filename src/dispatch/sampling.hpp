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
        const std::size_t planes = grid.patches / grid.patches_per_plane;
        cpu::in_shares(planes * grid.height, call.bytes(),
                       [&](cpu::Share rows) { cpu_loop(sampler, &grid, rows); });
    }
};

// Calls `visit` with the kernels' type for an interpolation.
template <class Visit>
decltype(auto) with_method(const char* operation, Interpolation interpolation, Visit visit) {
    check_enum(operation, "interpolation", interpolation, Interpolation::area);
    if (interpolation == Interpolation::nearest) return visit(kernels::Nearest{});
    return interpolation == Interpolation::bilinear ? visit(kernels::Bilinear{}) : visit(kernels::Area{});
}

template <class Sampler>
FunctorRule sampling_rule() {
    constexpr OperandRule image = OperandRule::of<typename Sampler::Element>();
    return Sampler::keeps_format ? FunctorRule{image, image} : FunctorRule{image};
}

// The sampler whose `Element` is the format of the call's output, and if it keeps the format, of its input.
template <class... Samplers>
const SamplingKernel& sampling_kernel_for(const Call& call, kernels::TypeList<Samplers...> /*samplers*/,
                                          TypeMatch type_match = TypeMatch::exact) {
    // Like the pointwise tables, it is never destroyed.
    static const auto* const table =
        with_gpu_kernels<kernels::SamplingEngine, Samplers...>(new KernelTable<SamplingKernel>{
            {sampling_rule<Samplers>()...},
            {SamplingKernel{cpu::vectorised<cpu::sampling_loop<Samplers>>, nullptr}...}});
    return table->kernels[match_formats(call, table->rules, type_match)];
}

}  // namespace cuimg
