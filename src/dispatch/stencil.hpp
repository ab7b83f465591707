// Filters: making an operation from lists of them, and running it.
#pragma once

#include <cuimg/filter_options.hpp>

#include <vector>

#include "kernels/core/registry.hpp"
#include "kernels/layout/general_stencil_layout.hpp"
#include "src/cpu/general_stencil_loop.hpp"
#include "src/cpu/tuned_stencil_loop.hpp"
#include "src/dispatch/operation.hpp"
#include "src/gpu/runtime.hpp"

namespace cuimg {

struct GeneralKernel {
    cpu::StencilLoop cpu_loop;
    kernels::KernelAddress gpu_kernel;
    int words_per_result;
};

struct TunedKernel {
    cpu::StencilLoop cpu_loop;
    kernels::TunedStencilEngine::Address gpu_kernel;
    int samples_per_lane;
    bool computes_pairs;

    bool runs(const Call& call) const {
        return call.on_gpu() ? gpu_kernel.by_channels[call.output().format().channels - 1] != nullptr
                             : cpu_loop != nullptr;
    }
};

struct BoundFilter {
    const GeneralKernel* general;
    const TunedKernel* tuned;  // Null if none stands in.
    kernels::Borders borders;
};

// The library does not hold every tuned filter for every number of channels, but NVRTC makes any.
enum class Compiled { with_the_library, at_run_time };

// The general filter decides which formats are accepted, and takes them all. A tuned one gives the same
// bytes, and stands in for it where it takes the formats too.
struct StencilOperation {
    Window window;
    Operation<GeneralKernel> general;
    std::vector<Operation<TunedKernel>> tuned{};  // The best first.

    // Checks a call as Operation::bind does, and makes the best filter for it.
    BoundFilter bind(const Call& call, const FilterOptions& options, Compiled compiled,
                     Functor& filter) const;
};

template <class Filter>
FunctorRule stencil_rule() {
    return {OperandRule::of<typename Filter::In>(),
            OperandRule{type_of<typename Filter::Out>(), 0, Filter::outputs}};
}

template <class Filter>
constexpr int words_per_result() {
    using Tap = typename Filter::Value (*)(int);
    return Filter::reduces_rows ? sizeof(Filter{}.across(Tap{})) / kernels::word_bytes : 0;
}

template <class Filter>
cpu::StencilLoop tuned_cpu_loop() {
    if constexpr (std::is_same_v<typename Filter::In, kernels::u8>) {
        if constexpr (Filter::size == 3) {
            return cpu::vectorised<cpu::direct_stencil_loop<Filter>>;
        } else if constexpr (words_per_result<Filter>() == 1) {
            return cpu::vectorised<cpu::separable_stencil_loop<Filter>>;
        }
    }
    return nullptr;
}

// Like the pointwise tables, these are never destroyed.
template <class... Filters>
const KernelTable<GeneralKernel>* general_table(kernels::TypeList<Filters...> /*filters*/) {
    static const auto* const table =
        with_gpu_kernels<kernels::GeneralStencilEngine, Filters...>(new KernelTable<GeneralKernel>{
            {stencil_rule<Filters>()...},
            {GeneralKernel{cpu::vectorised<cpu::general_stencil_loop<typename Filters::Untyped>>, nullptr,
                           words_per_result<Filters>()}...}});
    return table;
}

template <class... Filters>
const KernelTable<TunedKernel>* tuned_table(kernels::TypeList<Filters...> /*filters*/) {
    static const auto* const table = with_gpu_kernels<kernels::TunedStencilEngine, Filters...>(
        new KernelTable<TunedKernel>{{stencil_rule<Filters>()...},
                                     {TunedKernel{tuned_cpu_loop<Filters>(),
                                                  {},
                                                  kernels::samples_per_lane<Filters>,
                                                  std::is_same_v<typename Filters::In, kernels::u8> &&
                                                      std::is_same_v<typename Filters::Value, int>}...}});
    return table;
}

// Puts a StencilOperation together. One `configure(filter, binding)` sets up all its filters.
template <class Configure>
class StencilBuilder {
public:
    template <class Filters>
    StencilBuilder(const char* name, Window window, Filters filters, const Configure& configure)
        : operation_{window, {name, general_table(filters), functor_maker(filters, configure)}},
          configure_(configure) {}

    // Adds these if the window has their size.
    template <class... Filters>
    StencilBuilder& tuned(kernels::TypeList<Filters...> filters, bool applies = true) {
        const Window window = operation_.window;
        if (applies && ((window.width == Filters::size && window.height == Filters::size) && ...)) {
            operation_.tuned.push_back(
                {operation_.general.name, tuned_table(filters), functor_maker(filters, configure_)});
        }
        return *this;
    }

    operator StencilOperation() { return std::move(operation_); }

private:
    StencilOperation operation_;
    Configure configure_;
};

enum class Parity { any, odd };

void check_window(const char* operation, Window window, int longest_side, Parity parity);

void run(const StencilOperation& operation, ConstImageView src, const PerChannel<Out>& outputs,
         const FilterOptions& options, StreamRef stream);

}  // namespace cuimg
