// Fits a resize in two passes into the gather engine's patches.
#pragma once

#include <optional>

#include "kernels/functors/parts/two_pass.hpp"
#include "src/engines/gather/engine.hpp"

namespace cuimg {

struct PatchKernel {
    using Engine = kernels::GatherEngine;

    FunctorType settings;

    template <class Entry>
    static constexpr PatchKernel of() {
        return {FunctorType::of<typename Entry::Settings>()};
    }

    template <class Entry>
    static constexpr FunctorRule rule_of() {
        return GatherKernel::rule_of<Entry>();
    }
};

KernelTable<PatchKernel> patch_kernels(bool has_integer_weights);

struct PatchPlan {
    kernels::TwoPassPatch settings;  // Its tables have no place yet.
    TapSpread spread;
};

// The axes have all their outputs. Empty if a patch would not fit in shared memory.
std::optional<PatchPlan> plan_patches(const kernels::AxisWeights& x, const kernels::AxisWeights& y,
                                      Format format);

}  // namespace cuimg
