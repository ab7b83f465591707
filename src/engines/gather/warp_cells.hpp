// Where the pixels of a warp or a remap come from on the CPU, for one row of a cell at a time.
#pragma once

#include <algorithm>
#include <array>

#include "kernels/functors/parts/warp_methods.hpp"

namespace cuimg::cpu {

// The offsets at which every method's taps are readable, with 6 more bytes on either side for loading whole
// words, and whose fixed point fits in an int.
struct InnerOffsets {
    kernels::SourceOffset least;
    kernels::SourceOffset end;

    InnerOffsets(const kernels::Bounds& readable, kernels::Anchor anchor) {
        using kernels::s64;
        const auto from_anchor = [](s64 pixel, int origin) {
            constexpr s64 farthest = (1 << (31 - kernels::position_bits)) - 2;
            return static_cast<float>(std::clamp(pixel - origin, -farthest, farthest)) *
                   kernels::units_per_pixel;
        };
        least = {from_anchor(s64{readable.left} + 7, anchor.x), from_anchor(s64{readable.top} + 1, anchor.y)};
        end = {from_anchor(s64{readable.right} - 9, anchor.x),
               from_anchor(s64{readable.bottom} - 3, anchor.y)};
    }

    bool has(kernels::SourceOffset offset) const {
        // NOLINTNEXTLINE(readability-implicit-bool-conversion): without branches, the loop is vectorised.
        return (offset.x >= least.x) & (offset.x < end.x) & (offset.y >= least.y) & (offset.y < end.y);
    }
};

// The offsets at which every method's taps are all past an edge of the image.
struct OuterOffsets {
    kernels::SourceOffset before;
    kernels::SourceOffset after;

    OuterOffsets(const kernels::Surround& image, kernels::Anchor anchor) {
        const auto from_anchor = [](kernels::s64 pixel, int origin) {
            return static_cast<float>(pixel - origin) * kernels::units_per_pixel;
        };
        constexpr kernels::s64 reach = 3;
        before = {from_anchor(-reach, anchor.x), from_anchor(-reach, anchor.y)};
        after = {from_anchor(image.width + reach, anchor.x), from_anchor(image.height + reach, anchor.y)};
    }

    // A rounded bound is the nearest float, so an offset that is past it is also past the exact one.
    bool has(kernels::SourceOffset offset) const {
        // NOLINTNEXTLINE(readability-implicit-bool-conversion): without branches, the loop is vectorised.
        return (offset.x < before.x) | (offset.x > after.x) | (offset.y < before.y) | (offset.y > after.y);
    }
};

// The offsets that AxisTaps::nearby() takes.
struct NearOffsets {
    kernels::Anchor anchor;

    bool has(kernels::SourceOffset offset) const {
        using Taps = kernels::AxisTaps<kernels::BilinearTaps>;
        const bool is_near_across = Taps::is_near(offset.x, anchor.x);
        const bool is_near_down = Taps::is_near(offset.y, anchor.y);
        // NOLINTNEXTLINE(readability-implicit-bool-conversion): likewise.
        return is_near_across & is_near_down;
    }
};

template <class T>
using CellRow = std::array<T, kernels::map_cell_side>;

// Where the pixels of a cell's row come from.
struct RowOffsets {
    CellRow<float> x;
    CellRow<float> y;

    kernels::SourceOffset operator[](int column) const { return {x[column], y[column]}; }
    void set(int column, kernels::SourceOffset offset) {
        x[column] = offset.x;
        y[column] = offset.y;
    }

    // `Kind` is one of the three above.
    template <class Kind>
    bool are_all(const Kind& kind) const {
        int outside = 0;
        for (int column = 0; column < kernels::map_cell_side; ++column)
            outside |= kind.has((*this)[column]) ? 0 : 1;
        return outside == 0;
    }
};

// A cell of a warp or a remap. `offsets(row, first, end)` has at least the columns between those two.
template <class Settings, class T>
class Cell {
public:
    Cell(const Settings& settings, kernels::PixelPlace corner) : settings_(settings), corner_(corner) {
        if constexpr (has_matrix)
            map_ = settings.matrix.given.template checked_cell_map<T>(settings.input, corner.x, corner.y);
    }

    const kernels::Surround& image() const { return settings_.input; }
    kernels::Anchor anchor() const { return map_.anchor; }
    // Then only position() says where a pixel comes from.
    bool is_far() const { return map_.is_far(); }

    RowOffsets offsets(int row, [[maybe_unused]] int first, [[maybe_unused]] int end) const {
        RowOffsets found;
        if constexpr (has_matrix) {
            for (int column = 0; column < kernels::map_cell_side; ++column)
                found.set(column,
                          map_.offset(map_.kind, static_cast<float>(column), static_cast<float>(row)));
        } else {
            if (end - first < kernels::map_cell_side) found = {};
            const kernels::PixelPlace place{corner_.x + first, corner_.y + row};
            const kernels::u8* const x = settings_.entry(settings_.x, place);
            const kernels::u8* const y = settings_.entry(settings_.y, place);
            // With a constant step, the loop is vectorised.
            const auto find = [&](std::size_t step) {
                for (int i = 0; i < end - first; ++i)
                    found.set(first + i, Settings::offset_in(x + i * step, y + i * step, false));
            };
            settings_.step == 1 ? find(sizeof(float)) : find(2 * sizeof(float));
        }
        return found;
    }

    kernels::SourcePosition position([[maybe_unused]] int column, [[maybe_unused]] int row,
                                     kernels::SourceOffset offset) const {
        if constexpr (has_matrix) {
            if (is_far())
                return settings_.matrix.given.position_in_doubles(corner_.x + column, corner_.y + row);
        }
        return {map_.anchor, offset};
    }

private:
    static constexpr bool has_matrix = std::is_same_v<Settings, kernels::WarpMatrix>;

    const Settings& settings_;
    kernels::PixelPlace corner_;
    kernels::CellMap map_{};
};

// Calls `visit(corner, part)` for each cell that has wanted pixels. `part` counts from the corner.
template <class Visit>
void for_each_cell(const kernels::Bounds& wanted, const Visit& visit) {
    constexpr int side = kernels::map_cell_side;
    for (int row = wanted.top / side; row <= (wanted.bottom - 1) / side; ++row) {
        for (int column = wanted.left / side; column <= (wanted.right - 1) / side; ++column) {
            const int x = column * side;
            const int y = row * side;
            visit(
                kernels::PixelPlace{x, y},
                kernels::Bounds{wanted.left - x, wanted.top - y, wanted.right - x, wanted.bottom - y}.within(
                    {0, 0, side, side}));
        }
    }
}

}  // namespace cuimg::cpu
