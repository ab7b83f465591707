#include "src/operations/tensor/writer.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/functors/bordered_tensor.hpp"
#include "kernels/functors/tensor.hpp"
#include "src/base/number_check.hpp"
#include "src/engines/sampling/engine.hpp"
#include "src/operations/interpolation.hpp"
#include "src/operations/yuv_encoding.hpp"

namespace cuimg {
namespace {

using kernels::u64;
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

void fill_encodings(kernels::FromYuv* encodings) {
    for (const YuvMatrix matrix : {YuvMatrix::bt601, YuvMatrix::bt709, YuvMatrix::bt2020}) {
        for (const YuvRange range : {YuvRange::limited, YuvRange::full})
            encodings[index_of({matrix, range})] = decoding_weights({matrix, range}, ChannelOrder::rgb);
    }
}

KernelTable<SamplingKernel> tensor_samplers(Interpolation interpolation) {
    return with_method(to_tensor_name, interpolation, [](auto method) {
        return kernel_table<SamplingKernel>(kernels::TensorSamplers<decltype(method)>{});
    });
}

int index_among(const KernelTable<SamplingKernel>& samplers, Format format) {
    return samplers.formats.match(
        {to_tensor_name, {}, Out{"dst", {nullptr, Size{}, 0, format, Memory::host}}, {}, {}});
}

ChosenSampler bordered_sampler(ItemGeometry geometry, Interpolation interpolation, Type items) {
    const auto table = with_method(to_tensor_name, interpolation, [&](auto method) {
        using Method = decltype(method);
        if constexpr (!std::is_same_v<Method, kernels::Area>) {
            if (geometry == ItemGeometry::warped)
                return kernel_table<SamplingKernel>(kernels::BorderedSamplers<kernels::Warping<Method>>{});
        }
        return kernel_table<SamplingKernel>(kernels::BorderedSamplers<kernels::Cropping<Method>>{});
    });
    return {table, index_among(table, {items, 3})};
}

void pack(const PlannedItem& planned, kernels::TensorItem& made) {
    const BatchItem& item = *planned.item;
    const Rect source = source_of(item);
    made.pixels = rows_of(item.image.roi(source)).data;
    made.pitch = item.image.pitch();
    made.width = source.width;
    made.height = source.height;
    made.content_width = planned.content.width;
    made.content_height = planned.content.height;
    made.x_scale = kernels::resize_scale(source.width, planned.content.width);
    made.y_scale = kernels::resize_scale(source.height, planned.content.height);
    made.pixel_bytes = item.image.format().channels;
    made.blue_first = item.order == ChannelOrder::bgr ? 1 : 0;
    if (!item.encoding) return;
    made.chroma = rows_of(item.chroma.roi({source.x / 2, source.y / 2, 1, 1})).data;
    made.chroma_pitch = item.chroma.pitch();
    made.encoding = index_of(*item.encoding);
    made.odd_x = source.x % 2;
    made.odd_y = source.y % 2;
}

kernels::ItemPixels pixels_of(const BatchItem& item) {
    return {rows_of(item.image),
            item.encoding ? rows_of(item.chroma) : kernels::InputRows{},
            item.image.width(),
            item.image.height(),
            static_cast<u8>(item.image.format().channels),
            item.order == ChannelOrder::bgr,
            item.encoding ? index_of(*item.encoding) : u8{0}};
}

void pack(const PlannedItem& planned, kernels::CroppedItem& made) {
    const auto axis = [](int start, int length, int content) {
        return kernels::CroppedAxis{start, length, content, kernels::resize_scale(length, content)};
    };
    const Rect source = source_of(*planned.item);
    made = {pixels_of(*planned.item), axis(source.x, source.width, planned.content.width),
            axis(source.y, source.height, planned.content.height)};
}

void pack(const PlannedItem& planned, kernels::WarpedItem& made) {
    made.image = pixels_of(*planned.item);
    for (int i = 0; i < 6; ++i) {
        made.to_source[i / 3][i % 3] = std::llround(
            std::ldexp(planned.to_source.rows[i / 3][i % 3], kernels::WarpedItem::fraction_bits));
    }
}

// Adds items to the batch for as long as `belongs` says and there is room, starts it, and returns their
// number.
template <class Batch, class Belongs>
int start_batch(const Call& call, const ChosenSampler& sampler, Batch batch, const PlannedItem* first,
                const PlannedItem* end, Belongs belongs) {
    fill_encodings(batch.encodings);
    int count = 0;
    for (auto& item : batch.items) {
        if (first + count == end || !belongs(*first[count].item)) break;
        pack(first[count++], item);
    }
    const auto grid = kernels::PatchGrid::of(batch.output.width, batch.output.height, count);
    if (call.on_gpu()) {
        sampler.launch(call, grid, &batch);
    } else {
        sampler.run_on_cpu(call, grid, &batch);
    }
    return count;
}

bool is_inside_bytes(const BatchItem& item) {
    return item.image.format().type == Type::u8 && !crosses_an_edge(item);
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
    : shape_(shape),
      options_(options),
      geometry_(geometry),
      sampler_index_(index_among(tensor_samplers(options.interpolation), shape.format)) {
    // Of all types, these have the largest multipliers and the largest colours.
    for (const Type items : {Type::f32, Type::u16}) {
        std::array<float, 3> any_pixel{};
        output_for(items, any_pixel.data(), 0);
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

kernels::TensorOutput TensorWriter::output_for(Type items, void* data, std::size_t pitch) const {
    const int channels = shape_.format.channels;
    const bool planar = shape_.layout == TensorLayout::nchw;
    const auto sample = static_cast<kernels::u32>(sample_bytes(shape_.format.type));
    const u64 plane_bytes = u64{pitch} * shape_.size.height;
    kernels::TensorOutput output{};
    output.width = shape_.size.width;
    output.height = shape_.size.height;
    output.item_bytes = planar ? plane_bytes * channels : plane_bytes;
    output.pixel_bytes = planar ? sample : sample * channels;
    output.row_bytes = pitch;
    output.placing = placing_of(options_);
    if (options_.letterbox) output.padding = color_in(items, "padding", options_.letterbox->padding, shape_);
    for (int color = 0; color < channels; ++color) {
        const auto [mean, deviation] = normalization_of(color, options_.normalization, shape_);
        if (deviation <= 0)
            fail(ErrorCode::invalid_argument, to_tensor_name, "deviation is ", deviation,
                 "; it must be above 0");
        const bool holds_bytes = shape_.format.type == Type::u8;
        if (holds_bytes && (mean != 0 || deviation != 1))
            fail(ErrorCode::invalid_argument, to_tensor_name, "a u8 tensor cannot be normalised");
        output.first_samples[color] =
            static_cast<u8*>(data) + channel_of(color, shape_) * (planar ? plane_bytes : sample);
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
    const PlannedItem* end = items.data() + items.size();
    for (const PlannedItem* first = items.data(); first != end;) {
        const Type type = first->item->image.format().type;
        const kernels::TensorOutput output = output_for(
            type, static_cast<u8*>(call.output().data()) + (first - items.data()) * item_bytes, pitch);
        const auto start_bordered = [&](auto batch) {
            batch.output = output;
            batch.sample_bytes = static_cast<u8>(sample_bytes(shape_.format.type));
            batch.channels = static_cast<u8>(shape_.format.channels);
            if (options_.border) batch.border = color_in(type, "border", options_.border->value, shape_);
            return start_batch(call, bordered_sampler(geometry_, options_.interpolation, type), batch, first,
                               end, [&](const BatchItem& item) { return item.image.format().type == type; });
        };
        if (geometry_ == ItemGeometry::warped) {
            first += start_bordered(kernels::BorderedBatch<kernels::WarpedItem>{});
        } else if (!is_inside_bytes(*first->item)) {
            first += start_bordered(kernels::BorderedBatch<kernels::CroppedItem>{});
        } else {
            first += start_batch(call, {tensor_samplers(options_.interpolation), sampler_index_},
                                 kernels::TensorBatch{output, {}, {}}, first, end, is_inside_bytes);
        }
    }
}

}  // namespace cuimg
