// The samplers for every batch that those of tensor.hpp do not take: items of u16 and f32, crops that cross
// an edge, and warped items. Each tap is checked against the image's edges.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/engines/sampling/layout.hpp"
#include "kernels/functors/parts/bt601.hpp"
#include "kernels/functors/parts/interpolation.hpp"
#include "kernels/functors/parts/tensor_output.hpp"

namespace cuimg::kernels {

inline constexpr int bordered_items_per_launch = 32;

struct ItemPixels {
    InputRows pixels;
    InputRows chroma;  // Null unless the item is NV12.
    int width;
    int height;
    u8 channels;
    bool blue_first;
    u8 encoding;
};

struct CroppedAxis {
    int start;  // The crop's, in the image.
    int length;
    int content_length;
    double scale;  // See resize_scale().
};

struct CroppedItem {
    ItemPixels image;
    CroppedAxis x;
    CroppedAxis y;
};

struct WarpedItem {
    static constexpr int fraction_bits = 32;

    ItemPixels image;
    s64 to_source[2][3];  // An affine matrix in fixed point.
};

// The two geometries. A `Part` is what a column or a row of the tensor adds to finding a pixel's taps.

template <class Method>
struct Cropping {
    using Item = CroppedItem;
    struct Part {
        typename Method::Taps taps;
        bool is_padding;
    };

    CUIMG_FN static Part column(const Item& item, const TensorOutput& output, int x) {
        return part(item.x, x - content_start(item.x.content_length, output.width, output.placing));
    }
    CUIMG_FN static Part row(const Item& item, const TensorOutput& output, int y) {
        return part(item.y, y - content_start(item.y.content_length, output.height, output.placing));
    }
    CUIMG_FN static Part part(const CroppedAxis& axis, int in_content) {
        const int inside = clamp(in_content, 0, axis.content_length - 1);
        return {Method::taps(ResizedAxis::of(axis.length, axis.content_length, axis.scale), inside),
                inside != in_content};
    }

    CUIMG_FN static bool is_padding(const Part& x, const Part& y) { return x.is_padding || y.is_padding; }

    template <class T, class Fetch>
    CUIMG_FN static Pixel<T, 3> sample(const Item& item, const Part& x, const Part& y, const Fetch& fetch) {
        return Method::template sample<T, 3>(
            x.taps, y.taps, [&](int i, int j) { return fetch(item.x.start + i, item.y.start + j); });
    }
};

template <class Method>
struct Warping {
    using Item = WarpedItem;
    struct Part {
        s64 x;
        s64 y;
    };

    CUIMG_FN static Part column(const Item& item, const TensorOutput& /*output*/, int x) {
        return {item.to_source[0][0] * x, item.to_source[1][0] * x};
    }
    CUIMG_FN static Part row(const Item& item, const TensorOutput& /*output*/, int y) {
        return {item.to_source[0][1] * y + item.to_source[0][2],
                item.to_source[1][1] * y + item.to_source[1][2]};
    }

    CUIMG_FN static bool is_padding(const Part& /*x*/, const Part& /*y*/) { return false; }

    template <class T, class Fetch>
    CUIMG_FN static Pixel<T, 3> sample(const Item& /*item*/, const Part& column, const Part& row,
                                       const Fetch& fetch) {
        return Method::template sample<T, 3>(taps(column.x + row.x), taps(column.y + row.y), fetch);
    }

    CUIMG_FN static typename Method::Taps taps(s64 position) {
        constexpr int bits = Item::fraction_bits;
        if constexpr (is_same<Method, Nearest>) {
            return static_cast<int>((position + (s64{1} << (bits - 1))) >> bits);
        } else {
            const auto first = static_cast<int>(position >> bits);
            return {first, first + 1, static_cast<float>(static_cast<u32>(position)) * 0x1p-32F};
        }
    }
};

// All of a launch's items have one sample type.
template <class Item>
struct BorderedBatch {
    TensorOutput output;
    u8 sample_bytes;  // The tensor's, which tells u8, f16 and f32 apart.
    u8 channels;
    Pixel<float, 3> border;
    FromYuv encodings[yuv_encodings];
    Item items[bordered_items_per_launch];
};
static_assert(sizeof(BorderedBatch<CroppedItem>) <= 4000 && sizeof(BorderedBatch<WarpedItem>) <= 4000);

template <class Geometry, class T>
struct BorderedPlane {
    using Color = Pixel<T, 3>;
    struct alignas(16) Place {
        u64 offset;  // In the output.
        typename Geometry::Part part;
    };

    const BorderedBatch<typename Geometry::Item>& batch;
    typename Geometry::Item item;
    u64 item_offset;

    CUIMG_FN Place column(int x) const {
        return {item_offset + u64{batch.output.pixel_bytes} * x, Geometry::column(item, batch.output, x)};
    }
    CUIMG_FN Place row(int y) const {
        return {batch.output.row_bytes * y, Geometry::row(item, batch.output, y)};
    }

    template <class Use>
    CUIMG_FN void with_reader(int /*y*/, int /*rows*/, const Use& use) const {
        use([&](const Place& x, const Place& y) {
            if (Geometry::is_padding(x.part, y.part)) return Color{};
            return Geometry::template sample<T>(item, x.part, y.part,
                                                [&](int i, int j) { return fetch(i, j); });
        });
    }

    CUIMG_FN void write(const Place& x, const Place& y, const Color& color) const {
        const TensorOutput& output = batch.output;
        CUIMG_UNROLL
        for (int c = 0; c < 3; ++c) {
            if (c >= batch.channels) break;
            float value = batch.channels == 1 ? gray(color) : quickly_to_float(color[c]);
            if (Geometry::is_padding(x.part, y.part)) value = output.padding[c];
            if (batch.sample_bytes == sizeof(f32)) {
                output.store<f32>(c, x.offset + y.offset, value);
            } else if (batch.sample_bytes == sizeof(f16)) {
                output.store<f16>(c, x.offset + y.offset, value);
            } else {
                output.store<u8>(c, x.offset + y.offset, value);
            }
        }
    }

    CUIMG_FN Color fetch(int x, int y) const {
        const ItemPixels& image = item.image;
        if (x < 0 || y < 0 || x >= image.width || y >= image.height)
            return {narrow<T>(batch.border[0]), narrow<T>(batch.border[1]), narrow<T>(batch.border[2])};
        const T* pixel = reinterpret_cast<const T*>(image.pixels.row(y)) + u64{image.channels} * x;
        if constexpr (is_same<T, u8>) {
            if (image.chroma.data != nullptr)
                return decoded(batch.encodings[image.encoding], *pixel, image.chroma.row(y / 2) + (x & ~1));
        }
        if (image.channels == 1) return {pixel[0], pixel[0], pixel[0]};
        return image.blue_first ? Color{pixel[2], pixel[1], pixel[0]} : Color{pixel[0], pixel[1], pixel[2]};
    }

    // In this form a gray pixel stays exactly as it is.
    CUIMG_FN static float gray(const Color& color) {
        if constexpr (is_same<T, u8>) {
            return quickly_to_float(
                static_cast<u8>(FixedPointGray<Color>{bt601_fixed_point()}(color)[0].value));
        } else {
            const float green = quickly_to_float(color[1]);
            return multiply_add(quickly_to_float(color[0]) - green, 0.299F,
                                multiply_add(quickly_to_float(color[2]) - green, 0.114F, green));
        }
    }
};

template <class Geometry, class T>
struct ToBorderedTensor : BorderedBatch<typename Geometry::Item> {
    using Element = Pixel<T, 3>;
    static constexpr bool keeps_format = false;
    static constexpr int rows_at_once = 1;
    CUIMG_FN BorderedPlane<Geometry, T> plane(int index) const {
        return {*this, this->items[index], index * this->output.item_bytes};
    }
};

template <class Geometry>
using BorderedSamplers = TypeList<ToBorderedTensor<Geometry, u8>, ToBorderedTensor<Geometry, u16>,
                                  ToBorderedTensor<Geometry, f32>>;

CUIMG_COMPILE_AHEAD(SamplingEngine, BorderedSamplers<Cropping<Nearest>>);
CUIMG_COMPILE_AHEAD(SamplingEngine, BorderedSamplers<Cropping<Bilinear>>);
CUIMG_COMPILE_AHEAD(SamplingEngine, BorderedSamplers<Cropping<Area>>);
CUIMG_COMPILE_AHEAD(SamplingEngine, BorderedSamplers<Warping<Nearest>>);
CUIMG_COMPILE_AHEAD(SamplingEngine, BorderedSamplers<Warping<Bilinear>>);

}  // namespace cuimg::kernels
