// A function of two samples is written once, as a formula with the types In, Work and Out. These make it a
// functor on two images, on an image and a constant, or on one image.
#pragma once

#include "kernels/functors/parts/changing.hpp"

namespace cuimg::kernels {

template <class InSample, class WorkType, class OutSample = InSample>
struct Formula {
    using In = InSample;
    using Work = WorkType;
    using Out = OutSample;
    using Operand = As<Work, In>;
    using Result = As<Work, Out>;
};

template <class F>
struct OnImages {
    static constexpr int instructions = instructions_of<F>;
    F formula;

    CUIMG_FN typename F::Result operator()(typename F::Operand a, typename F::Operand b) const {
        return formula(a, b);
    }
};

template <class F>
struct WithConstant {
    static constexpr int instructions = instructions_of<F>;
    F formula;
    PerSlot<typename F::Work> constants;

    CUIMG_FN typename F::Result operator()(Slot slot, typename F::Operand x) const {
        return formula(x, constants[slot]);
    }
};

struct ConstantSetup : ScalarSetup<1> {
    template <class F>
    CUIMG_FN void operator()(WithConstant<F>& functor, int channels, const ScalarRecord* constant) const {
        spread(*constant, channels, functor.constants, [](double value) {
            // For an integer image -0 counts as 0. Otherwise x / -0 would saturate the wrong way.
            const double kept = is_float<typename F::In> ? value : value + 0.0;
            if constexpr (is_same<typename F::Work, Real<typename F::In>>) {
                return static_cast<typename F::Work>(kept);
            } else {
                return static_cast<typename F::Work>(round_to_integer<s32>(kept));
            }
        });
    }
};

template <class F>
struct OnItself {
    F formula;

    CUIMG_FN typename F::Result operator()(typename F::Operand x) const { return formula(x, x); }
};

}  // namespace cuimg::kernels
