#include "src/operations/tensor/writer.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "src/base/number_check.hpp"
#include "src/engines/gather/item_engine.hpp"
#include "src/operations/interpolation.hpp"
#include "src/operations/yuv_encoding.hpp"

namespace cuimg {
namespace {

using kernels::u8;

double white_of(Type type) {
    if (type == Type::f32) return 1;
    return type == Type::u8 ? 255 : 65535;
}

// A gray tensor has one channel for all three colours.
int channel_of(int color, const TensorShape& shape) {
    if (shape.format.channels == 1) return 0;
    return shape.order == ChannelOrder::rgb ? color : 2 - color;
}

double option_for(int color, const char* name, const Scalar& values, const TensorShape& shape) {
    const NumberCheck parameter(to_tensor_name, name);
    return parameter.finite<double>(
        parameter.for_channel(values, channel_of(color, shape), shape.format.channels));
}

struct ColorNormalization {
    double mean;
    double deviation;
};

ColorNormalization normalization_of(int color, const Normalization& normalization, TensorShape shape) {
    shape.order = normalization.order.value_or(shape.order);
    check_enum(to_tensor_name, "the normalization's order", shape.order, ChannelOrder::bgr);
    return {option_for(color, "mean", normalization.mean, shape),
            option_for(color, "deviation", normalization.deviation, shape)};
}

// The encoding's index in a batch's `encodings`.
u8 index_of(YuvEncoding encoding) {
    return static_cast<u8>(2 * static_cast<int>(encoding.matrix) + static_cast<int>(encoding.range));
}

// For items of u16, they are those of p010.
void fill_encodings(Type items, kernels::FromYuv* encodings) {
    const YuvDepths depths = items == Type::u16 ? YuvDepths{10, 16} : YuvDepths{8, 8};
    for (const YuvMatrix matrix : {YuvMatrix::bt601, YuvMatrix::bt709, YuvMatrix::bt2020}) {
        for (const YuvRange range : {YuvRange::limited, YuvRange::full})
            encodings[index_of({matrix, range})] =
                decoding_weights({matrix, range}, ChannelOrder::rgb, depths);
    }
}

KernelTable<ItemKernel> item_kernels(ItemGeometry geometry, Interpolation interpolation) {
    using kernels::ItemGatherings;
    if (geometry == ItemGeometry::resized) {
        return with_method(to_tensor_name, interpolation, [](auto method) {
            return kernel_table<ItemKernel>(ItemGatherings<kernels::ResizedItem, decltype(method)>{});
        });
    }
    return interpolation == Interpolation::nearest
               ? kernel_table<ItemKernel>(ItemGatherings<kernels::WarpedItem, kernels::NearestTaps>{})
               : kernel_table<ItemKernel>(ItemGatherings<kernels::WarpedItem, kernels::BilinearTaps>{});
}

kernels::YuvSamples samples_of(const BatchItem& item) {
    using kernels::YuvSamples;
    const kernels::InputRows first = rows_of(item.image);
    if (!item.encoding) {
        const Format format = item.image.format();
        const auto channel = [&](int index) {
            return kernels::InputRows{
                first.data + (format.channels == 1 ? 0 : index * sample_bytes(format.type)), first.pitch};
        };
        const int red = item.order == ChannelOrder::rgb ? 0 : 2;
        return {channel(red), channel(1), channel(2 - red), static_cast<u8>(pixel_bytes(format)), 0, 0};
    }
    switch (item.layout) {
        case YuvLayout::i420:
            return YuvSamples::of_planes(first, rows_of(item.chroma), rows_of(item.second_chroma));
        case YuvLayout::p010: return YuvSamples::of_planes<kernels::u16>(first, rows_of(item.chroma));
        case YuvLayout::yuyv: return YuvSamples::of_packed(first, 0);
        case YuvLayout::uyvy: return YuvSamples::of_packed(first, 1);
        default: return YuvSamples::of_planes<u8>(first, rows_of(item.chroma));
    }
}

// Fills an ItemTable.
class TableWriter {
public:
    int count() const { return count_; }
    const kernels::ItemTable& table() const { return table_; }

    // False if there is no room for it.
    template <class Item>
    bool add(Item item, const BatchItem& source) {
        using kernels::ItemTable;
        const bool shares_frame = last_ != nullptr && have_one_frame(*last_, source);
        const int frame = frames_ - (shares_frame ? 1 : 0);
        const auto end_of_items = (count_ + 1) * ItemTable::words_of<Item>;
        if (end_of_items > ItemTable::start_of_frame(frame)) return false;
        if (!shares_frame) {
            const kernels::ItemFrame made{samples_of(source),
                                          source.image.width(),
                                          source.image.height(),
                                          source.encoding.has_value(),
                                          source.encoding ? index_of(*source.encoding) : u8{0},
                                          source.layout == YuvLayout::nv21};
            std::memcpy(&table_.words[ItemTable::start_of_frame(frames_++)], &made, sizeof made);
        }
        item.frame = static_cast<u8>(frame);
        std::memcpy(&table_.words[count_++ * ItemTable::words_of<Item>], &item, sizeof item);
        last_ = &source;
        return true;
    }

private:
    static bool have_one_frame(const BatchItem& a, const BatchItem& b) {
        const auto are_alike = [](const ConstImageView& x, const ConstImageView& y) {
            return x.data() == y.data() && x.pitch() == y.pitch() && x.size() == y.size() &&
                   x.format() == y.format();
        };
        const auto encoding_of = [](const BatchItem& item) {
            return item.encoding ? int{index_of(*item.encoding)} : -1;
        };
        return are_alike(a.image, b.image) && are_alike(a.chroma, b.chroma) &&
               are_alike(a.second_chroma, b.second_chroma) && a.order == b.order && a.layout == b.layout &&
               encoding_of(a) == encoding_of(b);
    }

    kernels::ItemTable table_{};
    int count_ = 0;
    int frames_ = 0;
    const BatchItem* last_ = nullptr;
};

kernels::ResizedItem resized_item(const PlannedItem& planned, kernels::Placing placing) {
    const Rect source = source_of(*planned.item);
    const auto [width, height] = planned.content;
    return {kernels::resize_scale(source.width, width),
            kernels::resize_scale(source.height, height),
            bounds_of(source),
            static_cast<kernels::u16>(width),
            static_cast<kernels::u16>(height),
            0,
            planned.item->width ? kernels::Placing::top_left : placing};
}

// As a Surround::constant.
kernels::Pixel<kernels::u32, 4> pixel_bytes_of(const kernels::Pixel<float, 3>& color, Type type) {
    kernels::Pixel<kernels::u32, 4> bytes{};
    with_sample_type(type, [&](auto sample) {
        using T = decltype(sample);
        const kernels::Pixel<T, 3> pixel{kernels::narrow<T>(color[0]), kernels::narrow<T>(color[1]),
                                         kernels::narrow<T>(color[2])};
        std::memcpy(&bytes, &pixel, sizeof pixel);
    });
    return bytes;
}

}  // namespace

void check_item_format(const In& image) {
    check_format_among(to_tensor_name, image,
                       {{Type::u8, 1},
                        {Type::u8, 3},
                        {Type::u8, 4},
                        {Type::u16, 1},
                        {Type::u16, 3},
                        {Type::u16, 4},
                        {Type::f32, 1},
                        {Type::f32, 3},
                        {Type::f32, 4}});
}

kernels::Pixel<float, 3> color_in(Type items, const char* parameter, const Scalar& color,
                                  const TensorShape& shape) {
    kernels::Pixel<float, 3> samples{};
    for (int c = 0; c < 3; ++c) {
        samples[c] = NumberCheck(to_tensor_name, parameter)
                         .finite<float>(option_for(c, parameter, color, shape) * (white_of(items) / 255));
    }
    return samples;
}

TensorWriter::TensorWriter(const TensorShape& shape, const TensorOptions& options, ItemGeometry geometry)
    : shape_(shape), options_(options), geometry_(geometry) {
    check_format_among(
        to_tensor_name, In{"dst", {nullptr, Size{}, 0, shape.format, Memory::host}},
        {{Type::u8, 1}, {Type::u8, 3}, {Type::f16, 1}, {Type::f16, 3}, {Type::f32, 1}, {Type::f32, 3}});
    // Of all types, these have the largest multipliers and the largest colours.
    for (const Type items : {Type::f32, Type::u16}) {
        output_for(items);
        if (options.border) color_in(items, "border", options.border->value, shape);
    }
}

void TensorWriter::check_normalization(Type items) const {
    if (items == Type::f32) return;  // Floats may be on any scale.
    constexpr double most_deviation = 10;
    for (int color = 0; color < shape_.format.channels; ++color) {
        const auto [mean, deviation] = normalization_of(color, options_.normalization, shape_);
        if (std::abs(mean) <= 1 && deviation <= most_deviation) continue;
        fail(ErrorCode::invalid_argument, to_tensor_name, "mean is ", mean, " and deviation is ", deviation,
             "; both are on the 0..1 scale, so divide values for 0..255 by 255");
    }
}

kernels::TensorOutput TensorWriter::output_for(Type items) const {
    const int channels = shape_.format.channels;
    const bool planar = shape_.layout == TensorLayout::nchw;
    const auto sample = static_cast<int>(sample_bytes(shape_.format.type));
    kernels::TensorOutput output{};
    output.colors = channels;
    output.sample_bytes = sample;
    output.pixel_bytes = planar ? sample : sample * channels;
    if (options_.letterbox) {
        output.padding = color_in(items, "padding", options_.letterbox->padding, shape_);
    } else if (options_.border && !options_.center_crop) {
        output.padding = color_in(items, "border", options_.border->value, shape_);
    }
    for (int color = 0; color < channels; ++color) {
        const auto [mean, deviation] = normalization_of(color, options_.normalization, shape_);
        if (deviation <= 0)
            fail(ErrorCode::invalid_argument, to_tensor_name, "deviation is ", deviation,
                 "; it must be above 0");
        const bool holds_bytes = shape_.format.type == Type::u8;
        if (holds_bytes && (mean != 0 || deviation != 1))
            fail(ErrorCode::invalid_argument, to_tensor_name, "a u8 tensor cannot be normalised");
        output.first_rows[color] = planar ? channel_of(color, shape_) * shape_.size.height : 0;
        output.first_bytes[color] = planar ? 0 : channel_of(color, shape_) * sample;
        output.multipliers[color] =
            NumberCheck(to_tensor_name, "1 / deviation")
                .finite<float>((holds_bytes ? 255 : 1) / (white_of(items) * deviation));
        output.offsets[color] =
            NumberCheck(to_tensor_name, "mean / deviation").finite<float>(-mean / deviation);
    }
    return output;
}

void TensorWriter::write(const Call& call, std::size_t pitch, const std::vector<PlannedItem>& items) const {
    const std::size_t item_bytes = pitch * ItemImage(shape_).size.height;
    const KernelTable<ItemKernel> table = item_kernels(geometry_, options_.interpolation);
    const PlannedItem* const end = items.data() + items.size();
    for (const PlannedItem* first = items.data(); first != end;) {
        const Type type = first->item->image.format().type;
        kernels::ItemArguments arguments{};
        arguments.tensor = output_for(type);
        arguments.first_image = {static_cast<u8*>(call.output().data()) + (first - items.data()) * item_bytes,
                                 pitch};
        arguments.item_bytes = item_bytes;
        if (options_.border) {
            const kernels::Pixel<float, 3> color = color_in(type, "border", options_.border->value, shape_);
            arguments.border = pixel_bytes_of(color, type);
            arguments.blue_first_border = pixel_bytes_of({color[2], color[1], color[0]}, type);
        }
        fill_encodings(type, arguments.encodings);

        TableWriter writer;
        const auto add = [&](const PlannedItem& planned) {
            if (geometry_ == ItemGeometry::resized)
                return writer.add(resized_item(planned, placing_of(options_)), *planned.item);
            return writer.add(kernels::WarpedItem{planned.to_source, planned.content.width, 0},
                              *planned.item);
        };
        while (first != end && first->item->image.format().type == type && add(*first)) ++first;
        start_items(call, table, type, shape_.size, arguments, writer.table(), writer.count());
    }
}

}  // namespace cuimg
