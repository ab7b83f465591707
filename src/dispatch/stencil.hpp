// Filters: making an operation from a list of them, and running it.
#pragma once

#include <cuimg/filter_options.hpp>

#include <array>

#include "kernels/layout/stencil_layout.hpp"
#include "kernels/registry.hpp"
#include "src/cpu/stencil_loop.hpp"
#include "src/dispatch/operation.hpp"
#include "src/gpu/runtime.hpp"

namespace cuimg {

struct StencilKernel {
    cpu::StencilLoop cpu_loop;
    std::array<kernels::KernelAddress, max_channels> gpu_kernels;  // For 1 to 4 channels.
    int samples_per_lane;
    int radius;
};

using StencilOperation = Operation<StencilKernel>;

template <class... Filters>
const KernelTable<StencilKernel>* stencil_table(kernels::TypeList<Filters...> /*filters*/) {
    // Never destroyed, like the pointwise tables.
    static const auto* const table = [] {
        auto* made =
            new KernelTable<StencilKernel>{{FunctorRule{OperandRule::of<typename Filters::In>(),
                                                        OperandRule::of<typename Filters::Out>()}...},
                                           {StencilKernel{cpu::vectorised<cpu::stencil_loop<Filters>>,
                                                          {},
                                                          kernels::samples_per_lane<Filters>,
                                                          Filters::radius}...}};
        if constexpr (gpu::built_with_cuda) {
            for (int channels = 1; channels <= max_channels; ++channels) {
                const auto* address =
                    kernels::StencilKernels<kernels::TypeList<Filters...>>::addresses(channels);
                for (StencilKernel& kernel : made->kernels) kernel.gpu_kernels[channels - 1] = *address++;
            }
        }
        return made;
    }();
    return table;
}

template <class Filters, class Configure = NoParameters>
StencilOperation stencil(const char* name, Configure configure = {}) {
    return {name, stencil_table(Filters{}), functor_maker(Filters{}, configure)};
}

void run(const StencilOperation& operation, ConstImageView src, ImageView dst, const FilterOptions& options,
         StreamRef stream);

}  // namespace cuimg
