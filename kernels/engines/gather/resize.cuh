// The gather engine with a resize, or with moves alone. A patch's column has the same taps in every row, and
// a row in every column, whatever moves follow. So one warp works them out once for its block.
#pragma once

#include "kernels/engines/gather/area.cuh"
#include "kernels/engines/gather/box.cuh"
#include "kernels/engines/gather/patch.cuh"
#include "kernels/functors/parts/interpolation.hpp"

namespace cuimg::kernels {

// Bilinear::sample, from the pixels top left, top right, bottom left and bottom right.
template <class Element>
CUIMG_DEVICE PixelWords<Element> between_corners(const Quad<Element>& corners, float x_share, float y_share) {
    using T = SampleOf<Element>;
    u32 bits[channels_of<Element>];
    CUIMG_UNROLL
    for (int c = 0; c < channels_of<Element>; ++c) {
        const auto along_x = [&](int left) {
            if constexpr (is_same<T, u8>) {
                // A difference of two raised bytes need not take off their 2^23.
                const auto raised = [&](int i) { return raised_byte(corners.pixels[i][0], c); };
                return multiply_add(raised(left + 1) - raised(left), x_share, raised(left) - 0x1p23F);
            } else {
                return Bilinear::between<T>(unpack<As<float, T>>(corners.pixels[left], c),
                                            unpack<As<float, T>>(corners.pixels[left + 1], c), x_share);
            }
        };
        const float sample = Bilinear::between<T>(along_x(0), along_x(2), y_share);
        bits[c] = is_same<T, u8> ? bit_cast<u32>(sample + integers_only<float>) : to_bits(narrow<T>(sample));
    }
    return pixel_of_bits<Element>(bits);
}

template <class Method>
struct PixelTaps {
    typename Method::Taps x;
    typename Method::Taps y;
};

// `taps_of(i)` gives the PixelTaps of a quad's pixel, and `read(at)` four pixels of the source. Only if that
// `IsCheap` are there several copies of it.
template <class Element, bool IsCheap, class Method, class TapsOf, class Read>
CUIMG_DEVICE Quad<Element> resized_quad(const TapsOf& taps_of, const Read& read) {
    if constexpr (is_same<typename Method::Taps, int>) {
        Scattered at;
        CUIMG_UNROLL
        for (int i = 0; i < quad_pixels; ++i) at.places[i] = {taps_of(i).x, taps_of(i).y};
        return read(at).apart();
    } else if constexpr (is_same<Method, Bilinear>) {
        return quad_of<Element, IsCheap>([&](int i) CUIMG_ALWAYS_INLINE {
            const auto [x, y] = taps_of(i);
            const Scattered corners{
                {{x.first, y.first}, {x.second, y.first}, {x.first, y.second}, {x.second, y.second}}};
            return between_corners(read(corners).apart(), x.share, y.share);
        });
    } else {
        return area_quad<Element, IsCheap>(taps_of, read);
    }
}

template <class Taps>
struct ResizePlan {
    Taps of_columns[most_patch_columns];
    Taps of_rows[most_patch_rows];
    BoxPlan box;
};

// A source that cannot be read InARow has none, as it would fill too slowly.
template <class Source, class After>
using ResizeBox = Box<Source, After::transposes ? BoxUse::down_columns : BoxUse::along_rows>;

// One whole warp must call it. The patch has so many columns.
template <class Method, class Source, class After>
CUIMG_DEVICE void plan_resize(const PatchLane& lane, int columns, const Source& source,
                              const ResizedAxes& axes, const After& after,
                              ResizePlan<typename Method::Taps>& plan) {
    using Taps = typename Method::Taps;
    static_assert(most_patch_rows == warp_size);
    const auto taps_at = [&](int column, int row, bool along_x) CUIMG_ALWAYS_INLINE {
        const PixelPlace place = after.source_of(lane.nearest_wanted(column, row));
        Taps taps = along_x ? Method::taps(axes.x, place.x) : Method::taps(axes.y, place.y);
        if constexpr (is_same<Method, Area>)
            taps = scaled_for_samples<SampleOf<typename Source::Element>>(taps, along_x);
        return taps;
    };
    const Taps down = plan.of_rows[lane_index()] = taps_at(0, lane_index(), After::transposes);
    int first = highest<s32>;
    int end = 0;
    CUIMG_KEEP_ROLLED
    for (int column = lane_index(); column < columns; column += warp_size) {
        const Taps across = plan.of_columns[column] = taps_at(column, 0, !After::transposes);
        first = lesser(first, Method::first_of(across));
        end = greater(end, Method::end_of(across));
    }
    if (!Source::has_rows) return;
    const BoxPlan found = ResizeBox<Source, After>::plan(
        source, around_all_lanes(After::transposes
                                     ? Bounds{Method::first_of(down), first, Method::end_of(down), end}
                                     : Bounds{first, Method::first_of(down), end, Method::end_of(down)}));
    if (threadIdx.x == 0) plan.box = found;
}

// `read` and `IsCheap` are as for resized_quad().
template <class Element, bool IsCheap, class Method, class After, class Read, class Finish>
CUIMG_DEVICE void resize_patch(const PatchLane& lane, const ResizePlan<typename Method::Taps>& plan,
                               const After& after, const Read& read, const Finish& finish) {
    const typename Method::Taps across = plan.of_columns[lane.column];
    for_each_quad(lane, finish, [&](int row) CUIMG_ALWAYS_INLINE {
        // A letterbox's bands read nothing.
        if (After::pads && lane.has_border) {
            const Scattered at = QuadTarget{lane, row}.places();
            bool is_padding = true;
            CUIMG_UNROLL
            for (const PixelPlace& place : at.places) is_padding &= after.is_constant(place);
            if (is_padding) return Quad<Element>{};
        }
        const auto taps_of = [&](int i) {
            const typename Method::Taps down = plan.of_rows[row + i];
            return After::transposes ? PixelTaps<Method>{down, across} : PixelTaps<Method>{across, down};
        };
        return resized_quad<Element, IsCheap, Method>(taps_of, read);
    });
}

// Calls `finish(target, quad)` for each of the lane's quads. `after` are the moves after the resize.
template <class Method, class Source, class After, class Finish>
CUIMG_DEVICE void gather(const PatchGrid& grid, u32 patch, const Source& source,
                         const Resizing<Method>& resizing, const After& after, const Finish& finish) {
    using Element = typename Source::Element;
    auto& plan = plan_of_block<ResizePlan<typename Method::Taps>>();
    const PatchLane lane(grid, patch, after);
    if (threadIdx.x < warp_size) plan_resize<Method>(lane, grid.columns, source, resizing, after, plan);
    __syncthreads();
    wait_for_source(source, plan.box);
    const ResizeBox<Source, After> box(plan.box);
    if (!Source::has_rows || !box.exists()) {
        constexpr bool is_cheap = Source::is_cheap && !is_same<Method, Area>;
        return resize_patch<Element, is_cheap, Method>(lane, plan, after, source.read, finish);
    }
    box.fill(source, plan.box, WithoutBorder<Source>{source});
    const auto read = [&](const Scattered& at) CUIMG_ALWAYS_INLINE {
        return quad_of<Element, true>([&](int i) { return box.at(box.address_of(at.places[i])); });
    };
    resize_patch<Element, true, Method>(lane, plan, after, read, finish);
}

}  // namespace cuimg::kernels
