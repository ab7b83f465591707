// The host's side of the filters: launching the tile engine or the general filter engine, and the CPU's loop.
#pragma once

#include <cuimg/filter_options.hpp>

#include "kernels/engines/general_filter/layout.hpp"
#include "kernels/engines/tile/layout.hpp"
#include "src/base/functor_type.hpp"
#include "src/engines/filter/cpu_loop.hpp"
#include "src/engines/shared/kernel_table.hpp"
#include "src/engines/window/source.hpp"

namespace cuimg {

// An entry in an operation's list of filters. See kernels/functors/parts/filter.hpp.
struct FilterKernel {
    using Engine = kernels::FilterEngines;

    FunctorType type;
    int tuned_size;  // kernels::any_size for a general filter.
    bool is_preset;
    bool is_short;
    bool finishes_pairs;
    float code_factor;
    bool computes_pairs;
    int results_per_sample;
    cpu::FilterLoops cpu_loops;  // Only a general filter has them.

    template <class Entry>
    static constexpr FilterKernel of() {
        using Filter = typename Entry::Functor;
        FilterKernel kernel{FunctorType::of<Filter>(),
                            Entry::is_tuned ? Filter::size : kernels::any_size,
                            Filter::is_preset,
                            Filter::is_short,
                            Filter::finishes_pairs,
                            Filter::code_factor,
                            kernels::computes_pairs<Filter>,
                            kernels::results_per_sample<Filter>,
                            {}};
        if constexpr (!Entry::is_tuned) kernel.cpu_loops = cpu::FilterLoops::of<typename Filter::Untyped>();
        return kernel;
    }

    template <class Entry>
    static constexpr FunctorRule rule_of() {
        using Filter = typename Entry::Functor;
        return {OperandRule::of<typename Filter::In>(),
                OperandRule{type_of<typename Filter::Out>(), 0, Filter::outputs}};
    }

    bool is_general() const { return tuned_size == kernels::any_size; }

    kernels::WindowRegisters registers(Window window) const {
        return {window.width, window.height, results_per_sample, computes_pairs ? 2 : 1};
    }
};

// A checked call, and the filter to run on it.
struct FilterJob {
    const Call& call;
    const FilterKernel& kernel;
    const void* filter;
    Window window;
    const kernels::Borders& borders;

    // In the tile engine for a tuned filter, and otherwise in the general one.
    void launch(kernels::KernelAddress address) const;

    // Takes only a general filter.
    void run_on_cpu() const;
};

}  // namespace cuimg
