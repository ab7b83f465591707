#include <cuimg/color.hpp>

#include "kernels/functors/gray.hpp"
#include "kernels/functors/hsv.hpp"
#include "src/base/number_check.hpp"
#include "src/graph/nodes/pointwise_node.hpp"
#include "src/graph/nodes/step.hpp"

namespace cuimg {
namespace {

kernels::ColorOrder color_order(const Binding& binding, ChannelOrder order) {
    check_enum(binding.operation, "order", order, ChannelOrder::bgr);
    return {order == ChannelOrder::bgr ? ~0U : 0};
}

bool is_bt601(const GrayWeights& weights) {
    return weights.red == gray_bt601.red && weights.green == gray_bt601.green &&
           weights.blue == gray_bt601.blue;
}

PointwiseNode gray_node(ChannelOrder order, const GrayWeights& weights) {
    const auto configure = [=](auto& gray, const Binding& binding) {
        const kernels::ColorOrder in_memory = color_order(binding, order);
        if constexpr (std::is_same_v<decltype(gray.weights), kernels::Pixel<int, 3>>) {
            const auto fixed = kernels::bt601_fixed_point();
            gray.weights = in_memory.reorder(fixed[0], fixed[1], fixed[2]);
        } else {
            const NumberCheck weight(binding, "a weight");
            gray.weights =
                in_memory.reorder(weight.finite<float>(weights.red), weight.finite<float>(weights.green),
                                  weight.finite<float>(weights.blue));
        }
    };
    return is_bt601(weights) ? pointwise<kernels::Bt601Functors>("to_gray", configure)
                             : pointwise<kernels::GrayFunctors>("to_gray", configure);
}

// The steps of hue in a full turn, in an HSV image of this format.
int hue_turn(const Binding& binding, HueRange range, Format hsv) {
    check_enum(binding.operation, "range", range, HueRange::degrees);
    if (hsv.type == Type::u8 && range == HueRange::degrees) {
        fail(ErrorCode::unsupported_format, binding.operation, "range is degrees, which does not fit in ",
             hsv, "; accepted: half or full, or a u16 or s16 image");
    }
    if (hsv.type == Type::f32 && range != HueRange::degrees) {
        fail(ErrorCode::unsupported_format, binding.operation, "range is ",
             range == HueRange::half ? "half" : "full", "; accepted for ", hsv, ": degrees");
    }
    if (range == HueRange::half) return 180;
    return range == HueRange::full ? 256 : 360;
}

PointwiseNode to_hsv_node(ChannelOrder order, HueRange range) {
    return pointwise<kernels::ToHsvFunctors>("to_hsv", [=](auto& to_hsv, const Binding& binding) {
        to_hsv = {color_order(binding, order), hue_turn(binding, range, binding.output)};
    });
}

PointwiseNode from_hsv_node(ChannelOrder order, HueRange range) {
    return pointwise<kernels::FromHsvFunctors>("from_hsv", [=](auto& from_hsv, const Binding& binding) {
        const int turn = hue_turn(binding, range, binding.input);
        from_hsv = {color_order(binding, order), turn, from_hsv.by_turn.of(turn),
                    from_hsv.by_255_turns.of(255 * turn)};
    });
}

}  // namespace

void to_gray(ConstImageView src, ImageView dst, ChannelOrder order, StreamRef stream) {
    to_gray(src, dst, order, GrayOptions(), stream);
}

void to_gray(ConstImageView src, ImageView dst, ChannelOrder order, const GrayOptions& options,
             StreamRef stream) {
    run(gray_node(order, options.weights), In{"src", src}, Out{"dst", dst}, options, stream);
}

void to_gray(ConstImageView red, ConstImageView green, ConstImageView blue, ImageView dst, StreamRef stream) {
    to_gray(red, green, blue, dst, GrayOptions(), stream);
}

void to_gray(ConstImageView red, ConstImageView green, ConstImageView blue, ImageView dst,
             const GrayOptions& options, StreamRef stream) {
    run(gray_node(ChannelOrder::rgb, options.weights), {In{"red", red}, In{"green", green}, In{"blue", blue}},
        Out{"dst", dst}, options, stream);
}

void to_hsv(ConstImageView src, ImageView dst, ChannelOrder order, HueRange range, StreamRef stream) {
    to_hsv(src, dst, order, range, WriteOptions(), stream);
}

void to_hsv(ConstImageView src, ImageView dst, ChannelOrder order, HueRange range,
            const WriteOptions& options, StreamRef stream) {
    run(to_hsv_node(order, range), In{"src", src}, Out{"dst", dst}, options, stream);
}

void from_hsv(ConstImageView src, ImageView dst, ChannelOrder order, HueRange range, StreamRef stream) {
    from_hsv(src, dst, order, range, WriteOptions(), stream);
}

void from_hsv(ConstImageView src, ImageView dst, ChannelOrder order, HueRange range,
              const WriteOptions& options, StreamRef stream) {
    run(from_hsv_node(order, range), In{"src", src}, Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::to_gray(ChannelOrder order, const StepOptions<GrayOptions>& options) {
    return append(step(gray_node(order, options.weights), options));
}

Pipeline& Pipeline::to_gray(Input green, Input blue, const StepOptions<GrayOptions>& options) {
    return append(step(gray_node(ChannelOrder::rgb, options.weights), options,
                       {Operand{"red", current_image}, Operand{"green", green}, Operand{"blue", blue}}));
}

Pipeline& Pipeline::to_hsv(ChannelOrder order, HueRange range, const StepOptions<WriteOptions>& options) {
    Step conversion = step(to_hsv_node(order, range), options);
    if (range == HueRange::degrees && output_format().type == Type::u8) conversion.gives.type = Type::u16;
    return append(std::move(conversion));
}

Pipeline& Pipeline::from_hsv(ChannelOrder order, HueRange range, const StepOptions<WriteOptions>& options) {
    return append(step(from_hsv_node(order, range), options));
}

}  // namespace cuimg
