#include <cuimg/arithmetic.hpp>

#include "kernels/functors/functions.hpp"
#include "src/dispatch/pointwise.hpp"
#include "src/operations/arithmetic_parameters.hpp"
#include "src/pipeline/step.hpp"

namespace cuimg {
namespace {

PointwiseOperation sqrt_operation(const ArithmeticOptions& options) {
    return pointwise<kernels::SqrtFunctors>("sqrt", scaled_by(options));
}

PointwiseOperation log_operation(const ArithmeticOptions& options) {
    return pointwise<kernels::LogFunctors>("log", scaled_by(options));
}

PointwiseOperation exp_operation(const ArithmeticOptions& options) {
    return pointwise<kernels::ExpFunctors>("exp", scaled_by(options));
}

}  // namespace

void sqrt(ConstImageView src, ImageView dst, StreamRef stream) {
    sqrt(src, dst, ArithmeticOptions(), stream);
}

void sqrt(ConstImageView src, ImageView dst, const ArithmeticOptions& options, StreamRef stream) {
    run(sqrt_operation(options), In{"src", src}, Out{"dst", dst}, options, stream);
}

void log(ConstImageView src, ImageView dst, StreamRef stream) {
    log(src, dst, ArithmeticOptions(), stream);
}

void log(ConstImageView src, ImageView dst, const ArithmeticOptions& options, StreamRef stream) {
    run(log_operation(options), In{"src", src}, Out{"dst", dst}, options, stream);
}

void exp(ConstImageView src, ImageView dst, StreamRef stream) {
    exp(src, dst, ArithmeticOptions(), stream);
}

void exp(ConstImageView src, ImageView dst, const ArithmeticOptions& options, StreamRef stream) {
    run(exp_operation(options), In{"src", src}, Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::sqrt(const ArithmeticOptions& options) {
    return append(step(sqrt_operation(options), options));
}

Pipeline& Pipeline::log(const ArithmeticOptions& options) {
    return append(step(log_operation(options), options));
}

Pipeline& Pipeline::exp(const ArithmeticOptions& options) {
    return append(step(exp_operation(options), options));
}

}  // namespace cuimg
