// The methods of a resize in one pass. Each has `taps(axis, i)`, which is what output column or row i takes
// from the source. Those are the pixels from `first_of(taps)` on, and before `end_of(taps)`.
#pragma once

#include "kernels/core/division.hpp"
#include "kernels/engines/gather/layout.hpp"
#include "kernels/functors/parts/resized_axis.hpp"

namespace cuimg::kernels {

// For moves without a resampling.
struct Unscaled {
    using Taps = int;
    static constexpr int taps_held = 1;

    CUIMG_FN static Taps taps(const ResizedAxis& /*axis*/, int i) { return i; }
    CUIMG_FN static int first_of(Taps taps) { return taps; }
    CUIMG_FN static int end_of(Taps taps) { return taps + 1; }
};

struct Nearest : Unscaled {
    CUIMG_FN static Taps taps(const ResizedAxis& axis, int i) {
        return lesser(static_cast<int>(axis.at(2U * i).whole), axis.source - 1);
    }
};

struct Bilinear {
    static constexpr int taps_held = 4;

    struct alignas(16) Taps {
        int first;
        int second;
        float share;  // The second pixel's weight.
    };

    // The taps lie around (i + 0.5) * scale - 0.5, or both on the pixel at an edge.
    CUIMG_FN static Taps taps(const ResizedAxis& axis, int i) {
        constexpr u64 half = u64{1} << 63;
        const Position centre = axis.at(2U * i + 1);
        const int before = static_cast<int>(centre.whole) - (centre.fraction < half ? 1 : 0);
        const int last = axis.source - 1;
        const int first = clamp(before, 0, last);
        const float share = Position{0, centre.fraction - half}.fraction_as_float();
        return {first, lesser(first + 1, last), before >= 0 && before < last ? share : 0};
    }

    CUIMG_FN static int first_of(const Taps& taps) { return taps.first; }
    CUIMG_FN static int end_of(const Taps& taps) { return taps.second + 1; }

    // Linear interpolation, which goes along x first and then along y. For float images, b - a could
    // overflow, and an infinite pixel whose weight is 0 must not make the result NaN.
    template <class T>
    CUIMG_FN static float between(float a, float b, float share) {
        if constexpr (is_float<T>) {
            // A position that is exactly on a pixel may come out a rounding error to either side of it.
            constexpr float rounding_error = 0x1p-30F;
            if (share < rounding_error) return a;
            return share == 1 ? b : multiply_add(b, share, a * (1 - share));
        } else {
            return multiply_add(b - a, share, a);
        }
    }
};

template <class Float, int Channels>
CUIMG_FN void add_to(Pixel<double, Channels>& sums, const Pixel<Float, Channels>& part) {
    for (int c = 0; c < Channels; ++c) sums[c] += part[c];
}

struct Area {
    // The source is cut into *slabs* of this size. Each is summed in float, and those sums in double, so the
    // error does not grow with the area. They are wide, so that a warp's lanes seldom differ in how many they
    // need.
    static constexpr int slab_columns = 16;
    static constexpr int slab_rows = 4;
    static constexpr int taps_held = 8;

    struct Taps {
        int first;
        int count;
        float first_weight;
        float second_weight;  // Also of every later pixel but the last. It is 0 if there is no second.
        float last_weight;    // It is 0 unless there are three pixels or more.

        CUIMG_FN float weight(int i) const {
            if (i < 2) return i == 0 ? first_weight : second_weight;
            return i == count - 1 ? last_weight : second_weight;
        }
    };

    // Positions are counted in units of 1 / `target` source pixels, so every overlap is a whole number. From
    // 3 pixels to 2, a source pixel is 2 units long and an output pixel 3.
    CUIMG_FN static Taps taps(const ResizedAxis& axis, int i) {
        const s64 start = s64{i} * axis.source;
        const s64 end = start + axis.source;
        const s64 first = start / axis.target;
        const s64 last = (end - 1) / axis.target;
        const auto share = [&](s64 overlap) {
            return over_constant<float>(static_cast<int>(overlap), axis.source);
        };
        const int count = static_cast<int>(last - first + 1);
        const s64 second_start = lesser((first + 1) * axis.target, end);
        return {static_cast<int>(first), count, share(second_start - start),
                share(lesser<s64>(end - second_start, axis.target)),
                count > 2 ? share(end - last * axis.target) : 0};
    }

    CUIMG_FN static int first_of(const Taps& taps) { return taps.first; }
    CUIMG_FN static int end_of(const Taps& taps) { return taps.first + taps.count; }

    // `fetch_column(x, rows)` loads the pixels of one column in an array of rows, and returns a function that
    // gives the one in `rows[j]`.
    template <class T, int Channels, class Fetch>
    CUIMG_FN static Pixel<T, Channels> sample(const Taps& x, const Taps& y, const Fetch& fetch_column) {
#ifndef __CUDA_ARCH__
        // The GPU has these special cases for whole quads: see small_areas().
        if (x.count <= slab_columns) {
            if (y.count <= 2) return narrowed<T>(sum_of_slab<T, Channels, 2>(x, y, 0, 0, fetch_column));
            if (y.count == 3) return narrowed<T>(sum_of_slab<T, Channels, 3>(x, y, 0, 0, fetch_column));
        }
#endif
        Pixel<double, Channels> sums{};
        CUIMG_KEEP_ROLLED
        for (u32 top = 0; top < static_cast<u32>(y.count); top += slab_rows) {
            CUIMG_KEEP_ROLLED
            for (u32 left = 0; left < static_cast<u32>(x.count); left += slab_columns) {
                const auto slab = sum_of_slab<T, Channels, slab_rows>(x, y, static_cast<int>(left),
                                                                      static_cast<int>(top), fetch_column);
                if (x.count <= slab_columns && y.count <= slab_rows) return narrowed<T>(slab);
                add_to(sums, slab);
            }
        }
        return narrowed<T>(sums);
    }

    // A `fetch_column` for an image in memory.
    template <class Element>
    CUIMG_FN static auto columns_of(const InputRows& image) {
        return [&image](u32 x, const auto& rows) {
            return [&image, &rows, x](int j) {
                return reinterpret_cast<const Element*>(image.row(static_cast<u32>(rows[j])))[x];
            };
        };
    }

    template <class T, class Float, int Channels>
    CUIMG_FN static Pixel<T, Channels> narrowed(const Pixel<Float, Channels>& sums) {
        Pixel<T, Channels> result;
        for (int c = 0; c < Channels; ++c) result[c] = narrow<T>(static_cast<float>(sums[c]));
        return result;
    }

    // A slab's source rows. Those past the last repeat it, with no weight.
    template <int Rows>
    struct SlabRows {
        int at[Rows];
        float weights[Rows];

        // With fewer rows than slab_rows, it must be the area's only slab.
        CUIMG_FN SlabRows(const Taps& y, int top) {
            const float only_slab[]{y.first_weight, y.second_weight, y.last_weight};
            for (int j = 0; j < Rows; ++j) {
                at[j] = y.first + top + (j == 0 ? 0 : lesser(j, y.count - top - 1));
                if constexpr (Rows < slab_rows) {
                    weights[j] = only_slab[j];
                } else {
                    weights[j] = j < y.count - top ? y.weight(top + j) : 0;
                }
            }
        }

        // Adds one column of the slab to its sums. `in_row(j)` gives the column's pixel in row j.
        template <class T, int Channels, class InRow>
        CUIMG_FN void add_column(Pixel<float, Channels>& sums, float weight, const InRow& in_row) const {
            Pixel<float, Channels> column{};
            for (int j = 0; j < Rows; ++j) {
                const auto pixel = in_row(j);
                if (is_float<T> && weights[j] == 0) continue;  // 0 times infinity would be NaN.
                for (int c = 0; c < Channels; ++c)
                    column[c] = multiply_add(quickly_to_float(pixel[c]), weights[j], column[c]);
            }
            for (int c = 0; c < Channels; ++c) sums[c] = multiply_add(column[c], weight, sums[c]);
        }
    };

    template <class T, int Channels, int Rows, class Fetch>
    CUIMG_FN static Pixel<float, Channels> sum_of_slab(const Taps& x, const Taps& y, int left, int top,
                                                       const Fetch& fetch_column) {
        const SlabRows<Rows> rows(y, top);
        Pixel<float, Channels> sums{};
        CUIMG_KEEP_ROLLED
        for (int i = left; i < left + lesser(x.count - left, int{slab_columns}); ++i)
            rows.template add_column<T>(sums, x.weight(i), fetch_column(x.first + i, rows.at));
        return sums;
    }
};

// The settings of a resize, whatever its method.
struct ResizedAxes {
    ResizedAxis x;
    ResizedAxis y;
};

template <class AnyMethod>
struct Resizing : ResizedAxes {
    using Method = AnyMethod;
    static constexpr int taps_held = Method::taps_held;
};

template <class Method>
using Resizes =
    Gatherings<Resizing<Method>, Conditional<is_same<Method, Nearest>, BitPatterns, BlendedTypes>>;

}  // namespace cuimg::kernels
