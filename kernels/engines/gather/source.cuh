// The source of the gather engine, and the chains of moves on either side of its resampling.
#pragma once

#include "kernels/engines/gather/quad.cuh"
#include "kernels/functors/parts/moves.hpp"

namespace cuimg::kernels {

// The move that a step's settings stand for.
template <int Transposes>
CUIMG_DEVICE Move<Transposes> as_move(const Move<Transposes>& move) {
    return move;
}
CUIMG_DEVICE PaddingMove as_move(const PaddingMove& move) {
    return move;
}
CUIMG_DEVICE Move<0> as_move(const ChangingMove& move) {
    if (move.orientation.stored != nullptr) wait_for_previous_kernel();
    return oriented<0>(move.orientation.get(), move.width, move.height);
}

// The places in a move's input, for those in its output.
template <class AnyMove>
CUIMG_DEVICE Scattered moved(const AnyMove& move, Scattered at) {
    CUIMG_UNROLL
    for (PixelPlace& place : at.places) place = move.source_of(place);
    return at;
}

template <class AnyMove, RowAccess Access>
CUIMG_DEVICE InARow<Access> moved(const AnyMove& move, InARow<Access> at) {
    CUIMG_UNROLL
    for (PixelPlace& place : at.places) place = move.straight()(place);
    return at;
}

// A pad's output at these places. `inside` is its input at moved(move, at).
template <class AnyQuad>
CUIMG_DEVICE auto padded(const PaddingMove& move, const Scattered& at, const AnyQuad& inside) {
    auto quad = inside.apart();
    if (!at.may_be_border) return quad;
    CUIMG_UNROLL
    for (int i = 0; i < quad_pixels; ++i) {
        if (move.is_constant(at.places[i]))
            quad.pixels[i] = leading_pixel<typename AnyQuad::Element>(move.input.constant);
    }
    return quad;
}

template <class AnyQuad, RowAccess Access>
CUIMG_DEVICE AnyQuad padded(const PaddingMove& /*move*/, const InARow<Access>& /*at*/,
                            const AnyQuad& inside) {
    return inside;
}

// A chain of moves, as one.
struct NoMoves {
    static constexpr bool any = false;
    static constexpr bool transposes = false;
    static constexpr bool pads = false;

    CUIMG_DEVICE PixelPlace source_of(PixelPlace place) const { return place; }
    CUIMG_DEVICE bool is_constant(PixelPlace /*place*/) const { return false; }
    CUIMG_DEVICE Move<0> straight() const { return {{0, 1}, {0, 1}}; }
    CUIMG_DEVICE Bounds without_borders(const Bounds& bounds) const { return bounds; }
};

template <class Last, class Earlier>
struct Moves {
    static constexpr bool any = true;
    static constexpr bool transposes = Last::transposes != Earlier::transposes;
    static constexpr bool pads = Last::pads || Earlier::pads;

    Last last;
    Earlier earlier;

    CUIMG_DEVICE PixelPlace source_of(PixelPlace place) const {
        return earlier.source_of(last.source_of(place));
    }
    // Whether a pad replaces the pixel by its constant.
    CUIMG_DEVICE bool is_constant(PixelPlace place) const {
        return last.is_constant(place) || earlier.is_constant(last.source_of(place));
    }
    CUIMG_DEVICE auto straight() const { return earlier.straight().after(last.straight()); }

    // Those of these pixels of the output that are no pad's border, as pixels of the input. It may be empty.
    CUIMG_DEVICE Bounds without_borders(const Bounds& bounds) const {
        Bounds inside = last.straight()(bounds);
        if constexpr (Last::pads) {
            inside = inside.within({0, 0, last.input.width, last.input.height});
            if (inside.is_empty()) return {};
        }
        return earlier.without_borders(inside);
    }
};

// The last move comes first.
CUIMG_DEVICE NoMoves chain_of() {
    return {};
}
template <class Last, class... Earlier>
CUIMG_DEVICE auto chain_of(const Last& last, const Earlier&... earlier) {
    const auto rest = chain_of(earlier...);
    return Moves<Last, decltype(chain_of(earlier...))>{last, rest};
}

// How many copies of a source's code a kernel should have, so that their loads are in flight together.
enum class SourceCost {
    loads_only,
    few_steps,
    some_steps,
    many_steps,
    scattered_loads,  // As the first, for a source that cannot be read InARow.
};

// Calls `prefetch(place)` for every `step`-th pixel of each row of a rectangle, and for its last. The whole
// block shares them, four threads to a row.
template <class Prefetch>
CUIMG_DEVICE void prefetch_rows(const Bounds pixels, int step, const Prefetch& prefetch) {
    constexpr int threads_per_row = 4;
    CUIMG_KEEP_ROLLED
    for (int column = static_cast<int>(threadIdx.x % threads_per_row) * step;
         column < pixels.columns() + step - 1; column += threads_per_row * step) {
        const int x = pixels.left + lesser(column, pixels.columns() - 1);
        CUIMG_KEEP_ROLLED
        for (u32 row = threadIdx.x / threads_per_row; row < static_cast<u32>(pixels.rows());
             row += blockDim.x / threads_per_row)
            prefetch(PixelPlace{x, pixels.top + static_cast<int>(row)});
    }
}

// For an image of the output's size that the steps before the sink read. Each quad would otherwise wait for
// memory in turn.
template <class Element>
CUIMG_DEVICE void prefetch_patch(const PatchGrid& grid, u32 patch, const InputRows& image) {
    const PixelPlace corner = grid.corner_of(patch);
    const Bounds pixels{greater(corner.x, grid.wanted.left), greater(corner.y, grid.wanted.top),
                        corner.x + lesser(grid.columns, grid.wanted.right - corner.x),
                        corner.y + lesser(grid.rows, grid.wanted.bottom - corner.y)};
    prefetch_rows(pixels, cache_line_bytes / size_of<Element>,
                  [&](PixelPlace place) { prefetch_to_l2(address_of(image, place, sizeof(Element))); });
}

// `read(at)` gives a quad of the resampling's input. `at` is a Scattered or an InARow, within the limits.
template <class AnyElement, SourceCost Cost, class AnyMoves, class Read>
struct GatherSource {
    using Element = AnyElement;
    using Chain = AnyMoves;
    static constexpr bool has_rows = Cost != SourceCost::scattered_loads;
    static constexpr bool only_loads = Cost == SourceCost::loads_only;
    static constexpr bool is_cheap = only_loads || !has_rows;
    static constexpr bool has_aligned_copy = Cost != SourceCost::many_steps;

    template <RowAccess Access>
    CUIMG_DEVICE static constexpr int quads_at_once() {
        if (!is_cheap && Access != RowAccess::aligned) return 1;
        return lesser(Cost == SourceCost::some_steps ? 2 : 4, greater(16 / size_of<Element>, 1));
    }

    const SourceLimits& limits;
    AnyMoves moves;
    const Read& read;
};

template <class Element, SourceCost Cost, class AnyMoves, class Read>
CUIMG_DEVICE GatherSource<Element, Cost, AnyMoves, Read> gather_source(const SourceLimits& limits,
                                                                       const AnyMoves& moves,
                                                                       const Read& read) {
    return {limits, moves, read};
}

CUIMG_DEVICE Bounds in_whole_quads(const Bounds& bounds) {
    return {bounds.left & -quad_pixels, bounds.top, (bounds.right + quad_pixels - 1) & -quad_pixels,
            bounds.bottom};
}

// Of a rectangle of whole quads in the source's images, the part that can be read InARow.
template <class Source>
CUIMG_DEVICE Bounds part_in_rows(const Source& source, const Bounds& all) {
    if (!Source::has_rows) return {};
    const SourceLimits& limits = source.limits;
    const Bounds inside = source.moves.without_borders(limits.readable);
    const Bounds part =
        all.within({(inside.left + limits.margin_columns + quad_pixels - 1) & -quad_pixels,
                    inside.top + limits.margin_rows, (inside.right - limits.margin_columns) & -quad_pixels,
                    inside.bottom - limits.margin_rows});
    return part.is_empty() ? Bounds{} : part;
}

}  // namespace cuimg::kernels
