#include <cuimg/linear.hpp>

#include "kernels/functors/linear.hpp"
#include "src/base/parameters.hpp"
#include "src/graph/pointwise_node.hpp"
#include "src/graph/step.hpp"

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

PointwiseNode scale_channels_node(const Scalar& given) {
    return pointwise<kernels::ScaleChannelsFunctors>(
        "scale_channels", [given](auto& scale, const Binding& binding) {
            Scalar weights = given;
            if (binding.output.channels == 4 && weights.size() == 3) weights.push_back(1);
            Parameter(binding, "weights").spread_finite(weights, binding.output.channels, scale.weights);
        });
}

PointwiseNode blend_node(double weight_a, double weight_b) {
    return pointwise<kernels::BlendFunctors>("blend", [=](auto& blend, const Binding& binding) {
        using Work = decltype(blend.weight_a);
        blend = {Parameter(binding, "weight_a").finite<Work>(weight_a),
                 Parameter(binding, "weight_b").finite<Work>(weight_b)};
    });
}

PointwiseNode convert_node(const Scalar& multiplier, const Scalar& offset) {
    return pointwise<kernels::AffineFunctors>("convert", [=](auto& affine, const Binding& binding) {
        Parameter(binding, "multiplier")
            .spread_finite(multiplier, binding.output.channels, affine.multipliers);
        Parameter(binding, "offset").spread_finite(offset, binding.output.channels, affine.offsets);
    });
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

Pipeline& Pipeline::scale_channels(const Scalar& weights, const StepOptions<WriteOptions>& options) {
    return append(step(scale_channels_node(weights), with_usual_alpha(options, usual_alpha_for(weights))));
}

Pipeline& Pipeline::blend(Input b, double weight_a, double weight_b,
                          const StepOptions<WriteOptions>& options) {
    return append(step(blend_node(weight_a, weight_b), options, b));
}

Pipeline& Pipeline::convert(Type type, const StepOptions<WriteOptions>& options) {
    return convert(type, 1.0, no_offset, options);
}

Pipeline& Pipeline::convert(Type type, const Scalar& multiplier, const Scalar& offset,
                            const StepOptions<WriteOptions>& options) {
    check_enum("convert", "type", type, Type::f32);
    Step conversion = step(convert_node(multiplier, offset), options);
    conversion.wanted_type = type;
    return append(std::move(conversion));
}

}  // namespace cuimg
