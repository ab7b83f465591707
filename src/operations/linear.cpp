#include <cuimg/linear.hpp>

#include "kernels/functors/linear.hpp"
#include "src/graph/nodes/changing_node.hpp"
#include "src/graph/nodes/step.hpp"

namespace cuimg {
namespace {

constexpr double no_offset = -0.0;  // Adding +0 would turn -0 into +0.

Alpha usual_alpha_for(const Scalar& weights) {
    return weights.size() == 4 ? Alpha::process : Alpha::copy;
}

WriteOptions with_usual_alpha(WriteOptions options, Alpha usual) {
    options.alpha = options.alpha.value_or(usual);
    return options;
}

// Three weights also suit four channels.
void check_channel_weights(const Binding& binding, const char* name, const AnySource& weights) {
    Binding colors = binding;
    if (colors.input.channels == 4 && given_in<Scalar>(weights).size() == 3) colors.input.channels = 3;
    check_weights(colors, name, weights);
}

auto scale_channels_node(const GivenValue& weights, bool one_weight_spares_alpha = false) {
    return changing<kernels::ScaleChannelsFunctors>("scale_channels",
                                                    kernels::ScaleChannelsSetup{{}, one_weight_spares_alpha},
                                                    {{"weights", weights, check_channel_weights}});
}

auto blend_node(const GivenValue& weight_a, const GivenValue& weight_b) {
    return changing<kernels::BlendFunctors>(
        "blend", kernels::BlendSetup{},
        {{"weight_a", weight_a, check_weights}, {"weight_b", weight_b, check_weights}});
}

auto convert_node(const GivenValue& multiplier, const GivenValue& offset) {
    return changing<kernels::AffineFunctors>(
        "convert", kernels::ConversionSetup{},
        {{"multiplier", multiplier, check_weights}, {"offset", offset, check_weights}});
}

PointwiseNode invert_node() {
    return pointwise<kernels::InvertFunctors>("invert");
}

}  // namespace

void invert(ConstImageView src, ImageView dst, StreamRef stream) {
    invert(src, dst, WriteOptions(), stream);
}

void invert(ConstImageView src, ImageView dst, const WriteOptions& options, StreamRef stream) {
    run(invert_node(), In{"src", src}, Out{"dst", dst}, with_usual_alpha(options, Alpha::copy), stream);
}

void scale_channels(ConstImageView src, ImageView dst, const Scalar& weights, StreamRef stream) {
    scale_channels(src, dst, weights, WriteOptions(), stream);
}

void scale_channels(ConstImageView src, ImageView dst, const Scalar& weights, const WriteOptions& options,
                    StreamRef stream) {
    run(scale_channels_node(weights), In{"src", src}, Out{"dst", dst},
        with_usual_alpha(options, usual_alpha_for(weights)), stream);
}

void blend(ConstImageView a, ConstImageView b, ImageView dst, double weight_a, double weight_b,
           StreamRef stream) {
    blend(a, b, dst, weight_a, weight_b, WriteOptions(), stream);
}

void blend(ConstImageView a, ConstImageView b, ImageView dst, double weight_a, double weight_b,
           const WriteOptions& options, StreamRef stream) {
    run(blend_node(weight_a, weight_b), {In{"a", a}, In{"b", b}}, Out{"dst", dst}, options, stream);
}

void convert(ConstImageView src, ImageView dst, StreamRef stream) {
    convert(src, dst, WriteOptions(), stream);
}

void convert(ConstImageView src, ImageView dst, const WriteOptions& options, StreamRef stream) {
    convert(src, dst, 1.0, no_offset, options, stream);
}

void convert(ConstImageView src, ImageView dst, const Scalar& multiplier, const Scalar& offset,
             StreamRef stream) {
    convert(src, dst, multiplier, offset, WriteOptions(), stream);
}

void convert(ConstImageView src, ImageView dst, const Scalar& multiplier, const Scalar& offset,
             const WriteOptions& options, StreamRef stream) {
    run(convert_node(multiplier, offset), In{"src", src}, Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::invert(const StepOptions<WriteOptions>& options) {
    return append(step(invert_node(), with_usual_alpha(options, Alpha::copy)));
}

Pipeline& Pipeline::scale_channels(const StepScalar& weights, const StepOptions<WriteOptions>& options) {
    const GivenValue given(weights);
    // How many weights there are may change too, so it is their setup that spares the alpha.
    if (given.changing() != nullptr) return append(step(scale_channels_node(given, !options.alpha), options));
    return append(step(scale_channels_node(given),
                       with_usual_alpha(options, usual_alpha_for(given_in<Scalar>(given.source())))));
}

Pipeline& Pipeline::blend(Input b, const Expr& weight_a, const Expr& weight_b,
                          const StepOptions<WriteOptions>& options) {
    return append(step(blend_node(weight_a, weight_b), options, b));
}

Pipeline& Pipeline::convert(Type type, const StepOptions<WriteOptions>& options) {
    return convert(type, 1.0, no_offset, options);
}

Pipeline& Pipeline::convert(Type type, const StepScalar& multiplier, const StepScalar& offset,
                            const StepOptions<WriteOptions>& options) {
    check_enum("convert", "type", type, Type::f32);
    Step conversion = step(convert_node(multiplier, offset), options);
    conversion.gives.type = type;
    return append(std::move(conversion));
}

}  // namespace cuimg
