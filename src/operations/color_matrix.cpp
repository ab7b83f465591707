#include <cuimg/color.hpp>

#include "kernels/functors/color_matrix.hpp"
#include "src/base/number_check.hpp"
#include "src/graph/nodes/changing_node.hpp"
#include "src/graph/nodes/step.hpp"

namespace cuimg {
namespace {

void check_entries(const Binding& binding, const char* name, const AnySource& matrix) {
    for (const auto& row : matrix.given.rows) {
        for (const double entry : row) NumberCheck(binding, name).finite<float>(entry);
    }
}

auto color_matrix_node(const GivenValue& matrix) {
    return changing<kernels::ColorMatrixFunctors>("apply_color_matrix", kernels::ColorMatrixSetup{},
                                                  {{"matrix", matrix, check_entries}});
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

Pipeline& Pipeline::apply_color_matrix(Value<ColorMatrix> matrix, const StepOptions<WriteOptions>& options) {
    return append(step(color_matrix_node(matrix), options));
}

}  // namespace cuimg
