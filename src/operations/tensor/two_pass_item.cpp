#include "src/operations/tensor/two_pass_item.hpp"

#include <cuimg/pipeline.hpp>

#include <algorithm>
#include <utility>

#include "src/operations/tensor/writer.hpp"
#include "src/operations/yuv_layout.hpp"

namespace cuimg {
namespace {

// The part of the image that the crop needs. It has at least one pixel, and a YUV frame's has whole
// pairs of columns.
Rect needed_region(const BatchItem& item) {
    const Rect crop = source_of(item);
    const int multiple = item.encoding ? 2 : 1;
    const int x = std::clamp(crop.x, 0, item.image.width() - 1) / multiple * multiple;
    const int y = std::clamp(crop.y, 0, item.image.height() - 1) / multiple * multiple;
    const int right = std::clamp(crop.x + crop.width, x + 1, item.image.width());
    return {x, y, right - x + (right < item.image.width() ? right % multiple : 0),
            std::clamp(crop.y + crop.height, y + 1, item.image.height()) - y};
}

void add_border(Pipeline& steps, const Padding& padding, ChannelOrder order,
                const kernels::Pixel<float, 3>& rgb) {
    if (steps.output_format().channels == 1) steps.map_channels({0, 0, 0});
    const int red = order == ChannelOrder::rgb ? 0 : 2;
    Scalar color{rgb[red], rgb[1], rgb[2 - red]};
    if (steps.output_format().channels == 4) color.push_back(0);
    steps.pad(padding, ConstantBorder{color});
}

}  // namespace

void write_two_pass_item(const BatchItem& item, const TensorShape& shape, const TensorOptions& options,
                         ImageView dst, StreamRef stream) {
    const Rect region = needed_region(item);
    const ChannelOrder order = item.encoding ? ChannelOrder::rgb : item.order;
    InputImages inputs = item.image.roi(region);
    Pipeline steps(item.image.format(), Fusion::off);  // A direct call never compiles.
    if (item.encoding) {
        const Size chroma = chroma_size({region.width, region.height});
        const std::array planes{item.chroma, item.second_chroma};
        std::vector<Pipeline::Input> chroma_inputs;
        for (int i = 0; i + 1 < planes_of(to_tensor_name, item.layout).size(); ++i) {
            inputs.views.push_back(
                planes.at(i).roi({region.x / 2, region.y / 2, chroma.width, chroma.height}));
            chroma_inputs.push_back(steps.add_input(planes.at(i).format()));
        }
        steps.from_yuv(item.layout, chroma_inputs, order, *item.encoding);
    }

    const Rect crop = source_of(item);
    const Padding padding{std::max(region.x - crop.x, 0), std::max(region.y - crop.y, 0),
                          std::max(crop.x + crop.width - region.x - region.width, 0),
                          std::max(crop.y + crop.height - region.y - region.height, 0)};
    if (options.border && crosses_an_edge(item))
        add_border(steps, padding, order,
                   color_in(item.image.format().type, "border", options.border->value, shape));
    if (padding.left + region.width + padding.right != crop.width ||
        padding.top + region.height + padding.bottom != crop.height)
        steps.crop(
            {crop.x - region.x + padding.left, crop.y - region.y + padding.top, crop.width, crop.height});

    TensorOptions of_step = options;
    Scratch* const scratch = std::exchange(of_step.scratch, nullptr);
    if (item.width) {
        // With the tensor's height, the content is its own letterbox.
        steps.resize(Size{*item.width, shape.size.height}, options.interpolation, FourthChannel::other);
        of_step.letterbox =
            Letterbox{options.border ? options.border->value : Scalar(0), LetterboxAnchor::top_left};
    }
    steps.to_tensor(order, shape, of_step);
    if (scratch != nullptr) {
        steps.run(inputs, dst, *scratch, stream);
    } else {
        steps.run(inputs, dst, stream);
    }
}

}  // namespace cuimg
