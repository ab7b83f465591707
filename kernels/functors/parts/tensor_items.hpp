// The items of a direct call of to_tensor, as one launch's parameters. A direct call never compiles, so what
// a pipeline's kernel has as types is a run-time value here.
#pragma once

#include "kernels/functors/parts/tensor_output.hpp"
#include "kernels/functors/parts/warp_methods.hpp"
#include "kernels/functors/parts/yuv.hpp"

namespace cuimg::kernels {

inline constexpr int item_threads = 4 * warp_size;
inline constexpr int yuv_encodings = 6;

// An image or a YUV frame. For an image, `samples` has red, green and blue in place of luma, U and V.
struct ItemFrame {
    YuvSamples samples;
    int width;
    int height;
    bool is_yuv;
    u8 encoding;       // An index in ItemArguments::encodings.
    bool has_v_first;  // Then `samples.u` is V, and `samples.v` is U.

    // Whether 32 bits hold any sample's distance from its plane's start.
    CUIMG_FN bool has_short_offsets() const {
        return (samples.first.pitch | samples.u.pitch | samples.v.pitch) * height >> 32 == 0;
    }

    // These three are for an image.
    CUIMG_FN bool is_gray() const { return samples.v.data == samples.first.data; }
    CUIMG_FN bool is_blue_first() const { return samples.v.data < samples.first.data; }
    CUIMG_FN InputRows first_colors() const { return is_blue_first() ? samples.v : samples.first; }

    template <class T>
    CUIMG_FN Pixel<T, 3> color(PixelPlace place) const {
        const u64 offset = static_cast<u32>(place.y) * samples.first.pitch +
                           u64{static_cast<u32>(place.x)} * samples.first_step;
        const auto at = [&](const InputRows& plane) {
            return *reinterpret_cast<const T*>(plane.data + offset);
        };
        return {at(samples.first), at(samples.u), at(samples.v)};
    }

    // It is not yet rounded. No YUV frame gives floats.
    template <class T, class Offset = u64>
    CUIMG_FN Pixel<As<float, T>, 3> decoded(const FromYuv& yuv, PixelPlace place) const {
        if constexpr (is_float<T>) {
            return {};
        } else {
            return yuv.pixel_at<T, Pixel<T, 3>, Offset>(samples, place.x, place.y);
        }
    }
};

// Each kind of item gives the three parts of its geometry: a crop of its frame, a resampling, and the move
// that places the result in the tensor. `border` is a Surround::constant.
struct ResizedItem {
    static constexpr bool is_warped = false;

    double x_scale;  // See resize_scale().
    double y_scale;
    Bounds region;
    u16 content_width;
    u16 content_height;
    u8 frame;  // Its index in the table.
    Placing place;

    CUIMG_FN Bounds readable(const ItemFrame& /*own*/) const {
        return {0, 0, region.columns(), region.rows()};
    }
    CUIMG_FN bool crosses_an_edge(const ItemFrame& own) const {
        return region.left < 0 || region.top < 0 || region.right > own.width || region.bottom > own.height;
    }
    CUIMG_FN PaddingMove crop(const ItemFrame& own, const Pixel<u32, 4>& border) const {
        return {{region.left, region.top}, {own.width, own.height, BorderRule::constant, border}};
    }
    template <class Method>
    CUIMG_FN Resizing<Method> settings(const ItemFrame& /*own*/, const Pixel<u32, 4>& /*border*/) const {
        return {{ResizedAxis::of(region.columns(), content_width, x_scale),
                 ResizedAxis::of(region.rows(), content_height, y_scale)}};
    }
    CUIMG_FN PaddingMove placing(const Bounds& tensor) const {
        return placing_move(content_width, content_height, tensor.right, tensor.bottom, place);
    }
};

struct WarpedItem {
    static constexpr bool is_warped = true;

    MapMatrix matrix;
    int content_width;
    int frame;

    CUIMG_FN static Bounds readable(const ItemFrame& own) { return {0, 0, own.width, own.height}; }
    CUIMG_FN static bool crosses_an_edge(const ItemFrame& /*own*/) { return false; }
    CUIMG_FN static PaddingMove crop(const ItemFrame& own, const Pixel<u32, 4>& border) {
        return {{0, 0}, {own.width, own.height, BorderRule::constant, border}};
    }
    template <class Method>
    CUIMG_FN MatrixWarp<Method> settings(const ItemFrame& own, const Pixel<u32, 4>& border) const {
        return {{{matrix}, crop(own, border).input}};
    }
    CUIMG_FN PaddingMove placing(const Bounds& tensor) const {
        return placing_move(content_width, tensor.bottom, tensor.right, tensor.bottom, Placing::top_left);
    }
};

// All of a launch's items have one sample type.
struct ItemArguments {
    PatchGrid grid;  // Of each item.
    int box_room;
    TensorOutput tensor;
    OutputRows first_image;
    u64 item_bytes;
    Pixel<u32, 4> border;  // A Surround::constant of red, green and blue.
    Pixel<u32, 4> blue_first_border;
    FromYuv encodings[yuv_encodings];

    // As in from_yuv(), the weights of U and V trade places, which changes the order of the roundings.
    CUIMG_FN FromYuv decoder_of(const ItemFrame& frame) const {
        const FromYuv decoder = encodings[frame.encoding];
        return frame.has_v_first ? decoder.for_v_first() : decoder;
    }

    CUIMG_FN OutputRows image_of(u32 item) const {
        return {first_image.data + item * item_bytes, first_image.pitch};
    }
};

// The items fill it from the start, and their frames from the end. Crops of one frame share its entry, so
// that more of them fit in the 4 KB of parameters that any GPU takes.
struct ItemTable {
    static constexpr int size = (4000 - size_of<ItemArguments>) / size_of<u64>;
    template <class Entry>
    static constexpr int words_of = size_of<Entry> / size_of<u64>;

    u64 words[size];

    CUIMG_FN static int start_of_frame(int index) { return size - (index + 1) * words_of<ItemFrame>; }

    template <class Item>
    CUIMG_FN Item item(u32 index) const {
        return entry_at<Item>(static_cast<int>(index) * words_of<Item>);
    }
    CUIMG_FN ItemFrame frame(int index) const { return entry_at<ItemFrame>(start_of_frame(index)); }

private:
    template <class Entry>
    CUIMG_FN Entry entry_at(int start) const {
        u64 own[words_of<Entry>];
        CUIMG_UNROLL
        for (int i = 0; i < words_of<Entry>; ++i) own[i] = words[start + i];
        return bit_cast<Entry>(own);
    }
};

// A kernel for items of one kind, method and sample type.
template <class AnyItem, class AnyMethod, class T>
struct ItemGathering {
    using Item = AnyItem;
    using Method = AnyMethod;
    using Element = Pixel<T, 3>;
};

template <class Item, class Method>
using ItemGatherings = TypeList<ItemGathering<Item, Method, u8>, ItemGathering<Item, Method, u16>,
                                ItemGathering<Item, Method, f32>>;

}  // namespace cuimg::kernels
