// Erosion and dilation by a shape inside a small, odd square.
#pragma once

#include "kernels/functors/parts/extreme.hpp"
#include "kernels/functors/parts/filter.hpp"

namespace cuimg::kernels {

template <class Which, class Value, int Size>
struct SmallShape : FilterTraits<Value, Size> {
    static constexpr bool reduces_rows = false;
    static constexpr bool finishes_pairs = true;
    static constexpr bool is_short = Size == 3;
    static constexpr float code_factor = 3;
    int side;
    u64 taps;   // Bit 8 * y + x is set for each tap of the shape.
    u64 first;  // Only the lowest of those.

    template <class Tap>
    CUIMG_FN Tap across(const Tap& tap) const {
        return tap;
    }

    template <class Row>
    CUIMG_FN auto down(const Row& row) const {
        constexpr int known = Size == any_size ? known_taps<Row> : Size;
        auto best = row(0)(0);
        for_each_tap<known>(0, side, [&](int y) {
            const auto tap = row(y);
            for_each_tap<known>(0, side, [&](int x) {
                const u64 bit = u64{1} << (8 * y + x);
                if ((taps & bit) != 0) best = first == bit ? tap(x) : KeptExtreme<Which>::of(best, tap(x));
            });
        });
        return best;
    }

    template <class V>
    CUIMG_FN V finish(V extreme, int /*output*/) const {
        return extreme;
    }
    CUIMG_FN BytePair<0> finish(IntPair extremes, int /*output*/) const { return {extremes.bits}; }
};

template <class Which>
struct SmallShapes {
    template <class In>
    using General = SmallShape<Which, float, any_size>;

    template <int Size, int... CommonChannels>
    using TunedAt = Tuned<From<u8, SmallShape<Which, int, Size>, u8>, CommonChannels...>;

    using Filters = Join<TunedAt<3, 1, 3>, TunedAt<5, 1>, TunedAt<7, 1>, ToSameType<General>>;
};
CUIMG_COMPILE_AHEAD(FilterEngines, SmallShapes<Keeps::Least>::Filters);
CUIMG_COMPILE_AHEAD(FilterEngines, SmallShapes<Keeps::Greatest>::Filters);

}  // namespace cuimg::kernels
