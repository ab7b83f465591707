// An image as the gather engine's sink, and one of that size which the steps before the sink read.
#pragma once

#include "kernels/engines/gather/patch.cuh"

namespace cuimg::kernels {

// Each lane has four bytes of a column. Of every four lanes, lane i gets their four bytes of row i.
CUIMG_DEVICE u32 columns_to_rows(u32 bytes) {
    bytes = __byte_perm(bytes, __shfl_xor_sync(~0U, bytes, 1), (lane_index() & 1) != 0 ? 0x3715 : 0x6240);
    return __byte_perm(bytes, __shfl_xor_sync(~0U, bytes, 2), (lane_index() & 2) != 0 ? 0x3276 : 0x5410);
}

// All the warp's lanes must call it.
template <class Element>
CUIMG_DEVICE Quad<Element> load_quad(const InputRows& image, const QuadTarget& target) {
    if constexpr (size_of<Element> == 3) {
        if (target.lane.is_whole && image.aligned_to(word_bytes)) {
            // A lane loads the word in which its pixel ends, and the lane before has the pixel's other bytes.
            const int of_four = lane_index() % 4;
            const InputRows words{image.data + (of_four < 3 ? of_four : -1), image.pitch};
            const u8* const first = address_of(words, target.first(), sizeof(Element));
            return quad_of<Element, true>([&](int i) {
                const u32 word = load<u32>(first + i * image.pitch);
                return Words<1>{__funnelshift_l(__shfl_up_sync(~0U, word, 1), word, 8 * of_four)};
            });
        }
    }
    return load_quad<Element>(image, target.places());
}

// All the warp's lanes must call it.
template <class AnyQuad>
CUIMG_DEVICE void store_quad(const OutputRows& image, const QuadTarget& target, const AnyQuad& any_quad) {
    using Element = typename AnyQuad::Element;
    using Sample = Bits<SampleOf<Element>>;
    constexpr int bytes = size_of<Element>;
    const Quad<Element> quad = any_quad.apart();
    const int of_four = lane_index() % 4;
    const auto first_from = [&](s64 offset) {
        return address_of(OutputRows{image.data + offset, image.pitch}, target.first(), bytes);
    };
    if constexpr (bytes == 1) {
        if (target.lane.is_whole && image.aligned_to(word_bytes))
            return store(first_from(of_four * (image.pitch - 1)), columns_to_rows(any_quad.packet()[0]));
    } else if constexpr (bytes == 3) {
        if (target.lane.is_whole && image.aligned_to(word_bytes)) {
            u8* word = first_from(of_four);
            CUIMG_UNROLL
            for (int i = 0; i < quad_pixels; ++i, word += image.pitch) {
                const u32 joined = word_of_three_byte_pixels(quad.pixels[i][0]);
                if (of_four < 3) store(word, joined);
            }
            return;
        }
    }
    const auto for_each_wanted = [&](const auto& put) CUIMG_ALWAYS_INLINE {
        u8* pixel = first_from(0);
        CUIMG_UNROLL
        for (int i = 0; i < quad_pixels; ++i, pixel += image.pitch) {
            if (target.wants(i)) put(pixel, quad.pixels[i]);
        }
    };
    if (has_whole_pixels<Element>(image))
        return for_each_wanted(
            [](u8* to, const PixelWords<Element>& pixel) { store_unit<bytes>(to, pixel); });
    for_each_wanted([](u8* to, const PixelWords<Element>& pixel) {
        CUIMG_UNROLL
        for (int c = 0; c < channels_of<Element>; ++c) {
            constexpr int per_word = samples_per_word<Sample>;
            store(to + c * sizeof(Sample),
                  static_cast<Sample>(pixel[c / per_word] >> c % per_word * 8 * sizeof(Sample)));
        }
    });
}

}  // namespace cuimg::kernels
