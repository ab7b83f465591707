// The host's side of the wide area engine. See kernels/engines/wide_area/layout.hpp.
#pragma once

#include <cuimg/scratch.hpp>

#include "src/engines/gather/engine.hpp"
#include "src/engines/wide_area/cpu_loop.hpp"

namespace cuimg {

struct WideAreaKernel {
    using Engine = kernels::WideAreaEngine;

    cpu::WideAreaLoop cpu_loop;

    template <class Entry>
    static constexpr WideAreaKernel of() {
        return {cpu::vectorised<cpu::wide_area_loop<Entry>>};
    }

    template <class Entry>
    static constexpr FunctorRule rule_of() {
        return GatherKernel::rule_of<Entry>();
    }
};

// One entry of a table. For both functions, the call has been checked.
struct ChosenWideArea {
    KernelTable<WideAreaKernel> table;
    int index;

    // What the sums of the cells' parts take. It is 0 if the cells are not cut.
    static std::size_t scratch_bytes(const kernels::WideAreaGrid& grid, int channels);

    // `scratch` is a direct call's, and may be null. A step has Call::scratch.
    void launch(const Call& call, kernels::WideAreaGrid grid, const kernels::WideAreaImages* images,
                Scratch* scratch) const;
    void run_on_cpu(const Call& call, kernels::WideAreaGrid grid,
                    const kernels::WideAreaImages* images) const;
};

}  // namespace cuimg
