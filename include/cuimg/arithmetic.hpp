/// @file
/// Saturating arithmetic with a scale factor, as in NPP, for any format. The images of a call have one
/// format.
///
/// An integer result is `saturate(round_half_even(exact_result * 2^-scale))`. Floats are computed in float,
/// by IEEE's rules, and scaled too.
///
/// A constant whose values all fit the image's type gives exact results like that. Any other, such as 1.2, or
/// -20 for u8, is applied in float, or in double for s32. Only a float image takes NaN.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/options.hpp>
#include <cuimg/per_channel.hpp>
#include <cuimg/stream.hpp>

namespace cuimg {

/// Multiplies a result by 2^-exponent before it is rounded: `Scale{1}` halves it, and `Scale{-4}` multiplies
/// it by 16.
struct Scale {
    int exponent = 0;
};

template <>
struct Setting<Scale> {
    Scale scale;

    Setting() = default;
    Setting(Scale option) : scale(option) {}
};

/// The largest absolute value of a Scale's exponent.
inline constexpr int max_scale = 31;

/// How divide() rounds an integer result.
enum class Rounding { half_to_even, half_away_from_zero, toward_zero };

template <>
struct Setting<Rounding> {
    Rounding rounding = Rounding::half_to_even;

    Setting() = default;
    Setting(Rounding option) : rounding(option) {}
};

/// The options of the arithmetic.
using ArithmeticOptions = Options<Scale, Mask, Alpha>;

/// The options of divide().
using DivisionOptions = Options<Scale, Rounding, Mask, Alpha>;

/// `a + b`.
CUIMG_API void add(ConstImageView a, ConstImageView b, ImageView dst, StreamRef stream = {});
CUIMG_API void add(ConstImageView a, ConstImageView b, ImageView dst, const ArithmeticOptions& options,
                   StreamRef stream = {});
CUIMG_API void add(ConstImageView src, const Scalar& constant, ImageView dst, StreamRef stream = {});
CUIMG_API void add(ConstImageView src, const Scalar& constant, ImageView dst,
                   const ArithmeticOptions& options, StreamRef stream = {});

/// `a - b`, `src - constant` or `constant - src`. NPP takes its two images in the other order.
CUIMG_API void subtract(ConstImageView a, ConstImageView b, ImageView dst, StreamRef stream = {});
CUIMG_API void subtract(ConstImageView a, ConstImageView b, ImageView dst, const ArithmeticOptions& options,
                        StreamRef stream = {});
CUIMG_API void subtract(ConstImageView src, const Scalar& constant, ImageView dst, StreamRef stream = {});
CUIMG_API void subtract(ConstImageView src, const Scalar& constant, ImageView dst,
                        const ArithmeticOptions& options, StreamRef stream = {});
CUIMG_API void subtract(const Scalar& constant, ConstImageView src, ImageView dst, StreamRef stream = {});
CUIMG_API void subtract(const Scalar& constant, ConstImageView src, ImageView dst,
                        const ArithmeticOptions& options, StreamRef stream = {});

/// `a * b`.
CUIMG_API void multiply(ConstImageView a, ConstImageView b, ImageView dst, StreamRef stream = {});
CUIMG_API void multiply(ConstImageView a, ConstImageView b, ImageView dst, const ArithmeticOptions& options,
                        StreamRef stream = {});
CUIMG_API void multiply(ConstImageView src, const Scalar& constant, ImageView dst, StreamRef stream = {});
CUIMG_API void multiply(ConstImageView src, const Scalar& constant, ImageView dst,
                        const ArithmeticOptions& options, StreamRef stream = {});

/// `floor(a * b / max)`, so that the type's maximum acts as 1: NPP's MulScale. For floats, `a * b`.
CUIMG_API void multiply_scaled(ConstImageView a, ConstImageView b, ImageView dst, StreamRef stream = {});
CUIMG_API void multiply_scaled(ConstImageView a, ConstImageView b, ImageView dst, const WriteOptions& options,
                               StreamRef stream = {});
CUIMG_API void multiply_scaled(ConstImageView src, const Scalar& constant, ImageView dst,
                               StreamRef stream = {});
CUIMG_API void multiply_scaled(ConstImageView src, const Scalar& constant, ImageView dst,
                               const WriteOptions& options, StreamRef stream = {});

/// `a / b`. NPP takes its two images in the other order.
///
/// For integers, `x / 0` is the maximum or the minimum, by the sign of x, and `0 / 0` is 0, but 255 for u8.
CUIMG_API void divide(ConstImageView a, ConstImageView b, ImageView dst, StreamRef stream = {});
CUIMG_API void divide(ConstImageView a, ConstImageView b, ImageView dst, const DivisionOptions& options,
                      StreamRef stream = {});
CUIMG_API void divide(ConstImageView src, const Scalar& constant, ImageView dst, StreamRef stream = {});
CUIMG_API void divide(ConstImageView src, const Scalar& constant, ImageView dst,
                      const DivisionOptions& options, StreamRef stream = {});

/// `|a - b|`.
CUIMG_API void absdiff(ConstImageView a, ConstImageView b, ImageView dst, StreamRef stream = {});
CUIMG_API void absdiff(ConstImageView a, ConstImageView b, ImageView dst, const ArithmeticOptions& options,
                       StreamRef stream = {});
CUIMG_API void absdiff(ConstImageView src, const Scalar& constant, ImageView dst, StreamRef stream = {});
CUIMG_API void absdiff(ConstImageView src, const Scalar& constant, ImageView dst,
                       const ArithmeticOptions& options, StreamRef stream = {});

/// The lesser of two samples; NaN if either is.
CUIMG_API void minimum(ConstImageView a, ConstImageView b, ImageView dst, StreamRef stream = {});
CUIMG_API void minimum(ConstImageView a, ConstImageView b, ImageView dst, const ArithmeticOptions& options,
                       StreamRef stream = {});
CUIMG_API void minimum(ConstImageView src, const Scalar& constant, ImageView dst, StreamRef stream = {});
CUIMG_API void minimum(ConstImageView src, const Scalar& constant, ImageView dst,
                       const ArithmeticOptions& options, StreamRef stream = {});

/// The greater of two samples; NaN if either is.
CUIMG_API void maximum(ConstImageView a, ConstImageView b, ImageView dst, StreamRef stream = {});
CUIMG_API void maximum(ConstImageView a, ConstImageView b, ImageView dst, const ArithmeticOptions& options,
                       StreamRef stream = {});
CUIMG_API void maximum(ConstImageView src, const Scalar& constant, ImageView dst, StreamRef stream = {});
CUIMG_API void maximum(ConstImageView src, const Scalar& constant, ImageView dst,
                       const ArithmeticOptions& options, StreamRef stream = {});

/// `|x|`.
CUIMG_API void abs(ConstImageView src, ImageView dst, StreamRef stream = {});
CUIMG_API void abs(ConstImageView src, ImageView dst, const ArithmeticOptions& options,
                   StreamRef stream = {});

/// `x * x`.
CUIMG_API void square(ConstImageView src, ImageView dst, StreamRef stream = {});
CUIMG_API void square(ConstImageView src, ImageView dst, const ArithmeticOptions& options,
                      StreamRef stream = {});

/// The square root. That of a negative integer is 0.
CUIMG_API void sqrt(ConstImageView src, ImageView dst, StreamRef stream = {});
CUIMG_API void sqrt(ConstImageView src, ImageView dst, const ArithmeticOptions& options,
                    StreamRef stream = {});

/// The natural logarithm. That of an integer below 1 is the type's minimum.
///
/// It is exact for u8. Other integers may be 1 off and floats 2 ulp, and the GPU may differ from the CPU
/// within that.
CUIMG_API void log(ConstImageView src, ImageView dst, StreamRef stream = {});
CUIMG_API void log(ConstImageView src, ImageView dst, const ArithmeticOptions& options,
                   StreamRef stream = {});

/// `e^x`, as precise as log(). For f32 it stops at the largest float, as NPP's does, and does not become
/// infinite.
CUIMG_API void exp(ConstImageView src, ImageView dst, StreamRef stream = {});
CUIMG_API void exp(ConstImageView src, ImageView dst, const ArithmeticOptions& options,
                   StreamRef stream = {});

}  // namespace cuimg
