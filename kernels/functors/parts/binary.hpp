// A function of two samples is written once, as a formula with the types In, Work and Out. These make it a
// functor on two images, on an image and a constant, or on one image.
#pragma once

#include "kernels/core/signature.hpp"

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

template <class F>
struct OnItself {
    F formula;

    CUIMG_FN typename F::Result operator()(typename F::Operand x) const { return formula(x, x); }
};

}  // namespace cuimg::kernels
