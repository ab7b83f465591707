#include <cuimg/accumulate.hpp>

#include "kernels/functors/accumulate.hpp"
#include "src/graph/nodes/changing_node.hpp"
#include "src/graph/nodes/step.hpp"

namespace cuimg {
namespace {

using kernels::Accumulators;

PointwiseNode plain_node() {
    return pointwise<Accumulators<kernels::AddWeighted>>("accumulate",
                                                         [](auto& add, const Binding& /*binding*/) {
                                                             add = {1, 1};
                                                         });
}

auto weighted_node(const GivenValue& weight) {
    return changing<Accumulators<kernels::AddWeighted>>("accumulate_weighted", kernels::WeightSetup{},
                                                        {{"weight", weight, check_weights}});
}

PointwiseNode square_node() {
    return pointwise<Accumulators<kernels::AddSquare>>("accumulate_square");
}

PointwiseNode product_node() {
    return pointwise<Accumulators<kernels::AddProduct>>("accumulate_product");
}

// Where a mask is 0, the step gives the old sum, and not the current image.
template <class AnyNode>
Step sum_step(const AnyNode& node, const WriteOptions& options, const PerChannel<Operand>& sum_first) {
    Step made = step(node, options, sum_first);
    made.passed_on = sum_first[0].view;
    return made;
}

}  // namespace

void accumulate(ConstImageView src, ImageView sum, StreamRef stream) {
    accumulate(src, sum, WriteOptions(), stream);
}

void accumulate(ConstImageView src, ImageView sum, const WriteOptions& options, StreamRef stream) {
    run(plain_node(), {In{"sum", sum}, In{"src", src}}, Out{"sum", sum}, options, stream);
}

void accumulate_weighted(ConstImageView src, ImageView sum, double weight, StreamRef stream) {
    accumulate_weighted(src, sum, weight, WriteOptions(), stream);
}

void accumulate_weighted(ConstImageView src, ImageView sum, double weight, const WriteOptions& options,
                         StreamRef stream) {
    run(weighted_node(weight), {In{"sum", sum}, In{"src", src}}, Out{"sum", sum}, options, stream);
}

void accumulate_square(ConstImageView src, ImageView sum, StreamRef stream) {
    accumulate_square(src, sum, WriteOptions(), stream);
}

void accumulate_square(ConstImageView src, ImageView sum, const WriteOptions& options, StreamRef stream) {
    run(square_node(), {In{"sum", sum}, In{"src", src}}, Out{"sum", sum}, options, stream);
}

void accumulate_product(ConstImageView a, ConstImageView b, ImageView sum, StreamRef stream) {
    accumulate_product(a, b, sum, WriteOptions(), stream);
}

void accumulate_product(ConstImageView a, ConstImageView b, ImageView sum, const WriteOptions& options,
                        StreamRef stream) {
    run(product_node(), {In{"sum", sum}, In{"a", a}, In{"b", b}}, Out{"sum", sum}, options, stream);
}

Pipeline& Pipeline::accumulate(Input sum, const StepOptions<WriteOptions>& options) {
    return append(sum_step(plain_node(), options, {Operand{"sum", sum}, Operand{"src", current_image}}));
}

Pipeline& Pipeline::accumulate_weighted(Input sum, const Expr& weight,
                                        const StepOptions<WriteOptions>& options) {
    return append(
        sum_step(weighted_node(weight), options, {Operand{"sum", sum}, Operand{"src", current_image}}));
}

Pipeline& Pipeline::accumulate_square(Input sum, const StepOptions<WriteOptions>& options) {
    return append(sum_step(square_node(), options, {Operand{"sum", sum}, Operand{"src", current_image}}));
}

Pipeline& Pipeline::accumulate_product(Input b, Input sum, const StepOptions<WriteOptions>& options) {
    return append(sum_step(product_node(), options,
                           {Operand{"sum", sum}, Operand{"a", current_image}, Operand{"b", b}}));
}

}  // namespace cuimg
