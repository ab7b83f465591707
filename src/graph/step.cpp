#include "src/graph/step.hpp"

#include <utility>

#include "src/base/fail.hpp"
#include "src/runtime/float_state.hpp"

namespace cuimg {
namespace {

// An image of which only the format matters.
ImageView stand_in(Format format) {
    return {nullptr, Size{}, 0, format, Memory::host};
}

Call call_with(const Step& step, const Node& node, Format output) {
    Call call{node.name(), {}, {}, step.options, {}};
    for (const Operand& operand : step.operands) {
        call.inputs.push_back({operand.name, stand_in(step.format_of(operand.view))});
    }
    for (int i = 0; i < step.outputs; ++i) call.outputs.push_back({"dst", stand_in(output)});
    if (step.mask) call.options.mask = stand_in(step.mask->format());
    return call;
}

// The accepted output format that is nearest to the first input's. If there is none, binding will say why.
Format output_of(const Step& step, const Node& node) {
    const Format first = step.operands.size() > 0 ? step.format_of(step.operands[0].view) : step.input;
    const Format wanted{step.wanted_type.value_or(first.type), step.wanted_channels.value_or(first.channels)};
    for (const int channels : {wanted.channels, step.wanted_channels.value_or(1)}) {
        const auto accepts = [&](Type type) {
            return node.formats().find(call_with(step, node, {type, channels}));
        };
        if (accepts(wanted.type)) return {wanted.type, channels};
        for (const Type type : all_types) {
            if (!step.wanted_type && accepts(type)) return {type, channels};
        }
    }
    return wanted;
}

void check_kept_format(const Step& step) {
    const Format kept = step.format_of(step.kept);
    if (step.outputs == 1 && step.output == kept) return;
    fail(ErrorCode::unsupported_format, step.name(), "it turns ", kept, " into ",
         step.outputs > 1 ? "several of " : "", step.output, "; with ", step.mask ? "a mask" : "Alpha::leave",
         ", a step must keep the format");
}

}  // namespace

Step::Step(NodeMaker maker, const WriteOptions& write_options, const PerChannel<Operand>& inputs)
    : make_node(std::move(maker)), options(write_options), operands(inputs), node(make_node()) {}

// Defined here, so that they are not compiled again into each of Pipeline's functions.
Step::Step(const Step& other) = default;
Step::Step(Step&& other) noexcept = default;
Step& Step::operator=(Step&& other) noexcept = default;
Step::~Step() = default;

void Step::bind(Format current) {
    if (options.mask) {
        fail(ErrorCode::invalid_argument, name(),
             "the options have a Mask; a step gets its mask from where()");
    }
    const StandardFloatState standard_floats;
    input = current;
    std::unique_ptr<Node> bound = make_node();
    output = output_of(*this, *bound);
    const Call call = call_with(*this, *bound, output);
    bound->bind(call);
    call.check_options();
    alpha = call.selection().alpha;
    if (keeps_samples()) check_kept_format(*this);

    const std::optional<DeviceCode> offered = bound->device_code(call);
    code = offered ? std::make_shared<DeviceCode>(*offered) : nullptr;
    node = std::move(bound);
}

std::vector<Pipeline::Input> Step::further_inputs() const {
    std::vector<Pipeline::Input> inputs;
    for (const Operand& operand : operands) {
        if (operand.view) inputs.push_back(*operand.view);
    }
    if (mask) inputs.push_back(*mask);
    return inputs;
}

}  // namespace cuimg
