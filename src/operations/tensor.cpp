#include <cuimg/tensor.hpp>

#include <algorithm>
#include <cmath>

#include "kernels/functors/tensor.hpp"
#include "src/base/parameters.hpp"
#include "src/base/tensor_view.hpp"
#include "src/engines/sampling/engine.hpp"
#include "src/graph/node.hpp"
#include "src/operations/interpolation.hpp"
#include "src/operations/yuv.hpp"
#include "src/runtime/float_state.hpp"

namespace cuimg {
namespace {

using kernels::u64;
using kernels::u8;

constexpr const char* to_tensor_name = "to_tensor";

// The encoding's index in kernels::TensorBatch::encodings.
u8 index_of(YuvEncoding encoding) {
    return static_cast<u8>(2 * static_cast<int>(encoding.matrix) + static_cast<int>(encoding.range));
}

KernelTable<SamplingKernel> samplers_for(Interpolation interpolation) {
    return with_method(to_tensor_name, interpolation, [](auto method) {
        return kernel_table<SamplingKernel>(kernels::TensorSamplers<decltype(method)>{});
    });
}

void check_item(const BatchItem& item, const In& tensor) {
    const In image{"image", item.image};
    const In chroma{"chroma", item.chroma};
    if (item.encoding) check_chroma_size(to_tensor_name, image, chroma);
    if ((item.crop ? item.image.roi(*item.crop) : item.image).empty())
        fail(ErrorCode::invalid_argument, to_tensor_name, "it is empty");
    if (item.encoding) {
        check_format_among(to_tensor_name, image, {{Type::u8, 1}});
        check_format_among(to_tensor_name, chroma, {{Type::u8, 2}});
        check_encoding(to_tensor_name, *item.encoding);
        check_same_side(to_tensor_name, chroma, tensor);
        check_apart(to_tensor_name, tensor, chroma, InPlace::refused);
    } else {
        check_format_among(to_tensor_name, image, {{Type::u8, 1}, {Type::u8, 3}, {Type::u8, 4}});
        check_enum(to_tensor_name, "order", item.order, ChannelOrder::bgr);
    }
    check_same_side(to_tensor_name, image, tensor);
    check_apart(to_tensor_name, tensor, image, InPlace::refused);
}

void check_items(const std::vector<BatchItem>& items, ConstImageView bytes) {
    for (const BatchItem& item : items) {
        try {
            check_item(item, In{"dst", bytes});
        } catch (const Error& error) {
            const std::string_view message = error.what();
            fail(error.code(), to_tensor_name, "items[", &item - items.data(), "]",
                 message.substr(message.find(':')));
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
            {kernels::centred(content.width, tensor.width), kernels::centred(content.height, tensor.height),
             content.width, content.height}};
}

kernels::TensorItem kernel_item(const BatchItem& item, const ItemPlacement& placement) {
    const auto [source, content] = placement;
    kernels::TensorItem made{};
    made.pixels = rows_of(item.image.roi(source)).data;
    made.pitch = item.image.pitch();
    made.width = source.width;
    made.height = source.height;
    made.content_width = content.width;
    made.content_height = content.height;
    made.x_scale = kernels::resize_scale(source.width, content.width);
    made.y_scale = kernels::resize_scale(source.height, content.height);
    made.pixel_bytes = item.image.format().channels;
    made.blue_first = item.order == ChannelOrder::bgr ? 1 : 0;
    if (item.encoding) {
        made.chroma = rows_of(item.chroma.roi({source.x / 2, source.y / 2, 1, 1})).data;
        made.chroma_pitch = item.chroma.pitch();
        made.encoding = index_of(*item.encoding);
        made.odd_x = source.x % 2;
        made.odd_y = source.y % 2;
    }
    return made;
}

kernels::TensorOutput output_of(const TensorView& dst, ChannelOrder order, const TensorOptions& options) {
    const int channels = dst.format.channels;
    const bool planar = dst.layout == TensorLayout::nchw;
    const auto sample = static_cast<kernels::u32>(sample_bytes(dst.format.type));
    const u64 plane_bytes = u64{sample} * dst.size.width * dst.size.height;
    kernels::TensorOutput output{};
    output.width = dst.size.width;
    output.height = dst.size.height;
    output.item_bytes = plane_bytes * channels;
    output.pixel_bytes = planar ? sample : sample * channels;
    output.row_bytes = output.pixel_bytes * dst.size.width;
    for (int color = 0; color < channels; ++color) {
        const int channel = order == ChannelOrder::rgb ? color : channels - 1 - color;
        const auto value = [&](const char* parameter, const Scalar& values) {
            return Parameter(to_tensor_name, parameter)
                .finite<double>(Parameter(to_tensor_name, parameter).for_channel(values, channel, channels));
        };
        const double deviation = value("deviation", options.normalization.deviation);
        if (deviation <= 0)
            fail(ErrorCode::invalid_argument, to_tensor_name, "deviation is ", deviation,
                 "; it must be above 0");
        output.first_samples[color] = static_cast<u8*>(dst.data) + channel * (planar ? plane_bytes : sample);
        output.multipliers[color] =
            Parameter(to_tensor_name, "1 / deviation").finite<float>(1 / (255 * deviation));
        output.offsets[color] = Parameter(to_tensor_name, "mean / deviation")
                                    .finite<float>(-value("mean", options.normalization.mean) / deviation);
        if (options.letterbox)
            output.padding[color] = Parameter(to_tensor_name, "padding")
                                        .finite<float>(value("padding", options.letterbox->padding));
    }
    return output;
}

// A batch may have any number of items, so they are the node's parameters, and its call has only an output:
// the tensor's bytes as one tall image.
class TensorNode final : public Node {
public:
    TensorNode(const KernelTable<SamplingKernel>& table, const std::vector<BatchItem>& items,
               const TensorView& tensor, ChannelOrder order, const TensorOptions& options)
        : Node(to_tensor_name, table.formats),
          sampler_{table, 0},
          items_(items),
          tensor_(tensor),
          order_(order),
          options_(options) {}

    Footprint footprint() const override { return Footprint::whole_image(); }

    void check_sizes(const Call& /*call*/) const override {
        if (items_.size() <= static_cast<std::size_t>(tensor_.batch)) return;
        fail(ErrorCode::size_mismatch, to_tensor_name, "there are ", items_.size(),
             " items, but the tensor's batch is ", tensor_.batch);
    }

    void bind(const Call& call) override {
        sampler_.index = formats().match(call);
        check_enum(to_tensor_name, "order", order_, ChannelOrder::bgr);
        check_items(items_, call.output());
        output_ = output_of(tensor_, order_, options_);
    }

    void launch(const Call& call) const override { in_launches(call, &ChosenSampler::launch); }
    void run_on_cpu(const Call& call) const override { in_launches(call, &ChosenSampler::run_on_cpu); }

private:
    using Start = void (ChosenSampler::*)(const Call&, const kernels::PatchGrid&, const void*) const;

    void in_launches(const Call& call, Start start_sampler) const {
        kernels::TensorBatch batch{output_, {}, {}};
        for (const YuvMatrix matrix : {YuvMatrix::bt601, YuvMatrix::bt709}) {
            for (const YuvRange range : {YuvRange::limited, YuvRange::full}) {
                batch.encodings[index_of({matrix, range})] = from_yuv({matrix, range}, ChannelOrder::rgb);
            }
        }
        for (std::size_t first = 0; first < items_.size(); first += kernels::items_per_launch) {
            const auto count =
                static_cast<int>(std::min<std::size_t>(items_.size() - first, kernels::items_per_launch));
            for (int i = 0; i < count; ++i) {
                batch.items[i] =
                    kernel_item(items_[first + i], placement_of(items_[first + i], tensor_.size, options_));
            }
            (sampler_.*start_sampler)(
                call, kernels::PatchGrid::of(tensor_.size.width, tensor_.size.height, count), &batch);
            for (int color = 0; color < tensor_.format.channels; ++color) {
                batch.output.first_samples[color] += count * batch.output.item_bytes;
            }
        }
    }

    ChosenSampler sampler_;
    const std::vector<BatchItem>& items_;
    const TensorView& tensor_;
    ChannelOrder order_;
    const TensorOptions& options_;
    kernels::TensorOutput output_{};
};

}  // namespace

std::vector<ItemPlacement> to_tensor(const std::vector<BatchItem>& items, const TensorView& dst,
                                     ChannelOrder order, StreamRef stream) {
    return to_tensor(items, dst, order, TensorOptions(), stream);
}

std::vector<ItemPlacement> to_tensor(const std::vector<BatchItem>& items, const TensorView& dst,
                                     ChannelOrder order, const TensorOptions& options, StreamRef stream) {
    const StandardFloatState standard_floats;
    const ImageView bytes = checked_bytes(to_tensor_name, dst);
    run(TensorNode(samplers_for(options.interpolation), items, dst, order, options), {}, Out{"dst", bytes},
        {}, stream);

    std::vector<ItemPlacement> placements;
    placements.reserve(items.size());
    for (const BatchItem& item : items) placements.push_back(placement_of(item, dst.size, options));
    return placements;
}

}  // namespace cuimg
