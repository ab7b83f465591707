// The interpolations of warps and remaps. A method reads `taps` x `taps` pixels. `weights<T>(x, y)` takes
// the fractions of a position, of position_bits each, and `sample<T>(weights, at)` makes one sample, where
// `at(i, j)` is a tap's.
//
// Bytes are interpolated in integers, so that the GPU can use its dot products: see
// kernels/engines/gather/blend.cuh.
#pragma once

#include "kernels/engines/gather/positions.hpp"
#include "kernels/functors/parts/interpolation.hpp"

namespace cuimg::kernels {

struct NearestTaps {
    static constexpr int taps = 1;
    static constexpr int shift =
        1 << (position_bits - 1);  // Added to a position, it gives that of the first tap.

    struct NoWeights {};
    template <class T>
    CUIMG_FN static NoWeights weights(u32 /*x*/, u32 /*y*/) {
        return {};
    }

    template <class T, class At>
    CUIMG_FN static T sample(NoWeights /*weights*/, const At& at) {
        return at(0, 0);
    }
};

CUIMG_FN float share_of_pixel(u32 fraction) {
    return quickly_to_float(static_cast<u16>(fraction)) * (1 / units_per_pixel);
}

struct BilinearTaps {
    static constexpr int taps = 2;
    static constexpr int shift = 0;

    // Each has a column's upper weight in its low half, and its lower one in the high half. All four add up
    // to 65535.
    struct ByteWeights {
        u32 columns[2];
    };

    template <class T>
    CUIMG_FN static auto weights(u32 x, u32 y) {
        if constexpr (is_same<T, u8>) {
            // Rounded up, so that the top left weight cannot be negative. 65535 * n moves n from the low half
            // to the high.
            const u32 bottom_right = (x * y + 0xFFFF) >> 16;
            const u32 right = x + 0xFFFF * bottom_right;
            return ByteWeights{{0xFFFF + 0xFFFF * y - right, right}};
        } else {
            return Pixel<float, 2>{share_of_pixel(x), share_of_pixel(y)};
        }
    }

    template <class T, class At>
    CUIMG_FN static u8 sample(const ByteWeights& weights, const At& at) {
        u32 sum = 1 << 15;
        for (int i = 0; i < taps; ++i)
            sum += (weights.columns[i] & 0xFFFF) * at(i, 0) + (weights.columns[i] >> 16) * at(i, 1);
        return static_cast<u8>(sum >> 16);
    }

    template <class T, class At>
    CUIMG_FN static T sample(const Pixel<float, 2>& shares, const At& at) {
        const auto along_row = [&](int j) {
            return Bilinear::between<T>(quickly_to_float(at(0, j)), quickly_to_float(at(1, j)), shares[0]);
        };
        return narrow<T>(Bilinear::between<T>(along_row(0), along_row(1), shares[1]));
    }
};

// Keys' cubic with a = -0.75, as in OpenCV.
struct CubicTaps {
    static constexpr int taps = 4;
    static constexpr int shift = -(1 << position_bits);
    static constexpr int byte_weight_bits = 11;  // With more, a sum could overflow.

    template <class Weight>
    struct Weights {
        Pixel<Weight, taps> x;
        Pixel<Weight, taps> y;
    };

    template <class Weight>
    CUIMG_FN static Pixel<Weight, taps> along_axis(u32 fraction) {
        constexpr float one = is_same<Weight, int> ? 1 << byte_weight_bits : 1;
        const auto rounded = [](float weight) {
            if constexpr (is_same<Weight, int>) {
                return bit_cast<int>(weight + integers_only<float>) -
                       bit_cast<int>(float{integers_only<float>});
            } else {
                return weight;
            }
        };
        const float t = share_of_pixel(fraction);
        const float outer = -0.75F * one * t * (1 - t);
        const Weight first = rounded(outer * (1 - t));
        const Weight second = rounded(multiply_add(t * t, multiply_add(t, 1.25F * one, -2.25F * one), one));
        const Weight last = rounded(outer * t);
        return {first, second, static_cast<Weight>(one) - first - second - last, last};
    }

    template <class T>
    CUIMG_FN static auto weights(u32 x, u32 y) {
        using Weight = Conditional<is_same<T, u8>, int, float>;
        return Weights<Weight>{along_axis<Weight>(x), along_axis<Weight>(y)};
    }

    // `column(i)` is a column's sum, with the weights of y.
    template <class Column>
    CUIMG_FN static u8 byte_of_columns(const Weights<int>& weights, const Column& column) {
        int sum = 1 << (2 * byte_weight_bits - 1);
        for (int i = 0; i < taps; ++i) sum += weights.x[i] * column(i);
        return narrow<u8>(sum >> 2 * byte_weight_bits);
    }

    template <class T, class At>
    CUIMG_FN static u8 sample(const Weights<int>& weights, const At& at) {
        return byte_of_columns(weights, [&](int i) {
            int sum = 0;
            for (int j = 0; j < taps; ++j) sum += weights.y[j] * at(i, j);
            return sum;
        });
    }

    template <class T, class At>
    CUIMG_FN static T sample(const Weights<float>& weights, const At& at) {
        const auto weighted = [](const Pixel<float, taps>& of_axis, const auto& value) {
            float sum = 0;
            // On a pixel, an infinite neighbour whose weight is 0 must not make the result NaN.
            for (int i = 0; i < taps; ++i)
                sum = is_float<T> && of_axis[i] == 0 ? sum : multiply_add(of_axis[i], value(i), sum);
            return sum;
        };
        return narrow<T>(weighted(weights.y, [&](int j) {
            return weighted(weights.x, [&](int i) { return quickly_to_float(at(i, j)); });
        }));
    }
};

// The settings of a warp, whatever its method.
struct WarpMatrix {
    GivenOrStored<MapMatrix> matrix;
    Surround input;
};

template <class AnyMethod>
struct MatrixWarp : WarpMatrix {
    using Method = AnyMethod;
    static constexpr int taps_held = Method::taps * Method::taps;
};

// The settings of a remap. A pixel's x and y are each `step` floats after those of the pixel before.
struct WarpTable {
    InputRows x;
    InputRows y;
    int step;
    Surround input;

    CUIMG_FN bool has_aligned_pairs() const { return step == 2 && x.aligned_to(2 * sizeof(float)); }

    // `map` is x or y.
    CUIMG_FN const u8* entry(const InputRows& map, PixelPlace place) const {
        return map.row(static_cast<u32>(place.y)) +
               u64{static_cast<u32>(place.x)} * static_cast<u32>(step * size_of<float>);
    }

    // `in_pairs` needs has_aligned_pairs(), and takes one load.
    CUIMG_FN static SourceOffset offset_in(const u8* x_entry, const u8* y_entry, bool in_pairs) {
        struct alignas(8) Pair {
            float x;
            float y;
        };
        const auto value = [](const u8* entry) { return *reinterpret_cast<const float*>(entry); };
        const Pair pair =
            in_pairs ? *reinterpret_cast<const Pair*>(x_entry) : Pair{value(x_entry), value(y_entry)};
        return {pair.x * units_per_pixel, pair.y * units_per_pixel};
    }

    CUIMG_FN SourceOffset offset_at(PixelPlace place) const {
        return offset_in(entry(x, place), entry(y, place), false);
    }
};

template <class AnyMethod>
struct TableWarp : WarpTable {
    using Method = AnyMethod;
    static constexpr int taps_held = Method::taps * Method::taps;
};

// `Warp` is MatrixWarp or TableWarp.
template <template <class> class Warp, class Method>
using Warps = Gatherings<Warp<Method>, Conditional<Method::taps == 1, BitPatterns, BlendedTypes>>;

}  // namespace cuimg::kernels
