// The gather engine's kernels for direct calls, which have no steps around their resampling. See layout.hpp.
// A pipeline's kernel is made of the same calls, by src/graph/plan/gather_source.cpp.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/engines/gather/remap.cuh"
#include "kernels/engines/gather/resize.cuh"
#include "kernels/engines/gather/store.cuh"
#include "kernels/engines/gather/two_pass.cuh"
#include "kernels/engines/gather/warp.cuh"

namespace cuimg::kernels {

// It limits the kernel's registers: to 48 for the usual pixels and taps, to 40 where pixels only move, and to
// 64 for a remap, whose lanes also hold their table entries.
template <class Entry>
CUIMG_FN constexpr int least_gather_blocks() {
    using Settings = typename Entry::Settings;
    constexpr int words =
        greater(Settings::taps_held, quad_pixels) * PixelWords<typename Entry::Element>::count;
    constexpr bool only_moves = is_same<Settings, PaddingMove> || is_same<Settings, Resizing<Nearest>>;
    constexpr int blocks = (only_moves ? 6 : 5) - static_cast<int>(words > 4) - static_cast<int>(words > 8) -
                           static_cast<int>(words > 24);
    constexpr bool has_table = __is_base_of(WarpTable, Settings);
    return lesser(has_table ? lesser(blocks, 4) : blocks, most_resident_threads / most_gather_threads);
}

template <class Entry>
__global__ void __launch_bounds__(most_gather_threads, least_gather_blocks<Entry>())
    gather_kernel(const GatherArguments arguments, const typename Entry::Settings settings) {
    using Element = typename Entry::Element;
    const auto read = [&](const auto& at) { return load_quad<Element>(arguments.inputs[0], at); };
    const auto source = gather_source<Element, SourceCost::loads_only>(arguments.limits, chain_of(), read);
    if constexpr (is_same<typename Entry::Settings, PaddingMove>) {
        gather(arguments.grid, blockIdx.x, source, Resizing<Unscaled>{}, chain_of(settings),
               [&](const QuadTarget& target, const Quad<Element>& quad) CUIMG_ALWAYS_INLINE {
                   store_quad(arguments.outputs[0], target, padded(settings, target.places(), quad));
               });
    } else {
        gather(arguments.grid, blockIdx.x, source, settings, chain_of(),
               [&](const QuadTarget& target, const Quad<Element>& quad)
                   CUIMG_ALWAYS_INLINE { store_quad(arguments.outputs[0], target, quad); });
    }
}

template <>
template <class Entry>
KernelAddress GatherEngine::address(int /*variant*/) {
    return CUIMG_KERNEL_ADDRESS(gather_kernel<Entry>);
}

}  // namespace cuimg::kernels
