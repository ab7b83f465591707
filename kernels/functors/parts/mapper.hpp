// One output pixel of a warp or a remap.
#pragma once

#include "kernels/functors/parts/map_methods.hpp"

namespace cuimg::kernels {

// With `Channels` of 0, their number is a run-time value.
template <class AnyMethod, class T, int Channels>
struct Mapper {
    using Method = AnyMethod;
    using Sample = T;
    using Element = Conditional<Channels == 0, T, Pixel<T, greater(Channels, 1)>>;
    static constexpr int channels = Channels;
    static constexpr int taps = Method::taps;
    static constexpr u32 fraction_mask = (1 << position_bits) - 1;

    // The first tap's position, for an offset that InnerOffsets has.
    struct Position {
        int x;
        int y;

        CUIMG_FN explicit Position(SourceOffset offset)
            : x(round_to_integer<s32>(offset.x) + Method::shift),
              y(round_to_integer<s32>(offset.y) + Method::shift) {}

        CUIMG_FN int column() const { return x >> position_bits; }
        CUIMG_FN int row() const { return y >> position_bits; }
        CUIMG_FN auto weights() const {
            return Method::template weights<T>(x & fraction_mask, y & fraction_mask);
        }
    };

    CUIMG_FN static int channels_of(const MappedImage& image) {
        return Channels == 0 ? image.channels : Channels;
    }

    CUIMG_FN static int pixel_bytes_of(const MappedImage& image) { return channels_of(image) * size_of<T>; }

    CUIMG_FN static void from_inside(const MappedImage& image, Anchor anchor, SourceOffset offset, T* pixel) {
        const Position position(offset);
        const auto weights = position.weights();
        const int step = channels_of(image);
        const u8* first =
            image.rows.row(anchor.y + position.row()) + s64{anchor.x + position.column()} * step * size_of<T>;
        CUIMG_UNROLL
        for (int c = 0; c < step; ++c) {
            pixel[c] = Method::template sample<T>(weights, [&](int i, int j) {
                return reinterpret_cast<const T*>(first + j * image.rows.pitch)[i * step + c];
            });
        }
    }

    CUIMG_FN static void from_anywhere(const MappedImage& image, SourcePosition position, T* pixel) {
        const auto [anchor, offset] = position;
        const int step = channels_of(image);
        const Taps x(offset.x, anchor.x, image.width, image.rule);
        const Taps y(offset.y, anchor.y, image.height, image.rule);
        const auto weights = Method::template weights<T>(x.fraction, y.fraction);
        CUIMG_UNROLL
        for (int c = 0; c < step; ++c) {
            const T border = image.border<T>(c);
            const auto at = [&](int i, int j) {
                if (x.indices[i] == outside || y.indices[j] == outside) return border;
                return reinterpret_cast<const T*>(image.rows.row(y.indices[j]))[s64{x.indices[i]} * step + c];
            };
            pixel[c] = x.any_inside && y.any_inside ? Method::template sample<T>(weights, at) : border;
        }
    }

private:
    // Along one axis.
    struct Taps {
        int indices[taps];
        u32 fraction;
        bool any_inside = false;

        CUIMG_FN Taps(float offset, int anchor, int length, BorderRule rule) {
            constexpr float far = 0x1p50F;
            const auto units =
                static_cast<s64>(is_nan(offset) ? 0 : rintf(clamp(offset, -far, far))) + Method::shift;
            fraction = static_cast<u32>(units) & fraction_mask;
            for (int i = 0; i < taps; ++i) {
                indices[i] = is_nan(offset)
                                 ? outside
                                 : far_border_index(anchor + (units >> position_bits) + i, length, rule);
                any_inside = any_inside || indices[i] != outside;
            }
        }
    };
};

// Bytes have a kernel for each number of channels.
template <class Method>
using ByteMappers =
    TypeList<Mapper<Method, u8, 1>, Mapper<Method, u8, 2>, Mapper<Method, u8, 3>, Mapper<Method, u8, 4>>;
template <class Method>
using BlendingMappers = Join<ByteMappers<Method>, TypeList<Mapper<Method, u16, 0>, Mapper<Method, s16, 0>,
                                                           Mapper<Method, f16, 0>, Mapper<Method, f32, 0>>>;
using NearestMappers =
    Join<ByteMappers<NearestTaps>, TypeList<Mapper<NearestTaps, u16, 0>, Mapper<NearestTaps, s32, 0>>>;

}  // namespace cuimg::kernels
