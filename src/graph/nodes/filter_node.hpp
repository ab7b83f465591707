// The node of the filters that are written as across() and down(). See kernels/functors/parts/filter.hpp.
#pragma once

#include <cuimg/filter_options.hpp>

#include "src/engines/filter/engine.hpp"
#include "src/graph/nodes/node.hpp"

namespace cuimg {

// Whether the caller's weights are those that the operation's preset filters have built in.
enum class Presets { differ, match };

// What a filter's caller has asked for, apart from the weights.
struct FilterRequest {
    const char* name;
    Window window;
    PartOf<BorderOptions> options;
    Presets presets = Presets::differ;
};

// The CPU runs the operation's general filter. The GPU runs the first tuned one that suits the call and was
// compiled, or else the general one. A fused kernel takes the first that suits.
class FilterNode final : public Node {
public:
    FilterNode(const FilterRequest& request, const KernelTable<FilterKernel>& table,
               FunctorMaker make_filter);
    FilterNode(const FilterNode& other);
    ~FilterNode() override;

    Footprint footprint() const override;
    void bind(const Call& call) override;
    void launch(const Call& call) const override;
    void run_on_cpu(const Call& call) const override;
    std::optional<DeviceCode> device_code(const Call& call) const override;

private:
    bool suits(int index, const Call& call) const;

    KernelTable<FilterKernel> table_;
    FunctorMaker make_filter_;
    Window window_;
    Presets presets_;
    Border border_;
    Scalar border_value_;

    int general_index_ = 0;
    FunctorBytes general_filter_;
    kernels::Borders borders_{};
};

// `filters` is the operation's list: see kernels/functors/parts/filter.hpp. `configure(filter, binding)` sets
// the parameters of any of them.
template <class... Entries, class Configure>
FilterNode filter_node(const FilterRequest& request, kernels::TypeList<Entries...> filters,
                       const Configure& configure) {
    return {request, kernel_table<FilterKernel>(filters),
            functor_maker(kernels::TypeList<typename Entries::Functor::Untyped...>{}, configure)};
}

inline bool fits_tile_engine(Window window) {
    return window.width <= kernels::max_tile_window && window.height <= kernels::max_tile_window;
}

// For one filter of a table. Its functor has yet to be made.
DeviceCode filter_code(const KernelTable<FilterKernel>& table, int index, const Call& call, Window window,
                       const kernels::Borders& borders);

inline Border filter_border(const Setting<Border>& options) {
    return options.border.value_or(Border::reflect101);
}

// For the filters whose default border is Border::replicate, as OpenCV's is.
inline BorderOptions replicating_by_default(const PartOf<BorderOptions>& options) {
    return options.border ? BorderOptions(options) : Border::replicate;
}

kernels::BorderRule checked_border_rule(const char* operation, Border border);

// For the input of `binding`. Throws if the border is no enumerator, or its constant does not suit the
// format.
kernels::Borders checked_borders(const Binding& binding, Border border, const Scalar& constant);

enum class Parity { any, odd };

void check_window(const char* operation, Window window, int longest_side, Parity parity);

}  // namespace cuimg
