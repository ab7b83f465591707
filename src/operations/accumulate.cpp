#include <cuimg/accumulate.hpp>

#include "kernels/functors/accumulate.hpp"
#include "src/dispatch/parameters.hpp"
#include "src/dispatch/pointwise.hpp"
#include "src/pipeline/step.hpp"

namespace cuimg {
namespace {

using kernels::Accumulators;

PointwiseOperation plain_operation() {
    return pointwise<Accumulators<kernels::AddWeighted>>("accumulate",
                                                         [](auto& add, const Binding& /*binding*/) {
                                                             add = {1, 1};
                                                         });
}

PointwiseOperation weighted_operation(double weight) {
    return pointwise<Accumulators<kernels::AddWeighted>>(
        "accumulate_weighted", [weight](auto& add, const Binding& binding) {
            add.weight = Parameter(binding, "weight").finite<float>(weight);
            add.weight_of_sum = 1 - add.weight;
        });
}

PointwiseOperation square_operation() {
    return pointwise<Accumulators<kernels::AddSquare>>("accumulate_square");
}

PointwiseOperation product_operation() {
    return pointwise<Accumulators<kernels::AddProduct>>("accumulate_product");
}

Step sum_step(PointwiseOperation operation, const WriteOptions& options,
              const PerChannel<Operand>& sum_first) {
    Step made = step(std::move(operation), options, sum_first);
    made.kept = sum_first[0].view;
    return made;
}

}  // namespace

void accumulate(ConstImageView src, ImageView sum, StreamRef stream) {
    accumulate(src, sum, WriteOptions(), stream);
}

void accumulate(ConstImageView src, ImageView sum, const WriteOptions& options, StreamRef stream) {
    run(plain_operation(), {In{"sum", sum}, In{"src", src}}, Out{"sum", sum}, options, stream);
}

void accumulate_weighted(ConstImageView src, ImageView sum, double weight, StreamRef stream) {
    accumulate_weighted(src, sum, weight, WriteOptions(), stream);
}

void accumulate_weighted(ConstImageView src, ImageView sum, double weight, const WriteOptions& options,
                         StreamRef stream) {
    run(weighted_operation(weight), {In{"sum", sum}, In{"src", src}}, Out{"sum", sum}, options, stream);
}

void accumulate_square(ConstImageView src, ImageView sum, StreamRef stream) {
    accumulate_square(src, sum, WriteOptions(), stream);
}

void accumulate_square(ConstImageView src, ImageView sum, const WriteOptions& options, StreamRef stream) {
    run(square_operation(), {In{"sum", sum}, In{"src", src}}, Out{"sum", sum}, options, stream);
}

void accumulate_product(ConstImageView a, ConstImageView b, ImageView sum, StreamRef stream) {
    accumulate_product(a, b, sum, WriteOptions(), stream);
}

void accumulate_product(ConstImageView a, ConstImageView b, ImageView sum, const WriteOptions& options,
                        StreamRef stream) {
    run(product_operation(), {In{"sum", sum}, In{"a", a}, In{"b", b}}, Out{"sum", sum}, options, stream);
}

Pipeline& Pipeline::accumulate(Input sum, const WriteOptions& options) {
    return append(sum_step(plain_operation(), options, {Operand{"sum", sum}, Operand{"src", so_far}}));
}

Pipeline& Pipeline::accumulate_weighted(Input sum, double weight, const WriteOptions& options) {
    return append(
        sum_step(weighted_operation(weight), options, {Operand{"sum", sum}, Operand{"src", so_far}}));
}

Pipeline& Pipeline::accumulate_square(Input sum, const WriteOptions& options) {
    return append(sum_step(square_operation(), options, {Operand{"sum", sum}, Operand{"src", so_far}}));
}

Pipeline& Pipeline::accumulate_product(Input b, Input sum, const WriteOptions& options) {
    return append(
        sum_step(product_operation(), options, {Operand{"sum", sum}, Operand{"a", so_far}, Operand{"b", b}}));
}

}  // namespace cuimg
