// Demosaics one packet. A lane's packet starts at an even column, and so it knows at
// compile time which of its pixels are alike. Only what depends on the row is decided at run time, and all
// lanes agree on that.
#pragma once

#include "kernels/engines/pointwise/layout.hpp"
#include "kernels/engines/shared/packet.cuh"

namespace cuimg::kernels {

// `x` is the column of the packet's first pixel.
template <int Pixels, bool StartsWithGreen, bool OwnIsChannel0, class Functor, class Row>
CUIMG_DEVICE auto demosaic_row(const Row* middle, int x, int width) {
    using T = typename Functor::Sample;
    const auto pixel = [&](int i) CUIMG_ALWAYS_INLINE {
        return Functor::pixel((i % 2 == 0) == StartsWithGreen, OwnIsChannel0, [&](int dx, int dy) {
            return unpack<As<int, T>>(middle[dy].words, Row::origin + i + dx).value;
        });
    };
    Pixel<int, 3> pixels[Pixels];
    CUIMG_UNROLL
    for (int i = 0; i < Pixels; ++i) pixels[i] = pixel(i);
    if (Functor::Method::copies_edges && (x == 0 || (x < width && width - x <= Pixels))) {
        // An `if` for each pixel would become one store at a run-time index, and so put them all in local
        // memory.
        const auto replace = [](Pixel<int, 3>& kept, bool is_replaced, const Pixel<int, 3>& other) {
            const int mask = is_replaced ? -1 : 0;
            for (int c = 0; c < 3; ++c) kept[c] = (other[c] & mask) | (kept[c] & ~mask);
        };
        replace(pixels[0], x == 0, pixels[1]);
        replace(pixels[0], x == width - 1, pixel(-1));
        CUIMG_UNROLL
        for (int i = 1; i < Pixels; ++i) replace(pixels[i], i == width - 1 - x, pixels[i - 1]);
    }
    As<int, T> samples[3 * Pixels];
    CUIMG_UNROLL
    for (int i = 0; i < 3 * Pixels; ++i) samples[i] = pixels[i / 3][i % 3];
    return pack(samples);
}

// `middle` is the packet's own row among its neighbours, and `place` that of its first pixel.
template <int Pixels, class Functor, class Row>
CUIMG_DEVICE auto demosaic_any_row(const Functor& functor, const Row* middle, PixelPlace place, int width) {
    if (functor.has_channel_0(place.y)) {
        return functor.starts_with_green(place.y)
                   ? demosaic_row<Pixels, true, true, Functor>(middle, place.x, width)
                   : demosaic_row<Pixels, false, true, Functor>(middle, place.x, width);
    }
    return functor.starts_with_green(place.y)
               ? demosaic_row<Pixels, true, false, Functor>(middle, place.x, width)
               : demosaic_row<Pixels, false, false, Functor>(middle, place.x, width);
}

}  // namespace cuimg::kernels
