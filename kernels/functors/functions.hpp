// Square root, logarithm and exponential.
#pragma once

#include "kernels/core/approximate.hpp"
#include "kernels/core/boundary_rounding.hpp"
#include "kernels/core/pixel.hpp"
#include "kernels/core/registry.hpp"

namespace cuimg::kernels {

template <class T>
struct Root {
    static constexpr int instructions = is_same<T, u8> ? 6 : 15;

    using Work = Real<T>;
    Work factor;

    CUIMG_FN void set_scale(int scale) { factor = static_cast<Work>(scale_factor(scale)); }

    CUIMG_FN AsReal<T> operator()(AsReal<T> x) const {
        if constexpr (is_float<T>) {
            return sqrtf(x) * factor;
        } else if constexpr (is_same<T, u8>) {
            // The relative distance of an n-bit root from a rounding tie is at least 2^-(2n + 3), so for
            // bytes a float is precise enough.
            return approximate_root(x.value) * factor;
        } else {
            const Work square = is_unsigned<T> ? x.value : greater<Work>(x, 0);
            return BoundaryRounding<Work>::of(RoundingRule::half_to_even)(
                approximate_root(square) * factor,
                [&](Work boundary) { return multiply_add(-boundary, boundary, square * (factor * factor)); });
        }
    }
};

using SqrtFunctors = ForEach<Root, SampleTypes>;

// For integers, the logarithm of 0 or less is the least value.
template <class T>
struct Logarithm {
    static constexpr int instructions = is_same<T, u8> ? 8 : 25;

    Real<T> factor;

    CUIMG_FN void set_scale(int scale) {
        // Only one scaled logarithm of a byte is within 49 ulp of a tie: 16 ln 163 = 81.500003. Raising them
        // all by 16 ulp leaves each a wide margin.
        constexpr double ln_2_raised = 0.6931471805599453 * (1 + 0x1p-19);
        factor = static_cast<Real<T>>(scale_factor(scale) * (is_same<T, u8> ? ln_2_raised : 1));
    }

    CUIMG_FN AsReal<T> operator()(AsReal<T> x) const {
        if constexpr (is_same<T, u8>) {
            return x <= 1 ? 0 : approximate_log2(x) * factor;
        } else if constexpr (is_float<T>) {
            return logf(x) * factor;
        } else if constexpr (is_same<T, s32>) {
            return x <= 0 ? lowest<T> : ::log(x.value) * factor;
        } else {
            return x <= 0 ? lowest<T> : logf(x) * factor;
        }
    }
};
using LogFunctors = ForEach<Logarithm, SampleTypes>;

template <class T>
struct Exponential {
    static constexpr int instructions = 15;

    Real<T> factor;

    CUIMG_FN void set_scale(int scale) { factor = static_cast<Real<T>>(scale_factor(scale)); }

    CUIMG_FN AsReal<T> operator()(AsReal<T> x) const {
        if constexpr (is_same<T, s32>) {
            return ::exp(x.value) * factor;
        } else {
            constexpr float largest_float = 0x1.fffffep127F;  // NPP also clamps here, short of infinity.
            return lesser(expf(x) * factor, largest_float);
        }
    }
};
using ExpFunctors = ForEach<Exponential, SampleTypes>;

CUIMG_COMPILE_AHEAD(PointwiseEngine, SqrtFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, LogFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, ExpFunctors);

}  // namespace cuimg::kernels
