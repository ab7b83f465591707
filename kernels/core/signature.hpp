// Reads a pointwise functor's operands off its call operator.
#pragma once

#include "kernels/core/pixel.hpp"
#include "kernels/core/type_list.hpp"

namespace cuimg::kernels {

// How an element, which is what a functor takes or returns, lies in memory.
template <class Element>
struct Storage {
    using Sample = Element;
    static constexpr bool blind_to_channels = true;
    static constexpr int planes = 1;
    static constexpr int samples = 1;  // Of one element in one plane.

    CUIMG_FN static Sample& at(Element& element, int /*plane*/, int /*sample*/) { return element; }
};

template <class T, int Channels>
struct Storage<Pixel<T, Channels>> {
    using Sample = T;
    static constexpr bool blind_to_channels = false;
    static constexpr int planes = 1;
    static constexpr int samples = Channels;

    CUIMG_FN static T& at(Pixel<T, Channels>& pixel, int /*plane*/, int sample) { return pixel[sample]; }
};

template <class T, int Channels>
struct Storage<Planar<T, Channels>> {
    using Sample = T;
    static constexpr bool blind_to_channels = false;
    static constexpr int planes = Channels;
    static constexpr int samples = 1;

    CUIMG_FN static T& at(Planar<T, Channels>& pixel, int plane, int /*sample*/) { return pixel[plane]; }
};

// The bytes of one element in each of its planes, and in all of them.
template <class Element>
inline constexpr int plane_bytes = static_cast<int>(sizeof(Stored<typename Storage<Element>::Sample>) *
                                                    Storage<Element>::samples);
template <class Element>
inline constexpr int element_bytes = static_cast<int>(Storage<Element>::planes* plane_bytes<Element>);

// An input, and the index of its first plane among those of all inputs.
template <class Element, int FirstPlane>
struct Input {};

template <int FirstPlane, class... Elements>
struct NumberInputs {
    using List = TypeList<>;
};
template <int FirstPlane, class Element, class... Rest>
struct NumberInputs<FirstPlane, Element, Rest...> {
    using List = Join<TypeList<Input<Element, FirstPlane>>,
                      typename NumberInputs<FirstPlane + Storage<Element>::planes, Rest...>::List>;
};

template <class Out, class... Ins>
struct Operands {
    using Output = Out;
    using Inputs = typename NumberInputs<0, Ins...>::List;
};

template <class CallOperator>
struct CallSignature;

template <class Functor, class Out, class... Ins>
struct CallSignature<Out (Functor::*)(Ins...) const> : Operands<Out, Ins...> {
    static constexpr bool takes_slot = false;

    CUIMG_FN static Out call(const Functor& functor, Slot /*slot*/, Ins... inputs) {
        return functor(inputs...);
    }
};

template <class Functor, class Out, class... Ins>
struct CallSignature<Out (Functor::*)(Slot, Ins...) const> : Operands<Out, Ins...> {
    static constexpr bool takes_slot = true;

    CUIMG_FN static Out call(const Functor& functor, Slot slot, Ins... inputs) {
        return functor(slot, inputs...);
    }
};

template <class Functor>
using Signature = CallSignature<decltype(&Functor::operator())>;

// A functor that sets `static constexpr bool has_packed = true` also has `packed`, which the GPU calls in
// place of the call operator. It returns one word of output samples.
// - A channel-blind functor's takes the first sample's Slot, and a word of each input.
// - A functor from pixels to one channel takes the words of those pixels, as a Pixel<u32, channels>.
template <class Functor, class = void>
inline constexpr bool takes_words = false;
template <class Functor>
inline constexpr bool takes_words<Functor, decltype(void(Functor::has_packed))> = Functor::has_packed;

// About how many GPU instructions a functor takes for one element, for the planner. A functor that is far
// from the usual few says so in `static constexpr int instructions`.
template <class Functor, class = void>
inline constexpr int instructions_of = takes_words<Functor> ? 2 : 5;
template <class Functor>
inline constexpr int instructions_of<Functor, decltype(void(Functor::instructions))> = Functor::instructions;

// A functor that holds a table may name a twin with the same bytes, `InSharedMemory`, which is faster from
// there. A fused tile kernel lives long enough to pay for the copy.
template <class Functor, class = void>
inline constexpr bool prefers_shared_memory = false;
template <class Functor>
inline constexpr bool
    prefers_shared_memory<Functor, decltype(void(sizeof(typename Functor::InSharedMemory)))> = true;

}  // namespace cuimg::kernels
