#include <cuimg/linear.hpp>

#include "kernels/functors/linear.hpp"
#include "src/dispatch/parameters.hpp"
#include "src/dispatch/pointwise.hpp"

namespace cuimg {
namespace {

WriteOptions with_usual_alpha(WriteOptions options, Alpha usual) {
    options.alpha = options.alpha.value_or(usual);
    return options;
}

PointwiseOperation scale_channels_operation(const Scalar& given) {
    return pointwise<kernels::ScaleChannelsFunctors>(
        "scale_channels", [given](auto& scale, const Binding& binding) {
            Scalar weights = given;
            if (binding.output.channels == 4 && weights.size() == 3) weights.push_back(1);
            Parameter(binding, "weights").spread_finite(weights, binding.output.channels, scale.weights);
        });
}

PointwiseOperation blend_operation(double weight_a, double weight_b) {
    return pointwise<kernels::BlendFunctors>("blend", [=](auto& blend, const Binding& binding) {
        using Work = decltype(blend.weight_a);
        blend = {Parameter(binding, "weight_a").finite<Work>(weight_a),
                 Parameter(binding, "weight_b").finite<Work>(weight_b)};
    });
}

PointwiseOperation convert_operation(const Scalar& multiplier, const Scalar& offset) {
    return pointwise<kernels::AffineFunctors>("convert", [=](auto& affine, const Binding& binding) {
        Parameter(binding, "multiplier")
            .spread_finite(multiplier, binding.output.channels, affine.multipliers);
        Parameter(binding, "offset").spread_finite(offset, binding.output.channels, affine.offsets);
    });
}

}  // namespace

void invert(ConstImageView src, ImageView dst, StreamRef stream) {
    invert(src, dst, WriteOptions(), stream);
}

void invert(ConstImageView src, ImageView dst, const WriteOptions& options, StreamRef stream) {
    run(pointwise<kernels::InvertFunctors>("invert"), In{"src", src}, Out{"dst", dst},
        with_usual_alpha(options, Alpha::copy), stream);
}

void scale_channels(ConstImageView src, ImageView dst, const Scalar& weights, StreamRef stream) {
    scale_channels(src, dst, weights, WriteOptions(), stream);
}

void scale_channels(ConstImageView src, ImageView dst, const Scalar& weights, const WriteOptions& options,
                    StreamRef stream) {
    run(scale_channels_operation(weights), In{"src", src}, Out{"dst", dst},
        with_usual_alpha(options, weights.size() == 4 ? Alpha::process : Alpha::copy), stream);
}

void blend(ConstImageView a, ConstImageView b, ImageView dst, double weight_a, double weight_b,
           StreamRef stream) {
    blend(a, b, dst, weight_a, weight_b, WriteOptions(), stream);
}

void blend(ConstImageView a, ConstImageView b, ImageView dst, double weight_a, double weight_b,
           const WriteOptions& options, StreamRef stream) {
    run(blend_operation(weight_a, weight_b), {In{"a", a}, In{"b", b}}, Out{"dst", dst}, options, stream);
}

void convert(ConstImageView src, ImageView dst, StreamRef stream) {
    convert(src, dst, WriteOptions(), stream);
}

void convert(ConstImageView src, ImageView dst, const WriteOptions& options, StreamRef stream) {
    convert(src, dst, 1.0, -0.0, options, stream);  // Adding +0 would turn -0 into +0.
}

void convert(ConstImageView src, ImageView dst, const Scalar& multiplier, const Scalar& offset,
             StreamRef stream) {
    convert(src, dst, multiplier, offset, WriteOptions(), stream);
}

void convert(ConstImageView src, ImageView dst, const Scalar& multiplier, const Scalar& offset,
             const WriteOptions& options, StreamRef stream) {
    run(convert_operation(multiplier, offset), In{"src", src}, Out{"dst", dst}, options, stream);
}

}  // namespace cuimg
