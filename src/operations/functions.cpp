#include <cuimg/arithmetic.hpp>

#include "kernels/functors/functions.hpp"
#include "src/dispatch/pointwise.hpp"
#include "src/operations/arithmetic_parameters.hpp"

namespace cuimg {

void sqrt(ConstImageView src, ImageView dst, StreamRef stream) {
    sqrt(src, dst, ArithmeticOptions(), stream);
}

void sqrt(ConstImageView src, ImageView dst, const ArithmeticOptions& options, StreamRef stream) {
    run(pointwise<kernels::SqrtFunctors>("sqrt", scaled_by(options)), In{"src", src}, Out{"dst", dst},
        options, stream);
}

void log(ConstImageView src, ImageView dst, StreamRef stream) {
    log(src, dst, ArithmeticOptions(), stream);
}

void log(ConstImageView src, ImageView dst, const ArithmeticOptions& options, StreamRef stream) {
    run(pointwise<kernels::LogFunctors>("log", scaled_by(options)), In{"src", src}, Out{"dst", dst}, options,
        stream);
}

void exp(ConstImageView src, ImageView dst, StreamRef stream) {
    exp(src, dst, ArithmeticOptions(), stream);
}

void exp(ConstImageView src, ImageView dst, const ArithmeticOptions& options, StreamRef stream) {
    run(pointwise<kernels::ExpFunctors>("exp", scaled_by(options)), In{"src", src}, Out{"dst", dst}, options,
        stream);
}

}  // namespace cuimg
