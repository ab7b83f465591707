// A tensor as the gather engine's sink.
#pragma once

#include "kernels/engines/gather/patch.cuh"
#include "kernels/functors/parts/tensor_output.hpp"

namespace cuimg::kernels {

// TensorOutput::colors_of() for a tensor of colours, in fewer instructions.
template <class Element>
CUIMG_DEVICE Pixel<float, 3> colors_of(const PixelWords<Element>& pixel, bool blue_first) {
    const auto channel = [&](int c) {
        return unpack<As<float, SampleOf<Element>>>(pixel, channels_of<Element> == 1 ? 0 : c).value;
    };
    return {blue_first ? channel(2) : channel(0), channel(1), blue_first ? channel(0) : channel(2)};
}

// `image` is one item of the tensor, and `any_quad` its content at moved(placing, target.places()).
template <class AnyQuad>
CUIMG_DEVICE void store_in_tensor(const TensorOutput& tensor, const PaddingMove& placing, bool blue_first,
                                  const OutputRows& image, const QuadTarget& target,
                                  const AnyQuad& any_quad) {
    using Element = typename AnyQuad::Element;
    const Quad<Element> quad = any_quad.apart();
    const Scattered at = target.places();
    Pixel<float, 3> colors[quad_pixels];
    const auto find_colors = [&](bool to_gray) CUIMG_ALWAYS_INLINE {
        CUIMG_UNROLL
        for (int i = 0; i < quad_pixels; ++i)
            colors[i] = to_gray ? tensor.colors_of(samples_of<Element>(quad.pixels[i]), blue_first)
                                : colors_of<Element>(quad.pixels[i], blue_first);
    };
    tensor.colors == 1 ? find_colors(true) : find_colors(false);
    if (at.may_be_border) {
        CUIMG_UNROLL
        for (int i = 0; i < quad_pixels; ++i) {
            if (placing.is_constant(at.places[i])) colors[i] = tensor.padding;
        }
    }
    tensor.with_sample([&](auto sample) CUIMG_ALWAYS_INLINE {
        CUIMG_UNROLL
        for (int color = 0; color < 3; ++color) {
            if (color >= tensor.colors) break;
            u8* address = tensor.address(image, color, target.first());
            CUIMG_UNROLL
            for (int i = 0; i < quad_pixels; ++i, address += image.pitch) {
                if (target.wants(i))
                    store(address, tensor.normalised<decltype(sample)>(color, colors[i][color]));
            }
        }
    });
}

}  // namespace cuimg::kernels
