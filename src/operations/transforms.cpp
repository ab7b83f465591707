#include "src/operations/transforms.hpp"
#include "kernels/functors/parts/homography.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "src/base/number_check.hpp"
#include "src/runtime/float_state.hpp"

namespace cuimg {
namespace {

// Takes (1, 0, 0), (0, 1, 0), (0, 0, 1) and (1, 1, 1), in homogeneous coordinates, to the four points. Its
// columns are the first three points, each scaled by the area of the triangle that the other three make.
Homography from_basis_to(const char* operation, const std::array<PixelPoint, 4>& points) {
    const auto area = [&](int a, int b, int c) {
        const double twice = (points[b].x - points[a].x) * (points[c].y - points[a].y) -
                             (points[c].x - points[a].x) * (points[b].y - points[a].y);
        if (twice == 0) fail(ErrorCode::invalid_argument, operation, "three of the points lie on a line");
        return twice;
    };
    const double whole = area(0, 1, 2);
    const std::array scales{area(3, 1, 2) / whole, area(0, 3, 2) / whole, area(0, 1, 3) / whole};
    Homography matrix;
    for (int i = 0; i < 3; ++i) {
        matrix.rows[0][i] = scales[i] * points[i].x;
        matrix.rows[1][i] = scales[i] * points[i].y;
        matrix.rows[2][i] = scales[i];
    }
    return matrix;
}

}  // namespace

Homography product_of(const Homography& a, const Homography& b) {
    Homography product;
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) {
            product.rows[row][column] = a.rows[row][0] * b.rows[0][column] +
                                        a.rows[row][1] * b.rows[1][column] +
                                        a.rows[row][2] * b.rows[2][column];
        }
    }
    return product;
}

Homography as_homography(const AffineMatrix& matrix) {
    return kernels::bit_cast<Homography>(
        kernels::as_homography(kernels::bit_cast<kernels::AffineRecord>(matrix)));
}

void check_finite(const char* operation, const Homography& matrix) {
    for (const auto& row : matrix.rows) {
        for (const double entry : row) NumberCheck(operation, "an entry of the matrix").finite<double>(entry);
    }
}

Homography inverse_for(const char* operation, const Homography& matrix) {
    const StandardFloatState standard_floats;
    check_finite(operation, matrix);
    const auto inverted = kernels::bit_cast<Homography>(
        kernels::inverse_of(kernels::bit_cast<kernels::HomographyRecord>(matrix)));
    for (int i = 0; i < 9; ++i) {
        if (!std::isfinite(inverted.rows[i / 3][i % 3]))
            fail(ErrorCode::invalid_argument, operation, "the matrix has no inverse");
    }
    return inverted;
}

Homography inverse(const Homography& matrix) {
    return inverse_for("inverse", matrix);
}

AffineMatrix inverse(const AffineMatrix& matrix) {
    const Homography square = inverse(as_homography(matrix));
    AffineMatrix inverted;
    for (int row = 0; row < 2; ++row) std::copy_n(square.rows[row], 3, inverted.rows[row]);
    return inverted;
}

AffineMatrix rotation_about(PixelPoint center, double degrees, double scale) {
    constexpr double radians_per_degree = 3.14159265358979323846 / 180;
    const StandardFloatState standard_floats;
    int quarters = 0;
    const double rest =
        std::remquo(NumberCheck("rotation_about", "degrees").finite<double>(degrees), 90.0, &quarters);
    double cosine = scale * std::cos(rest * radians_per_degree);
    double sine = scale * std::sin(rest * radians_per_degree);
    for (int turn = 0; turn < (quarters & 3); ++turn) sine = std::exchange(cosine, -sine);
    return {{{cosine, sine, (1 - cosine) * center.x - sine * center.y},
             {-sine, cosine, sine * center.x + (1 - cosine) * center.y}}};
}

Homography homography_between(const std::array<PixelPoint, 4>& from, const std::array<PixelPoint, 4>& to) {
    constexpr const char* caller = "homography_between";
    const StandardFloatState standard_floats;
    Homography matrix =
        product_of(from_basis_to(caller, to), inverse_for(caller, from_basis_to(caller, from)));
    check_finite(caller, matrix);
    const double corner = matrix.rows[2][2];
    for (int i = 0; i < 9 && corner != 0; ++i) matrix.rows[i / 3][i % 3] /= corner;
    return matrix;
}

}  // namespace cuimg
