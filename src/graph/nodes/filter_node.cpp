#include "src/graph/nodes/filter_node.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "src/base/number_check.hpp"

namespace cuimg {

static_assert(max_window == kernels::max_window);

kernels::BorderRule checked_border_rule(const char* operation, Border border) {
    using kernels::BorderRule;
    constexpr std::array rules{BorderRule::reflect101, BorderRule::replicate, BorderRule::reflect,
                               BorderRule::wrap, BorderRule::constant};
    check_enum(operation, "border", border, Border::constant);
    return rules[static_cast<std::size_t>(border)];
}

kernels::Borders checked_borders(const Binding& binding, Border border, const Scalar& constant) {
    kernels::Borders borders{checked_border_rule(binding.operation, border), {}};
    if (border != Border::constant) return borders;

    const NumberCheck parameter(binding, "border_value");
    for (int channel = 0; channel < binding.input.channels; ++channel) {
        const double value = parameter.for_channel(constant, channel, binding.input.channels);
        borders.values[channel] = with_sample_type(binding.input.type, [&](auto sample) {
            return kernels::widen<float>(parameter.sample<decltype(sample)>(value));
        });
    }
    return borders;
}

FilterNode::FilterNode(const FilterRequest& request, const KernelTable<FilterKernel>& table,
                       FunctorMaker make_filter)
    : Node(request.name, table.formats),
      table_(table),
      make_filter_(std::move(make_filter)),
      window_(request.window),
      presets_(request.presets),
      border_(filter_border(request.options)),
      border_value_(request.options.border_value) {}

FilterNode::FilterNode(const FilterNode& other) = default;
FilterNode::~FilterNode() = default;

Footprint FilterNode::footprint() const {
    return Footprint::of_filter(window_, border_);
}

bool FilterNode::suits(int index, const Call& call) const {
    const FilterKernel& kernel = table_.kernels[index];
    const bool has_size =
        kernel.is_general() || (window_.width == kernel.tuned_size && window_.height == kernel.tuned_size);
    return has_size && (!kernel.is_preset || presets_ == Presets::match) && formats().accepts(index, call);
}

void FilterNode::bind(const Call& call) {
    // Whatever a tuned filter accepts, a general one later in the list accepts too.
    general_index_ = formats().match(call);
    while (!table_.kernels[general_index_].is_general() || !suits(general_index_, call)) ++general_index_;
    make_filter_(general_index_, Binding::of(call), general_filter_);
    borders_ = checked_borders(Binding::of(call), border_, border_value_);
}

void FilterNode::launch(const Call& call) const {
    const auto compiled = [&](int index) {
        return table_.gpu_kernel(index, call.output().format().channels);
    };
    // The tile engine makes the whole of its input, and so cannot read into a parent.
    int index = call.output().size() == call.inputs[0].view.size() ? 0 : general_index_;
    while (index < general_index_ && (!suits(index, call) || compiled(index) == nullptr)) ++index;
    FunctorBytes filter;
    make_filter_(index, Binding::of(call), filter);
    FilterJob{call, table_.kernels[index], &filter, window_, borders_}.launch(compiled(index));
}

void FilterNode::run_on_cpu(const Call& call) const {
    FilterJob{call, table_.kernels[general_index_], &general_filter_, window_, borders_}.run_on_cpu();
}

std::optional<DeviceCode> FilterNode::device_code(const Call& call) const {
    // A larger filter is so far from the speed of memory that fusing would gain little.
    if (!fits_tile_engine(window_)) return std::nullopt;
    int index = 0;
    while (!suits(index, call)) ++index;
    DeviceCode code = filter_code(table_, index, call, window_, borders_);
    make_filter_(index, Binding::of(call), code.functor);
    return code;
}

DeviceCode filter_code(const KernelTable<FilterKernel>& table, int index, const Call& call, Window window,
                       const kernels::Borders& borders) {
    const FilterKernel& kernel = table.kernels[index];
    const bool is_compiled_ahead =
        !kernel.is_general() && table.gpu_kernel(index, call.output().format().channels) != nullptr;
    DeviceCode code{kernel.type};
    code.blind_to_channels = true;
    code.windows = {{0, {window.width / 2, window.height / 2}, borders}};
    code.filter = {window,
                   kernel.registers(window),
                   kernel.is_short,
                   kernel.finishes_pairs,
                   kernel.code_factor,
                   is_compiled_ahead};
    return code;
}

void check_window(const char* operation, Window window, int longest_side, Parity parity) {
    for (const int side : {window.width, window.height}) {
        if (side >= 1 && side <= longest_side && (parity == Parity::any || side % 2 == 1)) continue;
        fail(ErrorCode::invalid_argument, operation, "the window is ", Size{window.width, window.height},
             "; accepted: ", parity == Parity::odd ? "odd " : "", "sides from 1 to ", longest_side);
    }
}

}  // namespace cuimg
