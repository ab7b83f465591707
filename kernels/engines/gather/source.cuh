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

template <class AnyMove>
CUIMG_DEVICE InARow moved(const AnyMove& move, InARow at) {
    CUIMG_UNROLL
    for (PixelPlace& place : at.places) place = move.straight()(place);
    return at;
}

// A pad's output at these places. `inside` is its input at moved(move, at).
template <class AnyQuad>
CUIMG_DEVICE auto padded(const PaddingMove& move, const Scattered& at, const AnyQuad& inside) {
    auto quad = inside.apart();
    CUIMG_UNROLL
    for (int i = 0; i < quad_pixels; ++i) {
        if (move.is_constant(at.places[i]))
            quad.pixels[i] = leading_pixel<typename AnyQuad::Element>(move.input.constant);
    }
    return quad;
}

template <class AnyQuad>
CUIMG_DEVICE AnyQuad padded(const PaddingMove& /*move*/, const InARow& /*at*/, const AnyQuad& inside) {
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
    some_steps,
    many_steps,
    scattered_loads,  // As the first, for a source that cannot be read InARow.
};

// `read(at)` gives a quad of the resampling's input. `at` is a Scattered or an InARow, within the limits.
template <class AnyElement, SourceCost Cost, class AnyMoves, class Read>
struct GatherSource {
    using Element = AnyElement;
    using Chain = AnyMoves;
    static constexpr bool has_rows = Cost != SourceCost::scattered_loads;
    static constexpr bool is_cheap = Cost == SourceCost::loads_only || !has_rows;
    static constexpr int quads_at_once =
        lesser(is_cheap ? 4 : 1 + static_cast<int>(Cost == SourceCost::some_steps),
               greater(16 / size_of<Element>, 1));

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

}  // namespace cuimg::kernels
