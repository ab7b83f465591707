// From a caller's matrix to the one that the gather engine takes.
#pragma once

#include "kernels/core/records.hpp"
#include "kernels/engines/gather/positions.hpp"

namespace cuimg::kernels {

CUIMG_FN HomographyRecord as_homography(const HomographyRecord& matrix) {
    return matrix;
}

CUIMG_FN HomographyRecord as_homography(const AffineRecord& matrix) {
    const auto& [x, y] = matrix.rows;
    return {{{x[0], x[1], x[2]}, {y[0], y[1], y[2]}, {0, 0, 1}}};
}

// If the matrix has none, some entries are NaN or infinite.
CUIMG_FN HomographyRecord inverse_of(const HomographyRecord& matrix) {
    const auto cofactor = [&](int row, int column) {
        const auto at = [&](int down, int right) {
            return matrix.rows[(row + down) % 3][(column + right) % 3];
        };
        return at(1, 1) * at(2, 2) - at(1, 2) * at(2, 1);
    };
    // Along the last row, so that the inverse of an affine matrix ends in exactly 0, 0, 1.
    const auto& last = matrix.rows[2];
    const double determinant = last[0] * cofactor(2, 0) + last[1] * cofactor(2, 1) + last[2] * cofactor(2, 2);
    // Dividing by an infinite determinant would give zeros.
    const double divisor = is_nan(determinant * 0) ? determinant * 0 : determinant;
    HomographyRecord inverse{};
    CUIMG_UNROLL
    for (int i = 0; i < 9; ++i) inverse.rows[i / 3][i % 3] = cofactor(i % 3, i / 3) / divisor;
    return inverse;
}

// A homography may have any scale, and the engine's floats could not. A power of two changes no result.
CUIMG_FN MapMatrix map_matrix(const HomographyRecord& to_source) {
    const auto& last = to_source.rows[2];
    const double largest = greater(greater(absolute(last[0]), absolute(last[1])), absolute(last[2]));
    int exponent = 0;
    if (!is_nan(largest * 0)) frexp(largest, &exponent);
    MapMatrix matrix{};
    CUIMG_UNROLL
    for (int i = 0; i < 9; ++i) matrix.rows[i / 3][i % 3] = ldexp(to_source.rows[i / 3][i % 3], 1 - exponent);
    const bool is_affine = last[0] == 0 && last[1] == 0 && matrix.rows[2][2] == 1;
    matrix.kind = is_affine ? MapKind::affine : MapKind::projective;
    return matrix;
}

template <class AnyMatrix>
struct WarpSetup {
    using Record = AnyMatrix;
    static constexpr int record_count = 1;

    bool inverts;  // Whether the record goes from the source to the output.

    CUIMG_FN void operator()(MapMatrix& matrix, int /*channels*/, const Record* given) const {
        const HomographyRecord square = as_homography(*given);
        matrix = map_matrix(inverts ? inverse_of(square) : square);
    }
};

}  // namespace cuimg::kernels
