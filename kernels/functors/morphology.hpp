// Erosion and dilation by a small rectangle.
#pragma once

#include "kernels/functors/parts/extreme.hpp"
#include "kernels/functors/parts/filter.hpp"

namespace cuimg::kernels {

// The extreme of a rectangle is the extreme of its rows' extremes.
template <class Which, class Value, int Size>
struct Morphology : FilterTraits<Value, Size> {
    static constexpr bool finishes_pairs = true;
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
    CUIMG_FN BytePair<0> finish(IntPair extremes, int /*output*/) const { return {extremes.bits}; }

    template <class Get>
    CUIMG_FN static auto extreme(const Get& get, int count) {
        auto best = get(0);
        for_each_tap<Size == any_size ? known_taps<Get> : Size>(
            1, count, [&](int i) { best = KeptExtreme<Which>::of(best, get(i)); });
        return best;
    }
};

template <class Which>
struct Morphologies {
    template <class In>
    using General = Morphology<Which, float, any_size>;

    template <int Size, int... CommonChannels>
    using TunedAt =
        Join<Tuned<From<u8, Morphology<Which, int, Size>, u8>, CommonChannels...>, TunedWide<Size, General>>;

    using Filters = Join<TunedAt<3, 1, 3>, TunedAt<5, 1>, TunedAt<7, 1>, ToSameType<General>>;
};
CUIMG_COMPILE_AHEAD(FilterEngines, Morphologies<Keeps::Least>::Filters);
CUIMG_COMPILE_AHEAD(FilterEngines, Morphologies<Keeps::Greatest>::Filters);

}  // namespace cuimg::kernels
