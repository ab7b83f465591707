#include <cuimg/color.hpp>

#include "kernels/functors/color_matrix.hpp"
#include "src/base/parameters.hpp"
#include "src/graph/pointwise_node.hpp"
#include "src/graph/step.hpp"

namespace cuimg {
namespace {

PointwiseNode color_matrix_node(const ColorMatrix& matrix) {
    return pointwise<kernels::ColorMatrixFunctors>(
        "apply_color_matrix", [=](auto& functor, const Binding& binding) {
            for (int c = 0; c < 3; ++c) {
                const auto entry = [&](int column) {
                    return Parameter(binding, "matrix").finite<float>(matrix.rows[c][column]);
                };
                functor.rows[c] = {{entry(0), entry(1), entry(2)}, entry(3)};
            }
        });
}

}  // namespace

void apply_color_matrix(ConstImageView src, ImageView dst, const ColorMatrix& matrix, StreamRef stream) {
    apply_color_matrix(src, dst, matrix, WriteOptions(), stream);
}

void apply_color_matrix(ConstImageView src, ImageView dst, const ColorMatrix& matrix,
                        const WriteOptions& options, StreamRef stream) {
    run(color_matrix_node(matrix), In{"src", src}, Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::apply_color_matrix(const ColorMatrix& matrix, const StepOptions<WriteOptions>& options) {
    return append(step(color_matrix_node(matrix), options));
}

}  // namespace cuimg
