#include <cuimg/arithmetic.hpp>

#include "kernels/functors/functions.hpp"
#include "src/graph/nodes/pointwise_node.hpp"
#include "src/graph/nodes/step.hpp"
#include "src/operations/arithmetic_parameters.hpp"

namespace cuimg {
namespace {

PointwiseNode sqrt_node(const ArithmeticOptions& options) {
    return pointwise<kernels::SqrtFunctors>("sqrt", scaled_by(options));
}

PointwiseNode log_node(const ArithmeticOptions& options) {
    return pointwise<kernels::LogFunctors>("log", scaled_by(options));
}

PointwiseNode exp_node(const ArithmeticOptions& options) {
    return pointwise<kernels::ExpFunctors>("exp", scaled_by(options));
}

}  // namespace

void sqrt(ConstImageView src, ImageView dst, StreamRef stream) {
    sqrt(src, dst, ArithmeticOptions(), stream);
}

void sqrt(ConstImageView src, ImageView dst, const ArithmeticOptions& options, StreamRef stream) {
    run(sqrt_node(options), In{"src", src}, Out{"dst", dst}, options, stream);
}

void log(ConstImageView src, ImageView dst, StreamRef stream) {
    log(src, dst, ArithmeticOptions(), stream);
}

void log(ConstImageView src, ImageView dst, const ArithmeticOptions& options, StreamRef stream) {
    run(log_node(options), In{"src", src}, Out{"dst", dst}, options, stream);
}

void exp(ConstImageView src, ImageView dst, StreamRef stream) {
    exp(src, dst, ArithmeticOptions(), stream);
}

void exp(ConstImageView src, ImageView dst, const ArithmeticOptions& options, StreamRef stream) {
    run(exp_node(options), In{"src", src}, Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::sqrt(const StepOptions<ArithmeticOptions>& options) {
    return append(step(sqrt_node(options), options));
}

Pipeline& Pipeline::log(const StepOptions<ArithmeticOptions>& options) {
    return append(step(log_node(options), options));
}

Pipeline& Pipeline::exp(const StepOptions<ArithmeticOptions>& options) {
    return append(step(exp_node(options), options));
}

}  // namespace cuimg
