#include <cuimg/tensor.hpp>

#include <algorithm>
#include <cmath>

#include "kernels/functors/tensor.hpp"
#include "src/core/tensor_view.hpp"
#include "src/dispatch/parameters.hpp"
#include "src/dispatch/sampling.hpp"
#include "src/operations/yuv.hpp"

namespace cuimg {
namespace {

using kernels::u16;
using kernels::u64;
using kernels::u8;

constexpr const char* name = "to_tensor";

// Its place among a batch's encodings.
u8 index_of(YuvEncoding encoding) {
    return static_cast<u8>(2 * static_cast<int>(encoding.matrix) + static_cast<int>(encoding.range));
}

const SamplingKernel& kernel_for(const Call& call, Interpolation interpolation) {
    return with_method(name, interpolation, [&](auto method) -> const SamplingKernel& {
        return sampling_kernel_for(call, kernels::TensorSamplers<decltype(method)>{});
    });
}

void check_item(const BatchItem& item, const In& tensor) {
    const In image{"image", item.image};
    const In chroma{"chroma", item.chroma};
    if (item.encoding) check_chroma_size(name, image, chroma);
    if ((item.crop ? item.image.roi(*item.crop) : item.image).empty())
        fail(ErrorCode::invalid_argument, name, "it is empty");
    if (item.encoding) {
        check_plane_formats(name, image, chroma);
        check_encoding(name, *item.encoding);
        check_same_side(name, chroma, tensor);
        check_apart(name, tensor, chroma, InPlace::refused);
    } else {
        check_format_among(name, image, {{Type::u8, 1}, {Type::u8, 3}, {Type::u8, 4}});
        check_enum(name, "order", item.order, ChannelOrder::bgr);
    }
    check_same_side(name, image, tensor);
    check_apart(name, tensor, image, InPlace::refused);
}

void check_items(const std::vector<BatchItem>& items, const TensorView& dst, ConstImageView bytes) {
    if (items.size() > static_cast<std::size_t>(dst.batch)) {
        fail(ErrorCode::size_mismatch, name, "there are ", items.size(), " items, but the tensor's batch is ",
             dst.batch);
    }
    for (const BatchItem& item : items) {
        try {
            check_item(item, In{"dst", bytes});
        } catch (const Error& error) {
            const std::string_view message = error.what();
            fail(error.code(), name, "items[", &item - items.data(), "]", message.substr(message.find(':')));
        }
    }
}

ItemPlacement placement_of(const BatchItem& item, Size tensor, const TensorOptions& options) {
    const Rect source = item.crop.value_or(Rect{0, 0, item.image.width(), item.image.height()});
    if (!options.letterbox) return {source, {0, 0, tensor.width, tensor.height}};
    const double scale = std::min(static_cast<double>(tensor.width) / source.width,
                                  static_cast<double>(tensor.height) / source.height);
    const auto scaled = [scale](int length) { return std::max(kernels::narrow<int>(length * scale), 1); };
    const Size content{scaled(source.width), scaled(source.height)};
    return {source,
            {(tensor.width - content.width) / 2, (tensor.height - content.height) / 2, content.width,
             content.height}};
}

kernels::TensorItem kernel_item(const BatchItem& item, const ItemPlacement& placement) {
    const auto [source, content] = placement;
    const auto channels = static_cast<u8>(item.image.format().channels);
    kernels::TensorItem made{rows_of(item.image.roi(source)),
                             {},
                             source.width,
                             source.height,
                             static_cast<u16>(content.x),
                             static_cast<u16>(content.y),
                             static_cast<u16>(content.width),
                             static_cast<u16>(content.height),
                             channels,
                             item.order == ChannelOrder::bgr,
                             0,
                             static_cast<u8>(source.x % 2),
                             static_cast<u8>(source.y % 2)};
    if (item.encoding) {
        made.chroma = rows_of(item.chroma.roi({source.x / 2, source.y / 2, 1, 1}));
        made.encoding = index_of(*item.encoding);
    }
    return made;
}

kernels::TensorOutput output_of(const TensorView& dst, ChannelOrder order, const TensorOptions& options) {
    const int channels = dst.format.channels;
    const bool planar = dst.layout == TensorLayout::nchw;
    const auto sample = static_cast<kernels::u32>(sample_bytes(dst.format.type));
    const u64 plane_bytes = u64{sample} * dst.size.width * dst.size.height;
    kernels::TensorOutput output{};
    output.item_bytes = plane_bytes * channels;
    output.pixel_bytes = planar ? sample : sample * channels;
    output.row_bytes = output.pixel_bytes * dst.size.width;
    for (int color = 0; color < channels; ++color) {
        const int channel = order == ChannelOrder::rgb ? color : channels - 1 - color;
        const auto value = [&](const char* parameter, const Scalar& values) {
            return Parameter(name, parameter)
                .finite<double>(Parameter(name, parameter).for_channel(values, channel, channels));
        };
        const double deviation = value("deviation", options.normalization.deviation);
        if (deviation <= 0)
            fail(ErrorCode::invalid_argument, name, "deviation is ", deviation, "; it must be above 0");
        output.first_samples[color] =
            static_cast<u8*>(dst.data) + (dst.batch == 0 ? 0 : channel * (planar ? plane_bytes : sample));
        output.multipliers[color] = Parameter(name, "1 / deviation").finite<float>(1 / (255 * deviation));
        output.offsets[color] = Parameter(name, "mean / deviation")
                                    .finite<float>(-value("mean", options.normalization.mean) / deviation);
        if (options.letterbox)
            output.padding[color] =
                Parameter(name, "padding").finite<float>(value("padding", options.letterbox->padding));
    }
    return output;
}

}  // namespace

std::vector<ItemPlacement> to_tensor(const std::vector<BatchItem>& items, const TensorView& dst,
                                     ChannelOrder order, StreamRef stream) {
    return to_tensor(items, dst, order, TensorOptions(), stream);
}

std::vector<ItemPlacement> to_tensor(const std::vector<BatchItem>& items, const TensorView& dst,
                                     ChannelOrder order, const TensorOptions& options, StreamRef stream) {
    const ImageView bytes = checked_bytes(name, dst);
    const Call call{name, {}, Out{"dst", bytes}, {}, stream};
    const SamplingKernel& kernel = kernel_for(call, options.interpolation);
    check_enum(name, "order", order, ChannelOrder::bgr);

    check_items(items, dst, bytes);

    kernels::TensorBatch batch{output_of(dst, order, options), {}, {}};
    for (const YuvMatrix matrix : {YuvMatrix::bt601, YuvMatrix::bt709}) {
        for (const YuvRange range : {YuvRange::limited, YuvRange::full})
            batch.encodings[index_of({matrix, range})] = from_yuv({matrix, range}, ChannelOrder::rgb);
    }

    std::vector<ItemPlacement> placements;
    placements.reserve(items.size());
    for (std::size_t first = 0; first < items.size(); first += kernels::items_per_launch) {
        const auto count =
            static_cast<int>(std::min<std::size_t>(items.size() - first, kernels::items_per_launch));
        for (int i = 0; i < count; ++i) {
            batch.items[i] = kernel_item(
                items[first + i], placements.emplace_back(placement_of(items[first + i], dst.size, options)));
        }

        kernel.run(call, kernels::PatchGrid::of(dst.size.width, dst.size.height, count), &batch);
        for (int color = 0; color < dst.format.channels; ++color)
            batch.output.first_samples[color] += count * batch.output.item_bytes;
    }
    return placements;
}

}  // namespace cuimg
