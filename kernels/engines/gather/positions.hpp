// Where the pixels of a warp or a remap come from.
//
// The output is cut into square *cells*. A float could not hold a position in a large image precisely, and
// most GPUs are slow at doubles. So for each cell the matrix is moved, in double, to an *anchor* near that
// cell's source, and each pixel then needs only a small offset from there, in float. A *far* cell, whose
// source is too large for that, works out each pixel's position in double. The cells are the same on the CPU,
// and so are the bits.
#pragma once

#include "kernels/core/approximate.hpp"
#include "kernels/core/records.hpp"
#include "kernels/functors/parts/moves.hpp"

namespace cuimg::kernels {

inline constexpr int map_cell_side = warp_size;
inline constexpr int remap_rows_per_warp = 2 * quad_pixels;

// Positions are in fixed point, with this many bits of fraction.
inline constexpr int position_bits = 16;
inline constexpr float units_per_pixel = 1 << position_bits;

// From the anchor, in those units. It may be infinite or NaN.
struct SourceOffset {
    float x;
    float y;
};

struct Anchor {
    int x;
    int y;
};

struct SourcePosition {
    Anchor anchor;
    SourceOffset offset;
};

enum class MapKind { affine, projective };

struct alignas(16) CellMap {
    MapKind kind;
    Anchor anchor;
    Pixel<float, 3> x;  // Each has a weight for the column and the row within the cell, and a constant.
    Pixel<float, 3> y;
    Pixel<float, 3> w;

    CUIMG_FN static float at(const Pixel<float, 3>& weights, float column, float row) {
        return multiply_add(weights[1], row, multiply_add(weights[0], column, weights[2]));
    }

    // The column and the row are whole numbers.
    CUIMG_FN SourceOffset offset(MapKind known_kind, float column, float row) const {
        const SourceOffset undivided{at(x, column, row), at(y, column, row)};
        if (known_kind != MapKind::projective) return undivided;
        const float reciprocal = reciprocal_of_ordinary(at(w, column, row));
        return {undivided.x * reciprocal, undivided.y * reciprocal};
    }

    // Whether this corner of the cell is within so many pixels of the anchor, and far from a horizon. If all
    // four are, the cell's source lies between theirs.
    CUIMG_FN bool has_corner_within(int corner, float pixels) const {
        const SourceOffset place = corner_offset(corner);
        constexpr float least_ordinary_w = 0x1p-120F;
        return absolute(place.x) < pixels * units_per_pixel && absolute(place.y) < pixels * units_per_pixel &&
               absolute(w[2]) > least_ordinary_w &&
               absolute(at(w, corner_column(corner), corner_row(corner)) - w[2]) < 0.5F * absolute(w[2]);
    }
    CUIMG_FN SourceOffset corner_offset(int corner) const {
        return offset(kind, corner_column(corner), corner_row(corner));
    }

    // A far cell's offsets are NaN, so no path for inner pixels takes them.
    CUIMG_FN void mark_as_far() { x[2] = bit_cast<float>(0x7FC00000U); }
    CUIMG_FN bool is_far() const { return is_nan(x[2]); }

private:
    CUIMG_FN static float corner_column(int corner) { return corner % 2 == 0 ? 0 : map_cell_side - 1; }
    CUIMG_FN static float corner_row(int corner) { return corner < 2 ? 0 : map_cell_side - 1; }
};

// How far from its anchor a cell's source may reach, in pixels, for the float offsets to give samples of this
// type the precision that warp.hpp promises. Those are off by up to 8 units in their last place.
template <class T>
inline constexpr float precise_reach = is_same<T, u8> ? 1000 : 100;

// From the output to the source.
struct MapMatrix {
    MapKind kind;
    double rows[3][3];  // The last row's largest entry is about 1.

    CUIMG_FN double row_at(int row, int x, int y) const {
        return multiply_add(rows[row][1], static_cast<double>(y),
                            multiply_add(rows[row][0], static_cast<double>(x), rows[row][2]));
    }

    // The last row's value. Its terms cancel next to a horizon, where the rounding error of a partial sum
    // would move a position by a whole pixel. So that error is found (Knuth's two-sum) and added at the end.
    CUIMG_FN double divisor_at(double x, double y) const {
        const auto& [per_column, per_row, constant] = rows[2];
        const double product = per_column * x;
        const double sum = product + constant;
        const double added = sum - product;
        const double error =
            multiply_add(per_column, x, -product) + ((product - (sum - added)) + (constant - added));
        return multiply_add(per_row, y, sum) + error;
    }

    // For a pixel of a far cell.
    CUIMG_FN SourcePosition position_in_doubles(int x, int y) const {
        const double reciprocal = 1 / divisor_at(x, y);
        const double place[]{row_at(0, x, y) * reciprocal, row_at(1, x, y) * reciprocal};
        const Anchor anchor{round_to_integer<s32>(place[0]), round_to_integer<s32>(place[1])};
        return {anchor,
                {static_cast<float>(place[0] - anchor.x) * units_per_pixel,
                 static_cast<float>(place[1] - anchor.y) * units_per_pixel}};
    }

    // For the cell whose top left pixel this is.
    CUIMG_FN CellMap cell_map(const Surround& source, int left, int top) const {
        const double corner[]{row_at(0, left, top), row_at(1, left, top), row_at(2, left, top)};
        // Any anchor near the cell's source would be right. A homography's is kept in the image, unless that
        // is far off.
        const auto anchor_of = [&](int row, int length) {
            constexpr float far = 1 << 30;
            constexpr float margin = 32;
            const float position = static_cast<float>(corner[row]) / static_cast<float>(corner[2]);
            const bool is_kept_inside = kind == MapKind::projective && position > -margin &&
                                        position < static_cast<float>(length) + margin;
            const float least = is_kept_inside ? 0 : -far;
            const float most = is_kept_inside ? lesser(static_cast<float>(length), far) : far;
            return static_cast<int>(position > least ? lesser(position, most) : least);
        };
        const auto from_anchor = [&](int row, double anchor) {
            const auto moved = [&](double entry, double of_w) {
                return static_cast<float>(multiply_add(-anchor, of_w, entry)) * units_per_pixel;
            };
            return Pixel<float, 3>{moved(rows[row][0], rows[2][0]), moved(rows[row][1], rows[2][1]),
                                   moved(corner[row], corner[2])};
        };
        const Anchor anchor{anchor_of(0, source.width), anchor_of(1, source.height)};
        return {
            kind,
            anchor,
            from_anchor(0, anchor.x),
            from_anchor(1, anchor.y),
            {static_cast<float>(rows[2][0]), static_cast<float>(rows[2][1]), static_cast<float>(corner[2])}};
    }

    // The same, marked as far if it is for samples of this type.
    template <class T>
    CUIMG_FN CellMap checked_cell_map(const Surround& source, int left, int top) const {
        CellMap map = cell_map(source, left, top);
        CUIMG_KEEP_ROLLED
        for (int corner = 0; corner < 4; ++corner) {
            if (!map.has_corner_within(corner, precise_reach<T>)) map.mark_as_far();
        }
        return map;
    }
};

// An offset below this, with a method's shift, fits in an int.
inline constexpr int most_near_units = highest<s32> - (4 << position_bits) + 1;

// The position of a pixel's first tap, for an offset below most_near_units.
template <class Method>
struct TapPosition {
    static constexpr u32 fraction_mask = (1 << position_bits) - 1;

    int x;
    int y;

    CUIMG_FN explicit TapPosition(SourceOffset offset)
        : TapPosition(round_to_integer<s32>(offset.x), round_to_integer<s32>(offset.y)) {}
    CUIMG_FN static TapPosition of_units(int x_units, int y_units) { return {x_units, y_units}; }

    CUIMG_FN int column() const { return x >> position_bits; }
    CUIMG_FN int row() const { return y >> position_bits; }
    CUIMG_FN u32 x_fraction() const { return x & fraction_mask; }
    CUIMG_FN u32 y_fraction() const { return y & fraction_mask; }

private:
    CUIMG_FN TapPosition(int x_units, int y_units) : x(x_units + Method::shift), y(y_units + Method::shift) {}
};

// A pixel's taps along one axis, after the border rule.
template <class Method>
struct AxisTaps {
    int indices[Method::taps];
    u32 fraction;
    u32 constants;  // Bit i says that tap i is the border's constant. Its index is then that of any pixel.

    CUIMG_FN bool are_all_constant() const { return constants == (1 << Method::taps) - 1; }

    CUIMG_FN static bool is_near(float offset, int anchor) {
        constexpr int farthest = 1 << 30;
        return absolute(offset) < most_near_units && anchor >= -farthest && anchor <= farthest;
    }

    CUIMG_FN static AxisTaps nearby(float offset, int anchor, int length, BorderRule rule) {
        const TapPosition<Method> position(SourceOffset{offset, 0});
        AxisTaps taps{{}, position.x_fraction(), 0};
        CUIMG_UNROLL
        for (int i = 0; i < Method::taps; ++i) {
            const int index = anchor + position.column() + i;
            taps.indices[i] = folded_index(index, length, rule);
            taps.constants |= rule == BorderRule::constant && taps.indices[i] != index ? 1U << i : 0;
        }
        return taps;
    }

    // The same for any offset. With a NaN, all taps are the constant, whatever the rule.
    CUIMG_FN static AxisTaps anywhere(float offset, int anchor, int length, BorderRule rule) {
        if (is_nan(offset)) return {{}, 0, (1 << Method::taps) - 1};
        constexpr float far = 0x1p50F;
        const auto units = static_cast<s64>(rintf(clamp(offset, -far, far))) + Method::shift;
        AxisTaps taps{{}, static_cast<u32>(units) & TapPosition<Method>::fraction_mask, 0};
        for (int i = 0; i < Method::taps; ++i) {
            const int index = far_border_index(anchor + (units >> position_bits) + i, length, rule);
            taps.indices[i] = greater(index, 0);
            taps.constants |= index == outside ? 1U << i : 0;
        }
        return taps;
    }
};

}  // namespace cuimg::kernels
