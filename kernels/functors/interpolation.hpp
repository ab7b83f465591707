// The ways to resize. Each has `taps(axis, i)`, which is what output column or row i takes from the source,
// and `sample(x, y, fetch)`, where `fetch(x, y)` gives a source pixel. A GPU thread has `rows_at_once` of
// those in flight.
#pragma once

#include "kernels/core/pixel.hpp"

namespace cuimg::kernels {

// Widens without the GPU's conversion unit, which has a quarter of the speed. An unsigned sample goes
// straight into the significand of 2^23.
template <class T>
CUIMG_FN float quickly_to_float(T x) {
    if constexpr (is_unsigned<T>) {
        return bit_cast<float>(bit_cast<u32>(0x1p23F) | x) - 0x1p23F;
    } else {
        return widen<float>(x);
    }
}

struct ResizedAxis {
    int source;
    int target;
    double scale;

    // OpenCV divides twice, and the last bit decides which pixel is nearest.
    CUIMG_FN static ResizedAxis of(int source, int target) {
        return {source, target, 1.0 / (static_cast<double>(target) / source)};
    }
};

struct Nearest {
    static constexpr int rows_at_once = 4;
    using Taps = int;

    CUIMG_FN static Taps taps(const ResizedAxis& axis, int i) {
        return lesser(static_cast<int>(i * axis.scale), axis.source - 1);
    }

    template <class T, int Channels, class Fetch>
    CUIMG_FN static Pixel<T, Channels> sample(Taps x, Taps y, const Fetch& fetch) {
        return fetch(x, y);
    }
};

struct Bilinear {
    static constexpr int rows_at_once = 4;
    struct Taps {
        int first;
        int second;
        float share;  // The second's.
    };

    // In double, as a float has too few bits left for the fraction in a large image.
    CUIMG_FN static Taps taps(const ResizedAxis& axis, int i) {
        const auto position = clamp<double>((i + 0.5) * axis.scale - 0.5, 0, axis.source - 1);
        const auto first = static_cast<int>(position);
        return {first, lesser(first + 1, axis.source - 1), static_cast<float>(position - first)};
    }

    template <class T, int Channels, class Fetch>
    CUIMG_FN static Pixel<T, Channels> sample(const Taps& x, const Taps& y, const Fetch& fetch) {
        const Pixel<T, Channels> corners[]{fetch(x.first, y.first), fetch(x.second, y.first),
                                           fetch(x.first, y.second), fetch(x.second, y.second)};
        Pixel<T, Channels> result;
        for (int c = 0; c < Channels; ++c) {
            const auto along_x = [&](int left) {
                return between<T>(quickly_to_float(corners[left][c]), quickly_to_float(corners[left + 1][c]),
                                  x.share);
            };
            result[c] = narrow<T>(between<T>(along_x(0), along_x(2), y.share));
        }
        return result;
    }

    // The difference of two floats could overflow, and an infinity without a share must not spread.
    template <class T>
    CUIMG_FN static float between(float a, float b, float share) {
        if constexpr (is_float<T>) {
            return share == 0 ? a : multiply_add(b, share, a * (1 - share));
        } else {
            return multiply_add(b - a, share, a);
        }
    }
};

// In units of which a source pixel has `target` and an output pixel `source`, every overlap is a whole
// number.
struct Area {
    static constexpr int rows_at_once = 1;
    static constexpr int source_rows_at_once = 4;
    struct Taps {
        int first;
        int last;
        int first_weight;
        int last_weight;
        int whole_weight;
        int total;

        CUIMG_FN int weight(int i) const {
            if (i == first) return first_weight;
            return i == last ? last_weight : whole_weight;
        }
    };

    CUIMG_FN static Taps taps(const ResizedAxis& axis, int i) {
        const s64 start = s64{i} * axis.source;
        const s64 end = start + axis.source;
        const s64 first = start / axis.target;
        const s64 last = (end - 1) / axis.target;
        return {static_cast<int>(first),
                static_cast<int>(last),
                static_cast<int>(lesser((first + 1) * axis.target, end) - start),
                static_cast<int>(end - last * axis.target),
                axis.target,
                axis.source};
    }

    template <class T, int Channels, class Fetch>
    CUIMG_FN static Pixel<T, Channels> sample(const Taps& x, const Taps& y, const Fetch& fetch) {
        using Sum = Conditional<is_float<T>, double, s64>;
        Sum sums[Channels] = {};
        for (u32 top = y.first; top <= static_cast<u32>(y.last); top += source_rows_at_once) {
            const int rows = y.last - static_cast<int>(top) + 1;
            CUIMG_KEEP_ROLLED
            for (int column = x.first; column <= x.last; ++column) {
                Pixel<T, Channels> pixels[source_rows_at_once] = {};
                for (int i = 0; i < source_rows_at_once; ++i) {
                    if (i < rows) pixels[i] = fetch(column, top + i);
                }
                for (int c = 0; c < Channels; ++c) {
                    Sum column_sum = 0;
                    for (int i = 0; i < source_rows_at_once; ++i)
                        column_sum += static_cast<Sum>(y.weight(static_cast<int>(top + i))) * pixels[i][c];
                    sums[c] += column_sum * x.weight(column);
                }
            }
        }
        const double total = static_cast<double>(x.total) * y.total;
        Pixel<T, Channels> result;
        for (int c = 0; c < Channels; ++c) result[c] = narrow<T>(static_cast<double>(sums[c]) / total);
        return result;
    }
};

}  // namespace cuimg::kernels
