// Arithmetic on two samples, apart from division. Sums, differences and products by a real constant are
// linear, and use the functors in linear.hpp.
#pragma once

#include "kernels/core/division.hpp"
#include "kernels/core/registry.hpp"
#include "kernels/core/scaling.hpp"
#include "kernels/functors/parts/affine.hpp"
#include "kernels/functors/parts/binary.hpp"

namespace cuimg::kernels {

template <class T>
struct Product : Formula<T, Real<T>> {
    using Work = Real<T>;
    Work factor;

    CUIMG_FN void set_scale(int scale) { factor = static_cast<Work>(scale_factor(scale)); }

    CUIMG_FN Work operator()(Work a, Work b) const {
        if constexpr (is_float<T> || is_same<T, u8>) {
            return a * b * factor;
        } else {
            // The product has too many bits for Work, but a fused sum rounds it only once.
            return multiply_add(a * factor, b, integers_only<Work>) - integers_only<Work>;
        }
    }
};

using Products = ForEach<Product, SampleTypes>;
using MultiplyFunctors = ForEach<OnImages, Products>;
using MultiplyByWholeFunctors = ForEach<WithConstant, ForEach<Product, TypeList<u16, s16, s32>>>;
using SquareFunctors = ForEach<OnItself, Products>;

// floor(a * b / max), with Work either exact or, for a fractional constant, real. For floats max is 1.
template <class T, class Work>
struct NormalisedProduct : Formula<T, Work> {
    CUIMG_FN Work operator()(Work a, Work b) const {
        if constexpr (is_float<T>) {
            return a * b;
        } else if constexpr (is_same<Work, Real<T>>) {
            return round_down(over_constant<Work>(a * b, highest<T>));
        } else if constexpr (is_unsigned<T>) {
            return static_cast<Work>(static_cast<u32>(a) * static_cast<u32>(b) / highest<T>);
        } else {
            const Work product = a * b;
            return (product < 0 ? product - (highest<T> - 1) : product) / highest<T>;
        }
    }
};

template <class T>
using WideNormalisedProduct = NormalisedProduct<T, Wide<T>>;
template <class T>
using RealNormalisedProduct = NormalisedProduct<T, Real<T>>;
using MultiplyScaledFunctors = ForEach<OnImages, ForEach<WideNormalisedProduct, SampleTypes>>;
using MultiplyScaledByWholeFunctors = ForEach<WithConstant, ForEach<WideNormalisedProduct, IntegerTypes>>;
using MultiplyScaledByRealFunctors = ForEach<WithConstant, ForEach<RealNormalisedProduct, SampleTypes>>;

template <class T>
struct Distance : Formula<T, Real<T>> {
    Real<T> factor;

    CUIMG_FN void set_scale(int scale) { factor = static_cast<Real<T>>(scale_factor(scale)); }
    CUIMG_FN Real<T> operator()(Real<T> a, Real<T> b) const { return absolute(a - b) * factor; }
};
using AbsdiffFunctors = ForEach<OnImages, ForEach<Distance, SampleTypes>>;
using AbsdiffConstantFunctors = ForEach<WithConstant, ForEach<Distance, SampleTypes>>;

enum class Extremum { minimum, maximum };

// The result is NaN if either sample is.
template <class T>
struct Extreme : Formula<T, Real<T>> {
    Real<T> factor;
    Extremum which;

    CUIMG_FN void set_scale(int scale) { factor = static_cast<Real<T>>(scale_factor(scale)); }
    CUIMG_FN Real<T> operator()(Real<T> a, Real<T> b) const {
        const Real<T> chosen = which == Extremum::minimum ? lesser(a, b) : greater(a, b);
        return (is_float<T> && is_nan(b) ? b : chosen) * factor;
    }
};
using ExtremeFunctors = ForEach<OnImages, ForEach<Extreme, SampleTypes>>;
using ExtremeConstantFunctors = ForEach<WithConstant, ForEach<Extreme, SampleTypes>>;

// For arithmetic with a constant that is `(x * multiplier + offset) * factor`.
struct LineSetup : ConstantSetup {
    enum class Kind { add, subtract, subtract_from, multiply };

    Kind kind;
    double factor;  // A power of two.

    using ConstantSetup::operator();

    template <class T>
    CUIMG_FN void operator()(Affine<T, T>& affine, int channels, const ScalarRecord* constant) const {
        using Work = Real<T>;
        const auto scaled = [&](double value) {
            return static_cast<Work>(value) * static_cast<Work>(factor);
        };
        spread(*constant, channels, affine.multipliers, [&](double value) {
            if (kind == Kind::multiply) return scaled(value);
            return scaled(kind == Kind::subtract_from ? -1 : 1);
        });
        spread(*constant, channels, affine.offsets, [&](double value) {
            if (kind == Kind::multiply) return scaled(-0.0);  // Adding +0 would turn -0 into +0.
            return scaled(kind == Kind::subtract ? -value : value);
        });
    }
};

CUIMG_COMPILE_AHEAD(PointwiseEngine, MultiplyFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, MultiplyByWholeFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, SquareFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, MultiplyScaledFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, MultiplyScaledByWholeFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, MultiplyScaledByRealFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, AbsdiffFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, AbsdiffConstantFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, ExtremeFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, ExtremeConstantFunctors);
CUIMG_COMPILE_AHEAD(ChangingEngine, ChangingFunctors<LineSetup, SameTypeAffineFunctors>);
CUIMG_COMPILE_AHEAD(ChangingEngine,
                    ChangingFunctors<LineSetup, SameTypeAffineFunctors, MultiplyByWholeFunctors>);
CUIMG_COMPILE_AHEAD(
    ChangingEngine,
    ChangingFunctors<ConstantSetup, MultiplyScaledByRealFunctors, MultiplyScaledByWholeFunctors>);
CUIMG_COMPILE_AHEAD(ChangingEngine, ChangingFunctors<ConstantSetup, AbsdiffConstantFunctors>);
CUIMG_COMPILE_AHEAD(ChangingEngine, ChangingFunctors<ConstantSetup, ExtremeConstantFunctors>);

}  // namespace cuimg::kernels
