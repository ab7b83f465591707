#include <cuimg/tensor.hpp>

#include <algorithm>
#include <cmath>

#include "kernels/functors/tensor.hpp"
#include "src/base/parameters.hpp"
#include "src/base/tensor_view.hpp"
#include "src/engines/sampling/engine.hpp"
#include "src/graph/step.hpp"
#include "src/operations/interpolation.hpp"
#include "src/operations/resize.hpp"
#include "src/operations/yuv_encoding.hpp"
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

ItemPlacement placement_of(Rect source, Size tensor, const TensorOptions& options) {
    if (!options.letterbox) return {source, {0, 0, tensor.width, tensor.height}};
    const double scale = std::min(static_cast<double>(tensor.width) / source.width,
                                  static_cast<double>(tensor.height) / source.height);
    const auto scaled = [scale](int length) { return std::max(kernels::narrow<int>(length * scale), 1); };
    const Size content{scaled(source.width), scaled(source.height)};
    return {source,
            {kernels::centred(content.width, tensor.width), kernels::centred(content.height, tensor.height),
             content.width, content.height}};
}

ItemPlacement placement_of(const BatchItem& item, Size tensor, const TensorOptions& options) {
    return placement_of(item.crop.value_or(Rect{0, 0, item.image.width(), item.image.height()}), tensor,
                        options);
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

using StartSampler = void (ChosenSampler::*)(const Call&, const kernels::PatchGrid&, const void*) const;

// One item of a tensor as an image. See tensor_item().
struct ItemImage {
    Size size;
    Format format;

    ItemImage(Size tensor, Format samples, TensorLayout layout) : size(tensor), format(samples) {
        if (layout != TensorLayout::nchw) return;
        size.height *= format.channels;
        format.channels = 1;
    }
    std::size_t row_bytes() const { return size.width * pixel_bytes(format); }
};

// `pitch` is that of an ItemImage.
kernels::TensorOutput output_of(void* data, std::size_t pitch, const TensorShape& shape,
                                const TensorOptions& options) {
    const int channels = shape.format.channels;
    const bool planar = shape.layout == TensorLayout::nchw;
    const auto sample = static_cast<kernels::u32>(sample_bytes(shape.format.type));
    const u64 plane_bytes = u64{pitch} * shape.size.height;
    kernels::TensorOutput output{};
    output.width = shape.size.width;
    output.height = shape.size.height;
    output.item_bytes = planar ? plane_bytes * channels : plane_bytes;
    output.pixel_bytes = planar ? sample : sample * channels;
    output.row_bytes = pitch;
    for (int color = 0; color < channels; ++color) {
        const int channel = shape.order == ChannelOrder::rgb ? color : channels - 1 - color;
        const auto value = [&](const char* parameter, const Scalar& values) {
            return Parameter(to_tensor_name, parameter)
                .finite<double>(Parameter(to_tensor_name, parameter).for_channel(values, channel, channels));
        };
        const double deviation = value("deviation", options.normalization.deviation);
        if (deviation <= 0)
            fail(ErrorCode::invalid_argument, to_tensor_name, "deviation is ", deviation,
                 "; it must be above 0");
        output.first_samples[color] = static_cast<u8*>(data) + channel * (planar ? plane_bytes : sample);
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
        output_ = output_of(tensor_.data, ItemImage(tensor_.size, tensor_.format, tensor_.layout).row_bytes(),
                            {tensor_.size, tensor_.format, tensor_.layout, order_}, options_);
    }

    void launch(const Call& call) const override { in_launches(call, &ChosenSampler::launch); }
    void run_on_cpu(const Call& call) const override { in_launches(call, &ChosenSampler::run_on_cpu); }

private:
    void in_launches(const Call& call, StartSampler start_sampler) const {
        kernels::TensorBatch batch{output_, {}, {}};
        for (const YuvMatrix matrix : {YuvMatrix::bt601, YuvMatrix::bt709, YuvMatrix::bt2020}) {
            for (const YuvRange range : {YuvRange::limited, YuvRange::full}) {
                batch.encodings[index_of({matrix, range})] =
                    decoding_weights({matrix, range}, ChannelOrder::rgb);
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

// The second half of Pipeline::to_tensor(). A resize step has brought the image to its size in the tensor, so
// that a large host image can go through in strips. This pads and normalises it.
class TensorStepNode final : public Node {
public:
    TensorStepNode(ChannelOrder order, const TensorShape& shape, const TensorOptions& options)
        : Node(to_tensor_name, {}), order_(order), shape_(shape), options_(options) {}

    Footprint footprint() const override { return Footprint::whole_image(); }

    void bind(const Call& call) override {
        check_format_among(name(), call.inputs[0], {{Type::u8, 1}, {Type::u8, 3}, {Type::u8, 4}});
        const Out like_tensor{"the tensor", {nullptr, Size{}, 0, shape_.format, Memory::host}};
        sampler_.index = sampler_.table.formats.match({name(), {}, like_tensor, {}, {}});
        check_enum(name(), "order", order_, ChannelOrder::bgr);
        check_enum(name(), "shape.order", shape_.order, ChannelOrder::bgr);
        std::array<float, 3> any_pixel{};
        output_of(any_pixel.data(), 0, shape_, options_);  // Checks the options.
    }

    void launch(const Call& call) const override { convert(call, &ChosenSampler::launch); }
    void run_on_cpu(const Call& call) const override { convert(call, &ChosenSampler::run_on_cpu); }

private:
    void convert(const Call& call, StartSampler start_sampler) const {
        const BatchItem item(call.inputs[0].view, order_);
        kernels::TensorBatch batch{
            output_of(call.output().data(), call.output().pitch(), shape_, options_), {}, {}};
        batch.items[0] = kernel_item(item, placement_of(item, shape_.size, options_));
        (sampler_.*start_sampler)(call, kernels::PatchGrid::of(shape_.size.width, shape_.size.height, 1),
                                  &batch);
    }

    ChosenSampler sampler_{samplers_for(Interpolation::nearest), 0};
    ChannelOrder order_;
    TensorShape shape_;
    TensorOptions options_;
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

ImageView tensor_item(const TensorView& tensor, int index) {
    constexpr const char* caller = "tensor_item";
    const ImageView all = checked_bytes(caller, tensor);
    if (index < 0 || index >= tensor.batch)
        fail(ErrorCode::invalid_argument, caller, "index is ", index, ", but the tensor's batch is ",
             tensor.batch);
    const ItemImage item(tensor.size, tensor.format, tensor.layout);
    return {all.row<char>(index * tensor.size.height), item.size, item.row_bytes(), item.format,
            tensor.memory};
}

ItemPlacement item_placement(Size image, Size tensor, const TensorOptions& options) {
    if (std::min({image.width, image.height, tensor.width, tensor.height}) < 1) {
        fail(ErrorCode::invalid_argument, "item_placement", "image is ", image, " and tensor is ", tensor,
             "; every side must be at least 1");
    }
    const StandardFloatState standard_floats;
    return placement_of(Rect{0, 0, image.width, image.height}, tensor, options);
}

Pipeline& Pipeline::to_tensor(ChannelOrder order, const TensorShape& shape, const TensorOptions& options) {
    checked_bytes(to_tensor_name, {nullptr, 0, shape.size, shape.format, shape.layout});
    check_enum(to_tensor_name, "interpolation", options.interpolation, Interpolation::area);
    const ItemImage item(shape.size, shape.format, shape.layout);
    Step finishing = step(TensorStepNode(order, shape, options), {});
    finishing.fixed_results = {{0, item.format}};
    finishing.size_rule = [size = item.size](Size /*content*/) { return size; };
    finishing.takes_a_next_step = false;
    Pipeline(output_format()).append(finishing);  // Throws before this pipeline has changed.

    append(resize_step(options.interpolation, [tensor = shape.size, options](Size image) {
        if (image.width == 0 || image.height == 0)
            fail(ErrorCode::invalid_argument, to_tensor_name, "src is empty");
        const Rect content = item_placement(image, tensor, options).content;
        return Size{content.width, content.height};
    }));
    return append(std::move(finishing));
}

}  // namespace cuimg
