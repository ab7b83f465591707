// Along each axis, a border rule is piecewise linear: it repeats the image forwards or backwards, or stays at
// an edge. A row of a warp whose taps all lie in one piece needs the rule only at its ends.
#pragma once

#include <optional>

#include "src/engines/gather/warp_cells.hpp"

namespace cuimg::cpu {

// One axis of a warp's input, whose readable pixels are from `first` on and before `end`.
struct SourceAxis {
    int length;
    int first;
    int end;
    kernels::BorderRule rule;
};

// Taps count from their cell's anchor. Inside the image, `origin` is that anchor and `step` is 1.
struct BorderPiece {
    int origin;
    int step;  // 1, -1 or 0.

    int pixel_of(int tap) const { return origin + step * tap; }

    // The piece with the taps from `first` to `last`, if there is one and those pixels are readable.
    static std::optional<BorderPiece> around(int anchor, int first, int last, const SourceAxis& axis) {
        using kernels::BorderRule;
        const int from = kernels::folded_index(anchor + first, axis.length, axis.rule);
        const int to = kernels::folded_index(anchor + last, axis.length, axis.rule);
        if (std::min(from, to) < axis.first || std::max(from, to) >= axis.end) return std::nullopt;
        if (axis.rule == BorderRule::constant && from != anchor + first) return std::nullopt;
        // Any fold between the two ends would bring them nearer to each other.
        if (to - from == last - first) return BorderPiece{from - first, 1};
        if (from - to == last - first && axis.rule != BorderRule::wrap) return BorderPiece{from + first, -1};
        if (from == to && axis.rule == BorderRule::replicate) return BorderPiece{from, 0};
        return std::nullopt;
    }
};

struct RowPieces {
    BorderPiece x;
    BorderPiece y;

    static RowPieces inside(kernels::Anchor anchor) { return {{anchor.x, 1}, {anchor.y, 1}}; }

    template <class Method>
    static std::optional<RowPieces> of(const RowOffsets& offsets, kernels::Anchor anchor,
                                       const kernels::Surround& image, const kernels::Bounds& readable) {
        if (!offsets.are_all(NearOffsets{anchor})) return std::nullopt;
        kernels::PixelPlace first{kernels::highest<int>, kernels::highest<int>};
        kernels::PixelPlace last{kernels::lowest<int>, kernels::lowest<int>};
        for (int i = 0; i < kernels::map_cell_side; ++i) {
            const kernels::TapPosition<Method> position(offsets[i]);
            first = {std::min(first.x, position.column()), std::min(first.y, position.row())};
            last = {std::max(last.x, position.column()), std::max(last.y, position.row())};
        }
        const auto x = BorderPiece::around(anchor.x, first.x, last.x + Method::taps - 1,
                                           {image.width, readable.left, readable.right, image.rule});
        const auto y = BorderPiece::around(anchor.y, first.y, last.y + Method::taps - 1,
                                           {image.height, readable.top, readable.bottom, image.rule});
        if (!x || !y) return std::nullopt;
        return RowPieces{*x, *y};
    }
};

}  // namespace cuimg::cpu
