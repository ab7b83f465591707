// YUV planes as the gather engine's source, and as its sink.
#pragma once

#include "kernels/engines/gather/store.cuh"
#include "kernels/engines/pointwise/step.cuh"
#include "kernels/functors/parts/yuv.hpp"

namespace cuimg::kernels {

// `Decoder` is one of kernels/functors/yuv.hpp, and `planes` are its inputs.
template <class Decoder, class... Planes>
CUIMG_DEVICE auto decode_quad(const Decoder& decoder, const Scattered& at, const Planes&... planes) {
    using Color = typename Decoder::Result;
    const YuvSamples samples = Decoder::samples_in(planes...);
    return quad_of<Color, true>([&](int i) {
        return rounded_words(decoder.template pixel_at<SampleOf<typename Decoder::First>, Color>(
            samples, at.places[i].x, at.places[i].y));
    });
}

// The two pixels of a chroma plane that serve a quad, in a packet for four.
template <class Element, RowAccess Access>
CUIMG_DEVICE auto chroma_packet(const InputRows& plane, PixelPlace first) {
    constexpr int bytes = plane_bytes<Element>;
    const auto two = load_from_row<2 * bytes, Access>(address_of(plane, {first.x >> 1, first.y >> 1}, bytes));
    return part_of<bytes>(joined(two, two), 0);
}

// A step takes whole words of each plane. So this is one for two quads, and the compiler drops the second.
template <class Decoder, RowAccess Access, class First, class... Chromas, int... Indices, class... Planes>
CUIMG_DEVICE auto decode_in_a_row(const Decoder& decoder, const InARow<Access>& at,
                                  TypeList<First, Input<Chromas, Indices>...> /*inputs*/,
                                  const InputRows& first_plane, const Planes&... chroma) {
    using Color = typename Decoder::Result;
    const auto luma = load_quad<typename Decoder::First>(first_plane, at).words;
    const auto both = run_step<quad_pixels>(decoder, AlphaRule::process, joined(luma, luma),
                                            chroma_packet<Chromas, Access>(chroma, at.places[0])...);
    return PackedQuad<Color>{part_of<size_of<Color>>(both, 0)};
}

template <class Decoder, RowAccess Access, class... Planes>
CUIMG_DEVICE auto decode_quad(const Decoder& decoder, const InARow<Access>& at, const Planes&... planes) {
    return decode_in_a_row(decoder, at, typename Signature<Decoder>::Inputs{}, planes...);
}

// Encodes a quad as 4:2:0. Two neighbouring lanes have two blocks of 2x2 pixels: the even lane writes the
// chroma of the upper one, and the odd lane that of the lower. All the warp's lanes must call it.
template <class Encoder, class AnyQuad>
CUIMG_DEVICE void encode_quad(const Encoder& yuv, const QuadTarget& target, const AnyQuad& any_quad,
                              const OutputRows* planes) {
    const auto quad = any_quad.apart();
    Pixel<float, 3> colors[quad_pixels];
    Byte luma[quad_pixels];
    CUIMG_UNROLL
    for (int i = 0; i < quad_pixels; ++i) {
        CUIMG_UNROLL
        for (int c = 0; c < 3; ++c) colors[i][c] = unpack<Byte>(quad.pixels[i], c);
        luma[i] = yuv.y(colors[i]);
    }
    store_quad(planes[0], target, PackedQuad<Pixel<u8, 1>>{pack(luma)});

    const bool is_odd = lane_index() % 2 != 0;
    Pixel<float, 3> sum;
    CUIMG_UNROLL
    for (int c = 0; c < 3; ++c) {
        const float upper = colors[0][c] + colors[1][c];
        const float lower = colors[2][c] + colors[3][c];
        sum[c] = (is_odd ? lower : upper) + __shfl_xor_sync(~0U, is_odd ? upper : lower, 1);
    }
    const int row = target.row + (is_odd ? 2 : 0);
    if (!target.lane.wanted.has({target.lane.column & -2, row})) return;
    const PixelPlace place{target.first().x >> 1, (target.lane.corner.y + row) >> 1};
    const u32 pair[]{narrow<u8>(yuv.u(sum)), narrow<u8>(yuv.v(sum))};
    if constexpr (Storage<typename Encoder::Chroma>::planes == 2) {
        *address_of(planes[1], place, 1) = static_cast<u8>(pair[0]);
        *address_of(planes[2], place, 1) = static_cast<u8>(pair[1]);
    } else if (u8* const address = address_of(planes[1], place, 2); planes[1].aligned_to(2)) {
        store(address, static_cast<u16>(pixel_word(pair)));
    } else {
        address[0] = static_cast<u8>(pair[0]);
        address[1] = static_cast<u8>(pair[1]);
    }
}

// Applies a step that takes pixels in pairs, such as the one that makes YUYV, to a quad of the output. An
// even lane and the next have a pair in each row. All the warp's lanes must call it.
template <class Result, class Functor, class AnyQuad>
CUIMG_DEVICE Quad<Result> run_on_pairs(const Functor& functor, const AnyQuad& any_quad) {
    using Element = typename AnyQuad::Element;
    const Quad<Element> own = any_quad.apart();
    const bool is_odd = lane_index() % 2 != 0;
    Quad<Result> results;
    CUIMG_UNROLL
    for (int i = 0; i < quad_pixels; i += 2) {
        Quad<Element> pairs;
        CUIMG_UNROLL
        for (int row = 0; row < 2; ++row) {
            const auto other = from_lane(own.pixels[i + row], lane_index() ^ 1);
            pairs.pixels[2 * row] = is_odd ? other : own.pixels[i + row];
            pairs.pixels[2 * row + 1] = is_odd ? own.pixels[i + row] : other;
        }
        const auto made =
            PackedQuad<Result>{run_step<2>(functor, AlphaRule::process, pairs.packet())}.apart();
        CUIMG_UNROLL
        for (int row = 0; row < 2; ++row)
            results.pixels[i + row] = is_odd ? made.pixels[2 * row + 1] : made.pixels[2 * row];
    }
    return results;
}

}  // namespace cuimg::kernels
