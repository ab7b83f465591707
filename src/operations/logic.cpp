#include <cuimg/logic.hpp>

#include <cmath>

#include "kernels/functors/logic.hpp"
#include "src/graph/nodes/step.hpp"
#include "src/operations/arithmetic_parameters.hpp"

namespace cuimg {
namespace {

using kernels::BitRule;

constexpr BitRule and_rule{~0U, 0};
constexpr BitRule or_rule{~0U, ~0U};
constexpr BitRule xor_rule{0, ~0U};

PointwiseNode bitwise_node(const char* name, BitRule rule) {
    return pointwise<kernels::BitwiseFunctors>(
        name, [rule](auto& bitwise, const Binding& /*binding*/) { bitwise.rule = rule; });
}

void check_bit_patterns(const Binding& binding, const char* name, const AnySource& constant) {
    const kernels::s64 patterns = 1LL << 8 * sample_bytes(binding.input.type);
    for_each_channel_value(binding, name, constant, [&](double value) {
        if (value == std::floor(value) && value >= -static_cast<double>(patterns) / 2 &&
            value < static_cast<double>(patterns))
            return;
        fail(ErrorCode::invalid_argument, binding.operation, name, " is ", value, "; accepted for ",
             binding.input, ": a whole number from ", -patterns / 2, " to ", patterns - 1);
    });
}

auto bitwise_node(const char* name, BitRule rule, const GivenValue& constant) {
    return changing<kernels::BitwiseConstantFunctors>(
        name, kernels::BitPatternSetup{}, {{"constant", constant, check_bit_patterns}},
        [rule](auto& bitwise, const Binding& /*binding*/) { bitwise.rule = rule; });
}

auto testing_for(Comparison comparison) {
    return [comparison](auto& comparator, const Binding& binding) {
        check_enum(binding.operation, "comparison", comparison, Comparison::greater);
        const auto set_for = [&](auto... holding) { return ((comparison == holding) || ...) ? 255 : 0; };
        comparator.if_less = set_for(Comparison::less, Comparison::less_equal, Comparison::not_equal);
        comparator.if_equal = set_for(Comparison::less_equal, Comparison::equal, Comparison::greater_equal);
        comparator.if_greater =
            set_for(Comparison::greater, Comparison::greater_equal, Comparison::not_equal);
        comparator.if_nan = set_for(Comparison::not_equal);
    };
}

auto not_node() {
    return bitwise_node("bitwise_not", xor_rule, -1.0);
}

PointwiseNode compare_node(Comparison comparison) {
    return pointwise<kernels::CompareFunctors>("compare", of_formula(testing_for(comparison)));
}

auto compare_node(const GivenValue& constant, Comparison comparison) {
    return with_constant<kernels::CompareConstantFunctors>("compare", constant, testing_for(comparison));
}

}  // namespace

void bitwise_and(ConstImageView a, ConstImageView b, ImageView dst, StreamRef stream) {
    bitwise_and(a, b, dst, WriteOptions(), stream);
}

void bitwise_and(ConstImageView a, ConstImageView b, ImageView dst, const WriteOptions& options,
                 StreamRef stream) {
    run(bitwise_node("bitwise_and", and_rule), {In{"a", a}, In{"b", b}}, Out{"dst", dst}, options, stream);
}

void bitwise_and(ConstImageView src, const Scalar& constant, ImageView dst, StreamRef stream) {
    bitwise_and(src, constant, dst, WriteOptions(), stream);
}

void bitwise_and(ConstImageView src, const Scalar& constant, ImageView dst, const WriteOptions& options,
                 StreamRef stream) {
    run(bitwise_node("bitwise_and", and_rule, constant), In{"src", src}, Out{"dst", dst}, options, stream);
}

void bitwise_or(ConstImageView a, ConstImageView b, ImageView dst, StreamRef stream) {
    bitwise_or(a, b, dst, WriteOptions(), stream);
}

void bitwise_or(ConstImageView a, ConstImageView b, ImageView dst, const WriteOptions& options,
                StreamRef stream) {
    run(bitwise_node("bitwise_or", or_rule), {In{"a", a}, In{"b", b}}, Out{"dst", dst}, options, stream);
}

void bitwise_or(ConstImageView src, const Scalar& constant, ImageView dst, StreamRef stream) {
    bitwise_or(src, constant, dst, WriteOptions(), stream);
}

void bitwise_or(ConstImageView src, const Scalar& constant, ImageView dst, const WriteOptions& options,
                StreamRef stream) {
    run(bitwise_node("bitwise_or", or_rule, constant), In{"src", src}, Out{"dst", dst}, options, stream);
}

void bitwise_xor(ConstImageView a, ConstImageView b, ImageView dst, StreamRef stream) {
    bitwise_xor(a, b, dst, WriteOptions(), stream);
}

void bitwise_xor(ConstImageView a, ConstImageView b, ImageView dst, const WriteOptions& options,
                 StreamRef stream) {
    run(bitwise_node("bitwise_xor", xor_rule), {In{"a", a}, In{"b", b}}, Out{"dst", dst}, options, stream);
}

void bitwise_xor(ConstImageView src, const Scalar& constant, ImageView dst, StreamRef stream) {
    bitwise_xor(src, constant, dst, WriteOptions(), stream);
}

void bitwise_xor(ConstImageView src, const Scalar& constant, ImageView dst, const WriteOptions& options,
                 StreamRef stream) {
    run(bitwise_node("bitwise_xor", xor_rule, constant), In{"src", src}, Out{"dst", dst}, options, stream);
}

void bitwise_not(ConstImageView src, ImageView dst, StreamRef stream) {
    bitwise_not(src, dst, WriteOptions(), stream);
}

void bitwise_not(ConstImageView src, ImageView dst, const WriteOptions& options, StreamRef stream) {
    run(not_node(), In{"src", src}, Out{"dst", dst}, options, stream);
}

void compare(ConstImageView a, ConstImageView b, ImageView dst, Comparison comparison, StreamRef stream) {
    compare(a, b, dst, comparison, WriteOptions(), stream);
}

void compare(ConstImageView a, ConstImageView b, ImageView dst, Comparison comparison,
             const WriteOptions& options, StreamRef stream) {
    run(compare_node(comparison), {In{"a", a}, In{"b", b}}, Out{"dst", dst}, options, stream);
}

void compare(ConstImageView src, const Scalar& constant, ImageView dst, Comparison comparison,
             StreamRef stream) {
    compare(src, constant, dst, comparison, WriteOptions(), stream);
}

void compare(ConstImageView src, const Scalar& constant, ImageView dst, Comparison comparison,
             const WriteOptions& options, StreamRef stream) {
    run(compare_node(constant, comparison), In{"src", src}, Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::bitwise_and(Input b, const StepOptions<WriteOptions>& options) {
    return append(step(bitwise_node("bitwise_and", and_rule), options, b));
}

Pipeline& Pipeline::bitwise_and(const StepScalar& constant, const StepOptions<WriteOptions>& options) {
    return append(step(bitwise_node("bitwise_and", and_rule, constant), options));
}

Pipeline& Pipeline::bitwise_or(Input b, const StepOptions<WriteOptions>& options) {
    return append(step(bitwise_node("bitwise_or", or_rule), options, b));
}

Pipeline& Pipeline::bitwise_or(const StepScalar& constant, const StepOptions<WriteOptions>& options) {
    return append(step(bitwise_node("bitwise_or", or_rule, constant), options));
}

Pipeline& Pipeline::bitwise_xor(Input b, const StepOptions<WriteOptions>& options) {
    return append(step(bitwise_node("bitwise_xor", xor_rule), options, b));
}

Pipeline& Pipeline::bitwise_xor(const StepScalar& constant, const StepOptions<WriteOptions>& options) {
    return append(step(bitwise_node("bitwise_xor", xor_rule, constant), options));
}

Pipeline& Pipeline::bitwise_not(const StepOptions<WriteOptions>& options) {
    return append(step(not_node(), options));
}

Pipeline& Pipeline::compare(Input b, Comparison comparison, const StepOptions<WriteOptions>& options) {
    return append(step(compare_node(comparison), options, b));
}

Pipeline& Pipeline::compare(const StepScalar& constant, Comparison comparison,
                            const StepOptions<WriteOptions>& options) {
    return append(step(compare_node(constant, comparison), options));
}

}  // namespace cuimg
