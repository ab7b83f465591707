#include "src/graph/nodes/window_node.hpp"

#include <array>
#include <utility>

#include "src/graph/nodes/filter_node.hpp"

namespace cuimg {
namespace {

constexpr FunctorRule rule_keeping(Type type) {
    return {OperandRule{type}, OperandRule{type}};
}

constexpr std::array window_rules{rule_keeping(Type::u8), rule_keeping(Type::u16), rule_keeping(Type::s16),
                                  rule_keeping(Type::f32)};

}  // namespace

WindowNode::WindowNode(const char* name, Window window, const PartOf<BorderOptions>& options,
                       std::vector<NodeValue> values)
    : WindowNode(name, window, {window.width / 2, window.height / 2}, options, std::move(values)) {}

WindowNode::WindowNode(const char* name, Window window, Offset anchor, const PartOf<BorderOptions>& options,
                       std::vector<NodeValue> values)
    : Node(name, {window_rules.data(), static_cast<int>(window_rules.size()), TypeMatch::exact},
           std::move(values)),
      window_(window),
      anchor_(anchor),
      border_(filter_border(options)),
      border_value_(options.border_value) {}

void WindowNode::bind(const Call& call) {
    format_ = call.inputs[0].view.format();
    formats().match({name(), PerChannel<In>(call.inputs[0]), call.outputs, {}, {}});
    borders_ = borders_for(format_);
}

kernels::Borders WindowNode::borders_for(Format format) const {
    return checked_borders({name(), format, format_}, border_, border_value_);
}

}  // namespace cuimg
