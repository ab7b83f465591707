#include "src/operations/composite.hpp"

#include <cuimg/composite.hpp>

#include "kernels/functors/composite.hpp"
#include "src/graph/nodes/step.hpp"

namespace cuimg {
namespace {

PointwiseNode composite_node() {
    return pointwise<kernels::CompositeFunctors>("composite");
}

PointwiseNode over_node() {
    return pointwise<kernels::OverFunctors>("composite_over");
}

}  // namespace

PointwiseNode premultiply_node() {
    return pointwise<kernels::PremultiplyFunctors>("premultiply");
}

PointwiseNode unpremultiply_node(Unpremultiplied rounding) {
    return pointwise<kernels::UnpremultiplyFunctors>(
        "unpremultiply", [rounding](auto& functor, const Binding& /*binding*/) {
            functor.rounds_down = rounding == Unpremultiplied::down;
        });
}

void composite(ConstImageView top, ConstImageView bottom, ConstImageView alpha, ImageView dst,
               StreamRef stream) {
    composite(top, bottom, alpha, dst, WriteOptions(), stream);
}

void composite(ConstImageView top, ConstImageView bottom, ConstImageView alpha, ImageView dst,
               const WriteOptions& options, StreamRef stream) {
    run(composite_node(), {In{"top", top}, In{"bottom", bottom}, In{"alpha", alpha}}, Out{"dst", dst},
        options, stream);
}

void composite_over(ConstImageView top, ConstImageView bottom, ImageView dst, StreamRef stream) {
    composite_over(top, bottom, dst, WriteOptions(), stream);
}

void composite_over(ConstImageView top, ConstImageView bottom, ImageView dst, const WriteOptions& options,
                    StreamRef stream) {
    run(over_node(), {In{"top", top}, In{"bottom", bottom}}, Out{"dst", dst}, options, stream);
}

void premultiply(ConstImageView src, ImageView dst, StreamRef stream) {
    premultiply(src, dst, WriteOptions(), stream);
}

void premultiply(ConstImageView src, ImageView dst, const WriteOptions& options, StreamRef stream) {
    run(premultiply_node(), In{"src", src}, Out{"dst", dst}, options, stream);
}

void unpremultiply(ConstImageView src, ImageView dst, StreamRef stream) {
    unpremultiply(src, dst, WriteOptions(), stream);
}

void unpremultiply(ConstImageView src, ImageView dst, const WriteOptions& options, StreamRef stream) {
    run(unpremultiply_node(Unpremultiplied::half_up), In{"src", src}, Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::composite(Input bottom, Input alpha, const StepOptions<WriteOptions>& options) {
    return append(step(composite_node(), options,
                       {Operand{"top", current_image}, Operand{"bottom", bottom}, Operand{"alpha", alpha}}));
}

Pipeline& Pipeline::composite_over(Input bottom, const StepOptions<WriteOptions>& options) {
    return append(step(over_node(), options, {Operand{"top", current_image}, Operand{"bottom", bottom}}));
}

Pipeline& Pipeline::premultiply(const StepOptions<WriteOptions>& options) {
    return append(step(premultiply_node(), options));
}

Pipeline& Pipeline::unpremultiply(const StepOptions<WriteOptions>& options) {
    return append(step(unpremultiply_node(Unpremultiplied::half_up), options));
}

}  // namespace cuimg
