// Pointwise functors whose constants come from records, which a kernel may have to read from device memory.
#pragma once

#include "kernels/core/records.hpp"
#include "kernels/core/signature.hpp"

namespace cuimg::kernels {

template <class Functor>
using OutputSample = Stored<typename Storage<typename Signature<Functor>::Output>::Sample>;

// Whether T is an integer type that holds the value of every channel. Then an exact formula can take them.
template <class T>
CUIMG_FN bool is_whole(const ScalarRecord& record, int channels) {
    bool holds_all = !is_float<T>;
    CUIMG_UNROLL
    for (int c = 0; c < ScalarRecord::most; ++c) {
        if (c < channels && widen<double>(narrow<T>(record.values[c])) != record.values[c]) holds_all = false;
    }
    return holds_all;
}

// For an operation that has one functor for a whole constant, and another for any constant.
template <class Whole, class Real>
struct WholeOrReal {
    Real real;
    Whole whole;
    bool is_whole;
};

template <class Setup, class Functor>
CUIMG_FN void set_up(Functor& functor, const SetupWithSources<Setup>& values, int channels) {
    values.apply(functor, channels);
}

template <class Setup, class Whole, class Real>
CUIMG_FN void set_up(WholeOrReal<Whole, Real>& functors, const SetupWithSources<Setup>& values,
                     int channels) {
    functors.is_whole = is_whole<OutputSample<Real>>(values.sources[0].read(), channels);
    values.apply(functors.whole, channels);
    values.apply(functors.real, channels);
}

// For a generated kernel, in which each thread makes the functor in its registers.
template <class Setup, class Functor>
CUIMG_FN Functor made_from(Functor prototype, const SetupWithSources<Setup>& values, int channels) {
    set_up(prototype, values, channels);
    return prototype;
}

// What the library's own kernel needs to make a functor, which may be a WholeOrReal.
template <class Setup, class AnyFunctor>
struct Changing {
    using Functor = AnyFunctor;

    SetupWithSources<Setup> values;
    Functor prototype;
};

// `Real`, paired with the functor for its sample type among `Wholes` if there is one.
template <class Real, class... Wholes>
struct WithWholeTwin {
    using Type = Real;
};
template <class Real, class Whole, class... Rest>
struct WithWholeTwin<Real, Whole, Rest...> {
    using Type = Conditional<is_same<OutputSample<Real>, OutputSample<Whole>>, WholeOrReal<Whole, Real>,
                             typename WithWholeTwin<Real, Rest...>::Type>;
};

template <class Setup, class... Reals, class... Wholes>
TypeList<Changing<Setup, typename WithWholeTwin<Reals, Wholes...>::Type>...> changing_list(
    TypeList<Reals...>, TypeList<Wholes...>);

// A Changing for each of the functors, in their order.
template <class Setup, class Functors, class WholeFunctors = TypeList<>>
using ChangingFunctors = decltype(changing_list<Setup>(Functors{}, WholeFunctors{}));

}  // namespace cuimg::kernels
