#include <cuimg/accumulate.hpp>

#include "kernels/functors/accumulate.hpp"
#include "src/dispatch/parameters.hpp"
#include "src/dispatch/pointwise.hpp"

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
    run(pointwise<Accumulators<kernels::AddSquare>>("accumulate_square"), {In{"sum", sum}, In{"src", src}},
        Out{"sum", sum}, options, stream);
}

void accumulate_product(ConstImageView a, ConstImageView b, ImageView sum, StreamRef stream) {
    accumulate_product(a, b, sum, WriteOptions(), stream);
}

void accumulate_product(ConstImageView a, ConstImageView b, ImageView sum, const WriteOptions& options,
                        StreamRef stream) {
    run(pointwise<Accumulators<kernels::AddProduct>>("accumulate_product"),
        {In{"sum", sum}, In{"a", a}, In{"b", b}}, Out{"sum", sum}, options, stream);
}

}  // namespace cuimg
