// The sampler for a batch of bytes whose crops lie inside their images. See parts/resize_sampler.hpp.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/engines/sampling/layout.hpp"
#include "kernels/functors/parts/bt601.hpp"
#include "kernels/functors/parts/interpolation.hpp"
#include "kernels/functors/parts/tensor_output.hpp"

namespace cuimg::kernels {

inline constexpr int items_per_launch = 64;

// One image of a batch. Its fields are packed so that a launch's items fit in the 4 KB of parameters that any
// GPU takes.
struct TensorItem {
    static constexpr int pitch_bits = 41;  // An image spans at most 2^40 bytes.

    const u8* pixels;  // From the crop's top left corner on.
    const u8* chroma;  // Null unless the item is NV12.
    double x_scale;    // See resize_scale().
    double y_scale;
    int width;
    int height;

    u64 pitch : pitch_bits;
    u64 content_width : 16;  // The resized item's.
    u64 pixel_bytes : 3;
    u64 blue_first : 1;

    u64 chroma_pitch : pitch_bits;
    u64 content_height : 16;
    u64 encoding : 3;
    u64 odd_x : 1;  // Whether the crop starts halfway through a chroma pixel.
    u64 odd_y : 1;
};

struct TensorBatch {
    TensorOutput output;
    FromYuv encodings[yuv_encodings];
    TensorItem items[items_per_launch];
};
static_assert(sizeof(TensorBatch) <= 4000);

// Resamples one item to colours. That is the same work for every format of the tensor.
template <class Method>
struct ItemReader {
    struct alignas(16) Place {
        u64 offset;  // In the output.
        typename Method::Taps taps;
        bool is_padding;
    };

    const TensorOutput& output;
    u64 item_offset;
    InputRows pixels;
    InputRows chroma;
    u32 pixel_bytes;
    bool blue_first;
    u32 odd_x;
    u32 odd_y;
    FromYuv yuv;
    ResizedAxis x_axis;
    ResizedAxis y_axis;

    CUIMG_FN int left() const { return content_start(x_axis.target, output.width, output.placing); }
    CUIMG_FN int top() const { return content_start(y_axis.target, output.height, output.placing); }

    CUIMG_FN Place column(int x) const {
        return place(item_offset + u64{output.pixel_bytes} * x, x_axis, x - left());
    }
    CUIMG_FN Place row(int y) const { return place(output.row_bytes * y, y_axis, y - top()); }

    template <class Use>
    CUIMG_FN void with_reader(int y, int rows, const Use& use) const {
        using Color = Pixel<u8, 3>;
        if (y + rows <= top() || y >= top() + y_axis.target) {
            use([](const Place& /*x*/, const Place& /*y*/) { return Color{}; });
        } else if (chroma.data != nullptr) {
            use([&](const Place& x, const Place& row) {
                return sample<3>(x, row, [&](u32 i, u32 j) { return from_nv12(i, j); });
            });
        } else if (pixel_bytes == 1) {
            use([&](const Place& x, const Place& row) {
                const u8 gray = sample<1>(x, row, [&](u32 i, u32 j) { return interleaved<1>(i, j); })[0];
                return Color{gray, gray, gray};
            });
        } else {
            use([&](const Place& x, const Place& row) {
                const Color color = sample<3>(x, row, [&](u32 i, u32 j) { return interleaved<3>(i, j); });
                return blue_first ? Color{color[2], color[1], color[0]} : color;
            });
        }
    }

    CUIMG_FN static Place place(u64 offset, const ResizedAxis& axis, int in_content) {
        const int inside = clamp(in_content, 0, axis.target - 1);
        return {offset, Method::taps(axis, inside), inside != in_content};
    }

    template <int Channels, class Fetch>
    CUIMG_FN static Pixel<u8, Channels> sample(const Place& x, const Place& y, const Fetch& fetch) {
        // Padding has the taps of the nearest content. An area's may be thousands.
        if (is_same<Method, Area> && (x.is_padding || y.is_padding)) return {};
        return Method::template sample<u8, Channels>(x.taps, y.taps, fetch);
    }

    template <int Channels>
    CUIMG_FN Pixel<u8, Channels> interleaved(u32 x, u32 y) const {
        return *reinterpret_cast<const Pixel<u8, Channels>*>(pixels.row(y) + u64{x} * pixel_bytes);
    }

    CUIMG_FN Pixel<u8, 3> from_nv12(u32 x, u32 y) const {
        return decoded(yuv, pixels.row(y)[x], chroma.row((y + odd_y) / 2) + ((x + odd_x) & ~1U));
    }
};

template <class Method, class Out, int OutChannels>
struct TensorPlane : ItemReader<Method> {
    using Place = typename ItemReader<Method>::Place;

    CUIMG_FN void write(const Place& x, const Place& y, const Pixel<u8, 3>& color) const {
        for (int c = 0; c < OutChannels; ++c) {
            const u8 byte = OutChannels == 1
                                ? FixedPointGray<Pixel<u8, 3>>{bt601_fixed_point()}(color)[0].value
                                : color[c];
            const float value =
                x.is_padding || y.is_padding ? this->output.padding[c] : quickly_to_float(byte);
            this->output.template store<Out>(c, x.offset + y.offset, value);
        }
    }
};

template <class Method, class Out, int Channels>
struct ToTensor : TensorBatch {
    using Element = Pixel<Out, Channels>;
    static constexpr bool keeps_format = false;
    static constexpr int rows_at_once = Method::rows_at_once;
    CUIMG_FN TensorPlane<Method, Out, Channels> plane(int index) const {
        const TensorItem item = items[index];
        return {{output,
                 index * output.item_bytes,
                 {item.pixels, item.pitch},
                 {item.chroma, item.chroma_pitch},
                 static_cast<u32>(item.pixel_bytes),
                 item.blue_first != 0,
                 static_cast<u32>(item.odd_x),
                 static_cast<u32>(item.odd_y),
                 encodings[item.encoding],
                 ResizedAxis::of(item.width, static_cast<int>(item.content_width), item.x_scale),
                 ResizedAxis::of(item.height, static_cast<int>(item.content_height), item.y_scale)}};
    }
};

template <class Method>
using TensorSamplers = TypeList<ToTensor<Method, u8, 1>, ToTensor<Method, u8, 3>, ToTensor<Method, f16, 1>,
                                ToTensor<Method, f16, 3>, ToTensor<Method, f32, 1>, ToTensor<Method, f32, 3>>;

CUIMG_COMPILE_AHEAD(SamplingEngine, TensorSamplers<Nearest>);
CUIMG_COMPILE_AHEAD(SamplingEngine, TensorSamplers<Bilinear>);
CUIMG_COMPILE_AHEAD(SamplingEngine, TensorSamplers<Area>);

}  // namespace cuimg::kernels
