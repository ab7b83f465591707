#include <cuimg/arithmetic.hpp>

#include <algorithm>

#include "kernels/functors/arithmetic.hpp"
#include "kernels/functors/linear.hpp"
#include "src/graph/nodes/step.hpp"
#include "src/operations/arithmetic_parameters.hpp"

namespace cuimg {
namespace {

using kernels::Extremum;

// A sum or a difference is a blend, by weights that are powers of two and so cost no precision.
PointwiseNode sum_node(const char* name, int sign_of_b, const ArithmeticOptions& options) {
    const auto configure = [=](auto& sum, const Binding& binding) {
        [[maybe_unused]] const double factor = kernels::scale_factor(checked_scale(binding, options.scale));
        if constexpr (std::is_same_v<decltype(sum), kernels::ByteSum&>) {
            sum.flip = sign_of_b < 0 ? 0xFF : 0;
        } else {
            sum.weight_a = factor;
            sum.weight_b = sign_of_b * factor;
        }
    };
    return options.scale.exponent == 0 ? pointwise<kernels::ByteSumFunctors>(name, configure)
                                       : pointwise<kernels::BlendFunctors>(name, configure);
}

using Line = kernels::LineSetup::Kind;

// With a scale that is out of range, binding will throw.
kernels::LineSetup line_setup(Line kind, const ArithmeticOptions& options) {
    return {{}, kind, kernels::scale_factor(std::clamp(options.scale.exponent, -max_scale, max_scale))};
}

struct LineScale {
    Scale scale;

    template <class T>
    void operator()(kernels::Affine<T, T>& /*affine*/, const Binding& binding) const {
        checked_scale(binding, scale);  // The setup applies it.
    }
    template <class Formula>
    void operator()(kernels::WithConstant<Formula>& product, const Binding& binding) const {
        product.formula.set_scale(checked_scale(binding, scale));
    }
};

auto linear_node(const char* name, Line kind, const GivenValue& constant, const ArithmeticOptions& options) {
    return changing<kernels::SameTypeAffineFunctors>(name, line_setup(kind, options),
                                                     constant_value(constant), LineScale{options.scale});
}

// A float holds the product of two bytes exactly, so only wider integers have a functor for whole constants.
auto multiply_node(const GivenValue& constant, const ArithmeticOptions& options) {
    return changing<kernels::SameTypeAffineFunctors, kernels::MultiplyByWholeFunctors>(
        "multiply", line_setup(Line::multiply, options), constant_value(constant), LineScale{options.scale});
}

auto multiply_scaled_node(const GivenValue& constant) {
    return with_constant<kernels::MultiplyScaledByRealFunctors, kernels::MultiplyScaledByWholeFunctors>(
        "multiply_scaled", constant, NoParameters{});
}

auto choosing(Extremum which, const ArithmeticOptions& options) {
    return [=](auto& extreme, const Binding& binding) {
        extreme.set_scale(checked_scale(binding, options.scale));
        extreme.which = which;
    };
}

const char* name_of(Extremum which) {
    return which == Extremum::minimum ? "minimum" : "maximum";
}

PointwiseNode extreme_node(Extremum which, const ArithmeticOptions& options) {
    return pointwise<kernels::ExtremeFunctors>(name_of(which), of_formula(choosing(which, options)));
}

auto extreme_node(Extremum which, const GivenValue& constant, const ArithmeticOptions& options) {
    return with_constant<kernels::ExtremeConstantFunctors>(name_of(which), constant,
                                                           choosing(which, options));
}

PointwiseNode multiply_node(const ArithmeticOptions& options) {
    return pointwise<kernels::MultiplyFunctors>("multiply", of_formula(scaled_by(options)));
}

PointwiseNode multiply_scaled_node() {
    return pointwise<kernels::MultiplyScaledFunctors>("multiply_scaled");
}

PointwiseNode square_node(const ArithmeticOptions& options) {
    return pointwise<kernels::SquareFunctors>("square", of_formula(scaled_by(options)));
}

PointwiseNode absdiff_node(const ArithmeticOptions& options) {
    return pointwise<kernels::AbsdiffFunctors>("absdiff", of_formula(scaled_by(options)));
}

auto distance_node(const char* name, const GivenValue& constant, const ArithmeticOptions& options) {
    return with_constant<kernels::AbsdiffConstantFunctors>(name, constant, scaled_by(options));
}

}  // namespace

void add(ConstImageView a, ConstImageView b, ImageView dst, StreamRef stream) {
    add(a, b, dst, ArithmeticOptions(), stream);
}

void add(ConstImageView a, ConstImageView b, ImageView dst, const ArithmeticOptions& options,
         StreamRef stream) {
    run(sum_node("add", 1, options), {In{"a", a}, In{"b", b}}, Out{"dst", dst}, options, stream);
}

void add(ConstImageView src, const Scalar& constant, ImageView dst, StreamRef stream) {
    add(src, constant, dst, ArithmeticOptions(), stream);
}

void add(ConstImageView src, const Scalar& constant, ImageView dst, const ArithmeticOptions& options,
         StreamRef stream) {
    run(linear_node("add", Line::add, constant, options), In{"src", src}, Out{"dst", dst}, options, stream);
}

void subtract(ConstImageView a, ConstImageView b, ImageView dst, StreamRef stream) {
    subtract(a, b, dst, ArithmeticOptions(), stream);
}

void subtract(ConstImageView a, ConstImageView b, ImageView dst, const ArithmeticOptions& options,
              StreamRef stream) {
    run(sum_node("subtract", -1, options), {In{"a", a}, In{"b", b}}, Out{"dst", dst}, options, stream);
}

void subtract(ConstImageView src, const Scalar& constant, ImageView dst, StreamRef stream) {
    subtract(src, constant, dst, ArithmeticOptions(), stream);
}

void subtract(ConstImageView src, const Scalar& constant, ImageView dst, const ArithmeticOptions& options,
              StreamRef stream) {
    run(linear_node("subtract", Line::subtract, constant, options), In{"src", src}, Out{"dst", dst}, options,
        stream);
}

void subtract(const Scalar& constant, ConstImageView src, ImageView dst, StreamRef stream) {
    subtract(constant, src, dst, ArithmeticOptions(), stream);
}

void subtract(const Scalar& constant, ConstImageView src, ImageView dst, const ArithmeticOptions& options,
              StreamRef stream) {
    run(linear_node("subtract", Line::subtract_from, constant, options), In{"src", src}, Out{"dst", dst},
        options, stream);
}

void multiply(ConstImageView a, ConstImageView b, ImageView dst, StreamRef stream) {
    multiply(a, b, dst, ArithmeticOptions(), stream);
}

void multiply(ConstImageView a, ConstImageView b, ImageView dst, const ArithmeticOptions& options,
              StreamRef stream) {
    run(multiply_node(options), {In{"a", a}, In{"b", b}}, Out{"dst", dst}, options, stream);
}

void multiply(ConstImageView src, const Scalar& constant, ImageView dst, StreamRef stream) {
    multiply(src, constant, dst, ArithmeticOptions(), stream);
}

void multiply(ConstImageView src, const Scalar& constant, ImageView dst, const ArithmeticOptions& options,
              StreamRef stream) {
    run(multiply_node(constant, options), In{"src", src}, Out{"dst", dst}, options, stream);
}

void multiply_scaled(ConstImageView a, ConstImageView b, ImageView dst, StreamRef stream) {
    multiply_scaled(a, b, dst, WriteOptions(), stream);
}

void multiply_scaled(ConstImageView a, ConstImageView b, ImageView dst, const WriteOptions& options,
                     StreamRef stream) {
    run(multiply_scaled_node(), {In{"a", a}, In{"b", b}}, Out{"dst", dst}, options, stream);
}

void multiply_scaled(ConstImageView src, const Scalar& constant, ImageView dst, StreamRef stream) {
    multiply_scaled(src, constant, dst, WriteOptions(), stream);
}

void multiply_scaled(ConstImageView src, const Scalar& constant, ImageView dst, const WriteOptions& options,
                     StreamRef stream) {
    run(multiply_scaled_node(constant), In{"src", src}, Out{"dst", dst}, options, stream);
}

void square(ConstImageView src, ImageView dst, StreamRef stream) {
    square(src, dst, ArithmeticOptions(), stream);
}

void square(ConstImageView src, ImageView dst, const ArithmeticOptions& options, StreamRef stream) {
    run(square_node(options), In{"src", src}, Out{"dst", dst}, options, stream);
}

void absdiff(ConstImageView a, ConstImageView b, ImageView dst, StreamRef stream) {
    absdiff(a, b, dst, ArithmeticOptions(), stream);
}

void absdiff(ConstImageView a, ConstImageView b, ImageView dst, const ArithmeticOptions& options,
             StreamRef stream) {
    run(absdiff_node(options), {In{"a", a}, In{"b", b}}, Out{"dst", dst}, options, stream);
}

void absdiff(ConstImageView src, const Scalar& constant, ImageView dst, StreamRef stream) {
    absdiff(src, constant, dst, ArithmeticOptions(), stream);
}

void absdiff(ConstImageView src, const Scalar& constant, ImageView dst, const ArithmeticOptions& options,
             StreamRef stream) {
    run(distance_node("absdiff", constant, options), In{"src", src}, Out{"dst", dst}, options, stream);
}

void abs(ConstImageView src, ImageView dst, StreamRef stream) {
    abs(src, dst, ArithmeticOptions(), stream);
}

void abs(ConstImageView src, ImageView dst, const ArithmeticOptions& options, StreamRef stream) {
    run(distance_node("abs", 0.0, options), In{"src", src}, Out{"dst", dst}, options, stream);
}

void minimum(ConstImageView a, ConstImageView b, ImageView dst, StreamRef stream) {
    minimum(a, b, dst, ArithmeticOptions(), stream);
}

void minimum(ConstImageView a, ConstImageView b, ImageView dst, const ArithmeticOptions& options,
             StreamRef stream) {
    run(extreme_node(Extremum::minimum, options), {In{"a", a}, In{"b", b}}, Out{"dst", dst}, options, stream);
}

void minimum(ConstImageView src, const Scalar& constant, ImageView dst, StreamRef stream) {
    minimum(src, constant, dst, ArithmeticOptions(), stream);
}

void minimum(ConstImageView src, const Scalar& constant, ImageView dst, const ArithmeticOptions& options,
             StreamRef stream) {
    run(extreme_node(Extremum::minimum, constant, options), In{"src", src}, Out{"dst", dst}, options, stream);
}

void maximum(ConstImageView a, ConstImageView b, ImageView dst, StreamRef stream) {
    maximum(a, b, dst, ArithmeticOptions(), stream);
}

void maximum(ConstImageView a, ConstImageView b, ImageView dst, const ArithmeticOptions& options,
             StreamRef stream) {
    run(extreme_node(Extremum::maximum, options), {In{"a", a}, In{"b", b}}, Out{"dst", dst}, options, stream);
}

void maximum(ConstImageView src, const Scalar& constant, ImageView dst, StreamRef stream) {
    maximum(src, constant, dst, ArithmeticOptions(), stream);
}

void maximum(ConstImageView src, const Scalar& constant, ImageView dst, const ArithmeticOptions& options,
             StreamRef stream) {
    run(extreme_node(Extremum::maximum, constant, options), In{"src", src}, Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::add(Input b, const StepOptions<ArithmeticOptions>& options) {
    return append(step(sum_node("add", 1, options), options, b));
}

Pipeline& Pipeline::add(const StepScalar& constant, const StepOptions<ArithmeticOptions>& options) {
    return append(step(linear_node("add", Line::add, constant, options), options));
}

Pipeline& Pipeline::subtract(Input b, const StepOptions<ArithmeticOptions>& options) {
    return append(step(sum_node("subtract", -1, options), options, b));
}

Pipeline& Pipeline::subtract(const StepScalar& constant, const StepOptions<ArithmeticOptions>& options) {
    return append(step(linear_node("subtract", Line::subtract, constant, options), options));
}

Pipeline& Pipeline::subtract_from(Input a, const StepOptions<ArithmeticOptions>& options) {
    return append(
        step(sum_node("subtract", -1, options), options, {Operand{"a", a}, Operand{"b", current_image}}));
}

Pipeline& Pipeline::subtract_from(const StepScalar& constant, const StepOptions<ArithmeticOptions>& options) {
    return append(step(linear_node("subtract", Line::subtract_from, constant, options), options));
}

Pipeline& Pipeline::multiply(Input b, const StepOptions<ArithmeticOptions>& options) {
    return append(step(multiply_node(options), options, b));
}

Pipeline& Pipeline::multiply(const StepScalar& constant, const StepOptions<ArithmeticOptions>& options) {
    return append(step(multiply_node(constant, options), options));
}

Pipeline& Pipeline::multiply_scaled(Input b, const StepOptions<WriteOptions>& options) {
    return append(step(multiply_scaled_node(), options, b));
}

Pipeline& Pipeline::multiply_scaled(const StepScalar& constant, const StepOptions<WriteOptions>& options) {
    return append(step(multiply_scaled_node(constant), options));
}

Pipeline& Pipeline::square(const StepOptions<ArithmeticOptions>& options) {
    return append(step(square_node(options), options));
}

Pipeline& Pipeline::absdiff(Input b, const StepOptions<ArithmeticOptions>& options) {
    return append(step(absdiff_node(options), options, b));
}

Pipeline& Pipeline::absdiff(const StepScalar& constant, const StepOptions<ArithmeticOptions>& options) {
    return append(step(distance_node("absdiff", constant, options), options));
}

Pipeline& Pipeline::abs(const StepOptions<ArithmeticOptions>& options) {
    return append(step(distance_node("abs", 0.0, options), options));
}

Pipeline& Pipeline::minimum(Input b, const StepOptions<ArithmeticOptions>& options) {
    return append(step(extreme_node(Extremum::minimum, options), options, b));
}

Pipeline& Pipeline::minimum(const StepScalar& constant, const StepOptions<ArithmeticOptions>& options) {
    return append(step(extreme_node(Extremum::minimum, constant, options), options));
}

Pipeline& Pipeline::maximum(Input b, const StepOptions<ArithmeticOptions>& options) {
    return append(step(extreme_node(Extremum::maximum, options), options, b));
}

Pipeline& Pipeline::maximum(const StepScalar& constant, const StepOptions<ArithmeticOptions>& options) {
    return append(step(extreme_node(Extremum::maximum, constant, options), options));
}

}  // namespace cuimg
