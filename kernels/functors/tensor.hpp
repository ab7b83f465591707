// The sampler for a batch. See resize.hpp.
#pragma once

#include "kernels/functors/gray.hpp"
#include "kernels/functors/resize.hpp"
#include "kernels/functors/yuv.hpp"

namespace cuimg::kernels {

inline constexpr int items_per_launch = 64;

// So small that a launch's items fit in the 4 KB of parameters that any GPU takes.
struct TensorItem {
    InputRows pixels;  // From the crop's corner.
    InputRows chroma;  // No data unless it is NV12.
    int width;
    int height;
    u16 left;  // These four are its place in the tensor.
    u16 top;
    u16 content_width;
    u16 content_height;
    u8 pixel_bytes;
    Pixel<u8, 3> offsets;  // Of red, green and blue in a pixel.
    u8 encoding;
    u8 odd_x;  // Whether the crop starts halfway through a chroma pixel.
    u8 odd_y;
};

// All in the order red, green, blue, or for a gray tensor, in the first.
struct TensorOutput {
    u8* data;
    u64 item_samples;
    u64 row_samples;
    Pixel<u64, 3> channel_starts;
    int pixel_samples;
    int sample_bytes;
    int channels;
    Pixel<float, 3> padding;
    Pixel<float, 3> multipliers;
    Pixel<float, 3> offsets;

    CUIMG_FN void store(u64 pixel, int channel, float byte) const {
        const float value = multiply_add(byte, multipliers[channel], offsets[channel]);
        if (sample_bytes == size_of<f32>) {
            reinterpret_cast<f32*>(data)[pixel + channel_starts[channel]] = value;
        } else {
            reinterpret_cast<f16*>(data)[pixel + channel_starts[channel]] = to_half(value);
        }
    }
};

struct TensorBatch {
    TensorOutput output;
    FromYuv encodings[4];
    TensorItem items[items_per_launch];
};
static_assert(sizeof(TensorBatch) <= 4000);

template <class Method>
struct TensorPlane {
    struct Place : Located<Method> {
        bool is_padding;
    };

    const TensorOutput& output;
    u64 first_sample;
    TensorItem item;
    FromYuv yuv;
    ResizedAxis x_axis;
    ResizedAxis y_axis;

    CUIMG_FN Place column(int x) const { return place(x_axis, x, item.left); }
    CUIMG_FN Place row(int y) const { return place(y_axis, y, item.top); }

    CUIMG_FN void write(const Place& x, const Place& y) const {
        Pixel<float, 3> bytes = output.padding;
        if (!x.is_padding && !y.is_padding) {
            const Pixel<u8, 3> color = resized(x, y);
            for (int c = 0; c < 3; ++c) bytes[c] = color[c];
            if (output.channels == 1) bytes[0] = FixedPointGray<Pixel<u8, 3>>{bt601_fixed_point()}(color)[0];
        }
        const u64 pixel = first_sample + y.at * output.row_samples + x.at * output.pixel_samples;
        output.store(pixel, 0, bytes[0]);
        if (output.channels == 1) return;
        output.store(pixel, 1, bytes[1]);
        output.store(pixel, 2, bytes[2]);
    }

    CUIMG_FN static Place place(const ResizedAxis& axis, int at, int padding) {
        const int inside = clamp(at - padding, 0, axis.target - 1);
        return {{at, Method::taps(axis, inside)}, inside != at - padding};
    }

    CUIMG_FN Pixel<u8, 3> resized(const Place& x, const Place& y) const {
        const auto sample = [&](const auto& fetch) {
            return Method::template sample<u8, 3>(x.taps, y.taps, fetch);
        };
        if (item.chroma.data != nullptr)
            return sample([&](u32 from_x, u32 from_y) { return from_nv12(from_x, from_y); });
        return sample([&](u32 from_x, u32 from_y) {
            const u8* pixel = item.pixels.row(from_y) + u64{from_x} * item.pixel_bytes;
            return Pixel<u8, 3>{pixel[item.offsets[0]], pixel[item.offsets[1]], pixel[item.offsets[2]]};
        });
    }

    CUIMG_FN Pixel<u8, 3> from_nv12(u32 x, u32 y) const {
        const u8* chroma = item.chroma.row((y + item.odd_y) / 2) + ((x + item.odd_x) & ~1U);
        const auto color = yuv.color<3>(item.pixels.row(y)[x], yuv.tint(chroma[0], chroma[1]));
        return {narrow<u8>(color[0].value), narrow<u8>(color[1].value), narrow<u8>(color[2].value)};
    }
};

template <class Method>
struct ToTensor : TensorBatch {
    CUIMG_FN TensorPlane<Method> plane(int index) const {
        const TensorItem item = items[index];
        return {output,
                index * output.item_samples,
                item,
                encodings[item.encoding],
                ResizedAxis::of(item.width, item.content_width),
                ResizedAxis::of(item.height, item.content_height)};
    }
};

// In the order of Interpolation.
using TensorSamplers = ForEach<ToTensor, TypeList<Nearest, Bilinear, Area>>;

}  // namespace cuimg::kernels
