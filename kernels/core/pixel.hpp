// What a pointwise functor takes and returns. The types in its signature tell the engines how to load and
// store: a Pixel, a Planar pixel, or a bare sample if the functor is blind to channels.
#pragma once

#include "kernels/core/sample.hpp"

namespace cuimg::kernels {

// A sample that memory holds as T and a functor sees as Work. The engine widens it on the way in, and rounds
// and saturates it on the way out, which on the GPU it can do for several samples at once.
template <class Work, class T>
struct As {
    Work value;

    As() = default;
    CUIMG_FN As(Work computed) : value(computed) {}
    CUIMG_FN operator Work() const { return value; }
};

template <class T>
using AsReal = As<Real<T>, T>;
template <class T>
using AsWide = As<Wide<T>, T>;

// Converts between a sample as a functor sees it and as memory holds it.
template <class Sample>
struct Conversion {
    using Stored = Sample;
    CUIMG_FN static Sample load(Sample stored) { return stored; }
    CUIMG_FN static Sample store(Sample sample) { return sample; }
};

template <class Work, class T>
struct Conversion<As<Work, T>> {
    using Stored = T;
    CUIMG_FN static As<Work, T> load(T stored) { return widen<Work>(stored); }
    CUIMG_FN static T store(As<Work, T> sample) { return narrow<T>(sample.value); }
};

template <class Sample>
using Stored = typename Conversion<Sample>::Stored;

template <class T, int Channels>
struct Pixel {
    T channels[Channels];

    CUIMG_FN T& operator[](int channel) { return channels[channel]; }
    CUIMG_FN const T& operator[](int channel) const { return channels[channel]; }
};

// A pixel whose channels lie in separate one-channel images.
template <class T, int Channels>
struct Planar : Pixel<T, Channels> {};

// A sample's place in a row, counted from any pixel's start. A channel-blind functor with a constant for each
// channel takes one as its first parameter, and looks the constant up in a PerSlot. The constants repeat
// every 12 samples for 1 to 4 channels alike, so one kernel serves all four.
struct Slot {
    static constexpr int period = 12;
    int index;
};

template <class T>
struct PerSlot {
    // A PerSlot holds four such periods, which are a whole number of the CPU's vectors, whatever the sample
    // type.
    static constexpr int size = 4 * Slot::period;
    T values[size];

    CUIMG_FN const T& operator[](Slot slot) const { return values[slot.index]; }
};

}  // namespace cuimg::kernels
