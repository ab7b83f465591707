// Area::sample on pixels in words, with the same results.
#pragma once

#include "kernels/engines/gather/quad.cuh"
#include "kernels/functors/parts/interpolation.hpp"

namespace cuimg::kernels {

// The bits of an unsigned sample, read as a float, are a denormal: the sample times 2^-149. So a tap needs no
// conversion if the weights are larger by as much. They share that factor, which keeps every sum a normal
// float, and so rounded as without it.
template <class T>
inline constexpr bool is_summed_as_denormal = is_same<T, u8> || is_same<T, u16>;

template <class T>
CUIMG_DEVICE Area::Taps scaled_for_samples(const Area::Taps& taps, bool along_x) {
    if (!is_summed_as_denormal<T>) return taps;
    const float factor = along_x ? 0x1p49F : 0x1p100F;
    return {taps.first, taps.count, taps.first_weight * factor, taps.second_weight * factor,
            taps.last_weight * factor};
}

template <class Element>
CUIMG_DEVICE Pixel<float, channels_of<Element>> samples_to_sum(const PixelWords<Element>& pixel) {
    using T = SampleOf<Element>;
    Pixel<float, channels_of<Element>> samples;
    CUIMG_UNROLL
    for (int c = 0; c < channels_of<Element>; ++c) {
        if constexpr (is_summed_as_denormal<T>) {
            const u32 picks = is_same<T, u8> ? 0x4440 + c : 0x4410 + 0x22 * (c % 2);
            samples[c] = bit_cast<float>(__byte_perm(pixel[c / samples_per_word<T>], 0, picks));
        } else {
            samples[c] = unpack<As<float, T>>(pixel, c);
        }
    }
    return samples;
}

// For a quad whose pixels each have one slab of at most so many rows. They share the loop over the columns.
template <class Element, int Rows, class TapsOf, class Fetch>
CUIMG_DEVICE Quad<Element> small_areas(const TapsOf& taps_of, int most_columns, const Fetch& fetch_column) {
    using T = SampleOf<Element>;
    const Area::SlabRows<Rows> rows[]{
        {taps_of(0).y, 0}, {taps_of(1).y, 0}, {taps_of(2).y, 0}, {taps_of(3).y, 0}};
    Pixel<float, channels_of<Element>> sums[quad_pixels] = {};
    int column = 0;
    CUIMG_KEEP_ROLLED
    do {
        CUIMG_UNROLL
        for (int i = 0; i < quad_pixels; ++i) {
            const Area::Taps x = taps_of(i).x;
            if (column < x.count)
                rows[i].template add_column<T>(sums[i], x.weight(column),
                                               fetch_column(x.first + column, rows[i].at));
        }
    } while (++column < most_columns);
    return quad_of<Element, true>([&](int i) {
        Pixel<As<float, T>, channels_of<Element>> exact;
        CUIMG_UNROLL
        for (int c = 0; c < channels_of<Element>; ++c) exact[c] = sums[i][c];
        return rounded_words(exact);
    });
}

// The arguments are those of resized_quad(). The taps must be scaled_for_samples().
template <class Element, bool IsCheap, class TapsOf, class Read>
CUIMG_DEVICE Quad<Element> area_quad(const TapsOf& taps_of, const Read& read) {
    const auto fetch_column = [&](int column, const auto& rows) CUIMG_ALWAYS_INLINE {
        constexpr int count = sizeof rows / sizeof rows[0];
        Scattered at;
        CUIMG_UNROLL
        for (int j = 0; j < quad_pixels; ++j) at.places[j] = {column, rows[lesser(j, count - 1)]};
        return [quad = read(at).apart()](int j) { return samples_to_sum<Element>(quad.pixels[j]); };
    };
    if constexpr (IsCheap) {
        int most_columns = taps_of(0).x.count;
        int most_rows = taps_of(0).y.count;
        CUIMG_UNROLL
        for (int i = 1; i < quad_pixels; ++i) {
            most_columns = greater(most_columns, taps_of(i).x.count);
            most_rows = greater(most_rows, taps_of(i).y.count);
        }
        if (most_columns <= Area::slab_columns) {
            if (most_rows <= 2) return small_areas<Element, 2>(taps_of, most_columns, fetch_column);
            if (most_rows == 3) return small_areas<Element, 3>(taps_of, most_columns, fetch_column);
        }
    }
    return quad_of<Element, false>([&](int i) CUIMG_ALWAYS_INLINE {
        const auto [x, y] = taps_of(i);
        return words_of(Area::sample<SampleOf<Element>, channels_of<Element>>(x, y, fetch_column));
    });
}

}  // namespace cuimg::kernels
