// A Bayer frame as the gather engine's source.
#pragma once

#include "kernels/engines/bayer/row.cuh"
#include "kernels/engines/gather/quad.cuh"

namespace cuimg::kernels {

template <class Functor>
CUIMG_DEVICE auto demosaic_quad(const Functor& functor, const Scattered& at, const InputRows& mosaic,
                                const SourceLimits& limits) {
    using T = typename Functor::Sample;
    Scattered left = at;
    return quad_of<Pixel<T, 3>, false>([&](int /*pixel*/) CUIMG_ALWAYS_INLINE {
        PixelPlace place = left.places[0];
        left = {{left.places[1], left.places[2], left.places[3], place}};
        if (Functor::Method::copies_edges)
            place = Bounds{1, 1, limits.width - 1, limits.height - 1}.nearest(place);
        // The image has at least three pixels on a side, so one reflection is enough.
        const auto reflected = [](int index, int step, int length) {
            const int room = step < 0 ? index : length - 1 - index;
            const int excess = greater(absolute(step) - room, 0);
            return index + (step < 0 ? step + 2 * excess : step - 2 * excess);
        };
        const Pixel<int, 3> color =
            Functor::pixel((place.x % 2 == 0) == functor.starts_with_green(place.y),
                           functor.has_channel_0(place.y), [&](int dx, int dy) {
                               const PixelPlace neighbor{reflected(place.x, dx, limits.width),
                                                         reflected(place.y, dy, limits.height)};
                               return static_cast<int>(load<T>(address_of(mosaic, neighbor, sizeof(T))));
                           });
        return words_of(Pixel<T, 3>{narrow<T>(color[0]), narrow<T>(color[1]), narrow<T>(color[2])});
    });
}

// A quad with the one before it and the one after it.
template <class T>
struct MosaicRow {
    static constexpr int origin = quad_pixels;
    Words<3 * size_of<T>> words;
};

template <class Functor, RowAccess Access>
CUIMG_DEVICE auto demosaic_quad(const Functor& functor, const InARow<Access>& at, const InputRows& mosaic,
                                const SourceLimits& /*limits*/) {
    using T = typename Functor::Sample;
    constexpr int reach = Functor::Method::reach;
    const PixelPlace first = at.places[0];
    MosaicRow<T> rows[2 * reach + 1];
    CUIMG_UNROLL
    for (int dy = -reach; dy <= reach; ++dy) {
        rows[reach + dy].words = load_from_row<size_of<MosaicRow<T>>, Access>(
            address_of(mosaic, {first.x - quad_pixels, first.y + dy}, sizeof(T)));
    }
    constexpr int far_from_the_edges = 2 * quad_pixels;
    return PackedQuad<Pixel<T, 3>>{
        demosaic_any_row<quad_pixels>(functor, rows + reach, {far_from_the_edges, first.y}, highest<s32>)};
}

}  // namespace cuimg::kernels
