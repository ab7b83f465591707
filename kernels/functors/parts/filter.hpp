// What a filter is, and how an operation lists its filters.
//
// A filter has three functions, so that a separable window costs its width plus its height:
//
// - `across(tap)` reduces one row of the window. `tap(i)` is the value in column i.
// - `down(row)` combines the rows. `row(j)` is what across() returned for row j.
// - `finish(sum, output)` turns one sample of that into the number for an output image.
//
// The engines call across() about once for each input sample, and keep its result while the window moves
// down.
#pragma once

#include "kernels/core/border.hpp"
#include "kernels/core/registry.hpp"
#include "kernels/core/sample.hpp"
#include "kernels/core/simd.hpp"

namespace cuimg::kernels {

// The size of a *general* filter, which learns its window at run time.
inline constexpr int any_size = 0;

inline constexpr int max_filter_outputs = 2;

// A filter's base class, with defaults that it may override.
template <class ValueType, int Size>
struct FilterTraits {
    using Value = ValueType;  // What it computes with: int or float.
    static constexpr int size = Size;
    static constexpr int outputs = 1;

    // Whether its sums of bytes fit in an IntPair, and whether finish() takes such a pair whole.
    static constexpr bool fits_pairs = is_same<Value, int> && Size != any_size;
    static constexpr bool finishes_pairs = false;

    // False if across() returns `tap` itself, and leaves all the work to down().
    static constexpr bool reduces_rows = true;

    // Whether its code is short enough for the tile engine to unroll its loop over the rows.
    static constexpr bool is_short = Size != any_size;

    // About how many times as long its code is as a weighted sum's over the same window, for the planner.
    static constexpr float code_factor = 1;

    // A preset has its weights built in, and ignores those that it is given.
    static constexpr bool is_preset = false;
};

// The tile engine says at compile time how many taps or rows its window has, as `Taps::count`. Then even a
// general filter's loops unroll.
template <class Taps, class = void>
inline constexpr int known_taps = any_size;
template <class Taps>
inline constexpr int known_taps<Taps, decltype(void(Taps::count))> = Taps::count;

template <int Count, class Get>
struct CountedTaps {
    static constexpr int count = Count;
    Get get;

    CUIMG_FN auto operator()(int tap) const { return get(tap); }
};

// Wraps `get(tap)`, so that its number of taps is known if that of `Model` is.
template <class Model, class Get>
CUIMG_FN CountedTaps<known_taps<Model>, Get> taps_like(Get get) {
    return {get};
}

// Calls `visit(i)` for i from `first` up to `Known`, or up to `count` if that is any_size.
template <int Known, class Visit>
CUIMG_FN void for_each_tap(int first, int count, Visit visit) {
    if constexpr (Known == any_size) {
        for (int i = first; i < count; ++i) visit(i);
    } else {
        CUIMG_UNROLL
        for (int i = first; i < Known; ++i) visit(i);
    }
}

// A filter with the sample types that it reads and writes.
template <class InSample, class OutSample, class Filter>
struct Typed : Filter {
    using In = InSample;
    using Out = OutSample;
    using Untyped = Filter;
    using Functor = Typed;
    static constexpr bool is_tuned = false;
};

template <class TypedFilter>
inline constexpr bool computes_pairs = TypedFilter::fits_pairs&& is_same<typename TypedFilter::In, u8>;

// Stands for a window's taps where only their type matters.
template <class Value>
using AnyTaps = Value (*)(int);

// How many values across() returns for each sample; 0 if it does not reduce its row.
template <class Filter>
inline constexpr int results_per_sample =
    Filter::reduces_rows ? size_of<decltype(Filter{}.across(AnyTaps<typename Filter::Value>{}))> /
                               size_of<typename Filter::Value>
                         : 0;

// An operation lists its filters with the best first: some Tuned ones, and then general ones for every pair
// of types that it accepts. All give the same bytes.
//
// A Tuned filter has a fixed window, and runs in the tile engine. Every build compiles it for the
// `CommonChannels`. With CUIMG_ALL_KERNELS it is compiled for 1, 3 and 4 channels, and a pipeline compiles it
// for any.
template <class TypedFilter, int... CommonChannels>
struct TunedFilter {
    using Functor = TypedFilter;
    static constexpr bool is_tuned = true;

    static constexpr bool is_compiled_for(int channels, bool all_kernels) {
        return (all_kernels && channels != 2) || ((channels == CommonChannels) || ...);
    }
};

template <int... CommonChannels, class... Filters>
TypeList<TunedFilter<Filters, CommonChannels...>...> make_tuned(TypeList<Filters...>);

template <class Filters, int... CommonChannels>
using Tuned = decltype(make_tuned<CommonChannels...>(Filters{}));

// One filter, from one type to each of several.
template <class In, class Filter, class... Outs>
using From = TypeList<Typed<In, Outs, Filter>...>;

// Make<In> from every type that filters take, to that same type.
template <template <class> class Make>
using ToSameType = Join<From<u8, Make<u8>, u8>, From<u16, Make<u16>, u16>, From<s16, Make<s16>, s16>,
                        From<f32, Make<f32>, f32>>;

// Make<In> from every type that filters take, to each of `Outs`.
template <template <class> class Make, class... Outs>
using ToTypes = Join<From<u8, Make<u8>, Outs...>, From<u16, Make<u16>, Outs...>,
                     From<s16, Make<s16>, Outs...>, From<f32, Make<f32>, Outs...>>;

template <template <class> class Make>
using ToAnyType = ToTypes<Make, u8, u16, s16, f32>;

// A general filter, for a square window of one size.
template <int Size, class General>
struct AtSize : General {
    static constexpr int size = Size;
};

// Samples wider than a byte need no filters of their own: they are tuned by fixing a general one's size.
template <int Size, template <class> class Make, int... CommonFloatChannels>
using TunedWide =
    Join<Tuned<From<f32, AtSize<Size, Make<f32>>, f32>, CommonFloatChannels...>,
         Tuned<From<u16, AtSize<Size, Make<u16>>, u16>>, Tuned<From<s16, AtSize<Size, Make<s16>>, s16>>>;

}  // namespace cuimg::kernels
