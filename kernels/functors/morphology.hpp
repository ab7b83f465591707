#pragma once

#include "kernels/functors/filter.hpp"

namespace cuimg::kernels {

enum class Keeps { least, greatest };

// The extreme of a rectangle is the extreme of its rows' extremes.
template <Keeps Which, class Value, int Size>
struct Morphology : Filter<Value, Size> {
    static constexpr bool finishes_pairs = true;
    static constexpr bool is_light = Size < 7;
    int width;
    int height;

    template <class Tap>
    CUIMG_FN auto across(const Tap& tap) const {
        return extreme(tap, width);
    }
    template <class Row>
    CUIMG_FN auto down(const Row& row) const {
        return extreme(row, height);
    }
    template <class V>
    CUIMG_FN V finish(V extreme, int /*output*/) const {
        return extreme;
    }

    template <class Get>
    CUIMG_FN static auto extreme(const Get& get, int count) {
        auto best = get(0);
        for_each_tap<Size == any_size ? known_taps<Get> : Size>(1, count, [&](int i) {
            if constexpr (Which == Keeps::least) {
                best = lesser(best, get(i));
            } else {
                best = greater(best, get(i));
            }
        });
        return best;
    }
};

template <Keeps Which>
struct AnyMorphology {
    template <class In>
    using From = Morphology<Which, float, any_size>;
};

template <Keeps Which>
using Morphologies = ToSameType<AnyMorphology<Which>::template From>;
template <Keeps Which, int Size>
using TunedMorphologies = Join<FromBytes<Morphology<Which, int, Size>, u8>,
                               WideToSameType<Size, AnyMorphology<Which>::template From>>;

}  // namespace cuimg::kernels
