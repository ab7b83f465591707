// The gather engine with a resize, or with moves alone. A patch's column has the same taps in every row, and
// a row in every column, whatever moves follow. So one warp works them out once for its block.
#pragma once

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
                // A byte goes into the significand of 2^23, which a difference of two need not take off.
                const auto raised = [&](int i) {
                    return bit_cast<float>(
                        __byte_perm(corners.pixels[i][0], bit_cast<u32>(0x1p23F), 0x7440 + c));
                };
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

// Makes quads of a resize. `taps_of(i)` gives the PixelTaps of a quad's pixel, and `read(at)` four pixels of
// the source.
template <class Method>
struct PixelTaps {
    typename Method::Taps x;
    typename Method::Taps y;
};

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
        return quad_of<Element, false>([&](int i) CUIMG_ALWAYS_INLINE {
            const auto [x, y] = taps_of(i);
            const auto fetch_column = [&](int column, const auto& rows) CUIMG_ALWAYS_INLINE {
                constexpr int count = sizeof rows / sizeof rows[0];
                Scattered at;
                CUIMG_UNROLL
                for (int j = 0; j < quad_pixels; ++j) at.places[j] = {column, rows[lesser(j, count - 1)]};
                return [quad = read(at).apart()](int j) { return samples_of<Element>(quad.pixels[j]); };
            };
            return words_of(
                Area::sample<SampleOf<Element>, channels_of<Element>, IsCheap>(x, y, fetch_column));
        });
    }
}

template <class Taps>
struct ResizePlan {
    Taps of_columns[most_patch_columns];
    Taps of_rows[most_patch_rows];
    BoxPlan box;
};

template <bool Value>
struct Flag {
    static constexpr bool value = Value;
};

// Calls `finish(target, quad)` for each of the lane's quads. `after` are the moves after the resize.
template <class Method, class Source, class After, class Finish>
CUIMG_DEVICE void gather(const PatchGrid& grid, u32 patch, const Source& source,
                         const Resizing<Method>& resizing, const After& after, const Finish& finish) {
    using Element = typename Source::Element;
    using Taps = typename Method::Taps;
    using SourceBox = Box<Source, After::transposes>;
    ResizePlan<Taps>& plan = plan_of_block<ResizePlan<Taps>>();
    static_assert(most_patch_rows == warp_size);

    const PatchLane lane(grid, patch);
    if (threadIdx.x < warp_size) {
        const auto taps_at = [&](int column, int row, bool along_x) CUIMG_ALWAYS_INLINE {
            const PixelPlace place = after.source_of(lane.nearest_wanted(column, row));
            return along_x ? Method::taps(resizing.x, place.x) : Method::taps(resizing.y, place.y);
        };
        const Taps down = plan.of_rows[lane_index()] = taps_at(0, lane_index(), After::transposes);
        int first = highest<s32>;
        int end = 0;
        CUIMG_KEEP_ROLLED
        for (int column = lane_index(); column < grid.columns; column += warp_size) {
            const Taps across = plan.of_columns[column] = taps_at(column, 0, !After::transposes);
            first = lesser(first, Method::first_of(across));
            end = greater(end, Method::end_of(across));
        }
        const BoxPlan found = SourceBox::plan(
            source, around_all_lanes(After::transposes
                                         ? Bounds{Method::first_of(down), first, Method::end_of(down), end}
                                         : Bounds{first, Method::first_of(down), end, Method::end_of(down)}));
        if (threadIdx.x == 0) plan.box = found;
    }
    __syncthreads();
    const SourceBox box(plan.box);
    const Taps across = plan.of_columns[lane.column];
    wait_for_previous_kernel();
    const auto make_quads = [&](auto is_cheap, const auto& read) CUIMG_ALWAYS_INLINE {
        for_each_quad(lane, finish, [&](int row) CUIMG_ALWAYS_INLINE {
            // A letterbox's bands read nothing.
            if constexpr (After::pads) {
                const Scattered at = QuadTarget{lane, row}.places();
                bool is_padding = true;
                CUIMG_UNROLL
                for (const PixelPlace& place : at.places) is_padding &= after.is_constant(place);
                if (is_padding) return Quad<Element>{};
            }
            const auto taps_of = [&](int i) {
                const Taps down = plan.of_rows[row + i];
                return After::transposes ? PixelTaps<Method>{down, across} : PixelTaps<Method>{across, down};
            };
            return resized_quad<Element, decltype(is_cheap)::value, Method>(taps_of, read);
        });
    };
    if (!box.exists())
        return make_quads(Flag < Source::is_cheap && !is_same < Method, Area >> {}, source.read);

    box.fill_within_limits(source, plan.box);
    make_quads(Flag<true>{}, [&](const Scattered& at) CUIMG_ALWAYS_INLINE {
        return quad_of<Element, true>([&](int i) { return box.at(box.offset_of(at.places[i])); });
    });
}

}  // namespace cuimg::kernels
