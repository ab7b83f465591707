#include "src/graph/nodes/node_value.hpp"

#include <algorithm>

#include "src/graph/nodes/expr_node.hpp"

namespace cuimg {

StepScalar::StepScalar(const Scalar& constant) : numbers_(constant.begin(), constant.end()) {}

GivenValue::GivenValue(const Expr& number) : GivenValue(StepScalar(number)) {}

GivenValue::GivenValue(const StepScalar& scalar) : GivenValue(1.0) {
    const std::vector<Expr>& numbers = scalar.numbers();
    const auto is_constant = [](const Expr& number) {
        return detail::ExprNode::of(number)->term.kind == Term::Kind::constant;
    };
    if (scalar.record().index != 0 || !std::all_of(numbers.begin(), numbers.end(), is_constant)) {
        changing_ = std::make_shared<ChangingValue>(ChangingValue{scalar.record(), numbers});
        return;
    }
    Scalar constant;
    for (const Expr& number : numbers) constant.push_back(detail::ExprNode::of(number)->value);
    source_ = given_source(detail::Record::of(constant));
}

void check_numbers(const Binding& binding, const char* name, const AnySource& source) {
    for_each_channel_value(binding, name, source,
                           [&](double value) { NumberCheck(binding, name).not_nan(value); });
}

void check_samples(const Binding& binding, const char* name, const AnySource& source) {
    if (binding.input.type != Type::f16 && binding.input.type != Type::f32)
        return check_numbers(binding, name, source);
    for_each_channel_value(binding, name, source, [](double /*value*/) {});
}

void check_weights(const Binding& binding, const char* name, const AnySource& source) {
    const NumberCheck weight(binding, name);
    const bool takes_doubles = binding.input.type == Type::s32 || binding.output.type == Type::s32;
    for_each_channel_value(binding, name, source, [&](double value) {
        takes_doubles ? weight.finite<double>(value) : weight.finite<float>(value);
    });
}

void check_positive(const Binding& binding, const char* name, const AnySource& source) {
    for_each_channel_value(binding, name, source, [&](double value) {
        if (value > 0 && std::isfinite(value)) return;
        fail(ErrorCode::invalid_argument, binding.operation, name, " is ", value,
             "; it must be a number above 0");
    });
}

}  // namespace cuimg
