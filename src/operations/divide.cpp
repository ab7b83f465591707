#include <cuimg/arithmetic.hpp>

#include "kernels/functors/divide.hpp"
#include "src/graph/nodes/step.hpp"
#include "src/operations/arithmetic_parameters.hpp"

namespace cuimg {
namespace {

constexpr const char* divide_name = "divide";

kernels::RoundingRule rounding_rule(Rounding rounding) {
    check_enum(divide_name, "rounding", rounding, Rounding::toward_zero);
    if (rounding == Rounding::half_to_even) return kernels::RoundingRule::half_to_even;
    return rounding == Rounding::toward_zero ? kernels::RoundingRule::toward_zero
                                             : kernels::RoundingRule::half_away_from_zero;
}

auto rounded_by(const DivisionOptions& options) {
    return [options](auto& quotient, const Binding& binding) {
        quotient.set(checked_scale(binding, options.scale), rounding_rule(options.rounding));
    };
}

auto divide_node(const GivenValue& constant, const DivisionOptions& options) {
    return with_constant<kernels::DivideByRealFunctors, kernels::DivideByWholeFunctors>(divide_name, constant,
                                                                                        rounded_by(options));
}

PointwiseNode divide_node(const DivisionOptions& options) {
    return pointwise<kernels::DivideFunctors>(divide_name, of_formula(rounded_by(options)));
}

}  // namespace

void divide(ConstImageView a, ConstImageView b, ImageView dst, StreamRef stream) {
    divide(a, b, dst, DivisionOptions(), stream);
}

void divide(ConstImageView a, ConstImageView b, ImageView dst, const DivisionOptions& options,
            StreamRef stream) {
    run(divide_node(options), {In{"a", a}, In{"b", b}}, Out{"dst", dst}, options, stream);
}

void divide(ConstImageView src, const Scalar& constant, ImageView dst, StreamRef stream) {
    divide(src, constant, dst, DivisionOptions(), stream);
}

void divide(ConstImageView src, const Scalar& constant, ImageView dst, const DivisionOptions& options,
            StreamRef stream) {
    run(divide_node(constant, options), In{"src", src}, Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::divide(Input b, const StepOptions<DivisionOptions>& options) {
    return append(step(divide_node(options), options, b));
}

Pipeline& Pipeline::divide(const StepScalar& constant, const StepOptions<DivisionOptions>& options) {
    return append(step(divide_node(constant, options), options));
}

}  // namespace cuimg
