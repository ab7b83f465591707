#include <cuimg/composite.hpp>

#include "kernels/functors/composite.hpp"
#include "src/graph/pointwise_node.hpp"
#include "src/graph/step.hpp"

namespace cuimg {
namespace {

PointwiseNode composite_node() {
    return pointwise<kernels::CompositeFunctors>("composite");
}

PointwiseNode over_node() {
    return pointwise<kernels::OverFunctors>("composite_over");
}

}  // namespace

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

Pipeline& Pipeline::composite(Input bottom, Input alpha, const WriteOptions& options) {
    return append(step(composite_node(), options,
                       {Operand{"top", current_image}, Operand{"bottom", bottom}, Operand{"alpha", alpha}}));
}

Pipeline& Pipeline::composite_over(Input bottom, const WriteOptions& options) {
    return append(step(over_node(), options, {Operand{"top", current_image}, Operand{"bottom", bottom}}));
}

}  // namespace cuimg
