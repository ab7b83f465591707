// The gather engine with a resize in two passes: see kernels/engines/two_pass/layout.hpp. The patch is a warp
// wide, and a lane has one of its columns in both passes. Its source goes through the box some rows at a
// time, and its middle image stays in shared memory. The moves after it neither transpose nor wrap.
#pragma once

#include "kernels/core/byte_words.hpp"
#include "kernels/engines/gather/box.cuh"
#include "kernels/engines/gather/patch.cuh"
#include "kernels/engines/two_pass/weight_groups.cuh"
#include "kernels/functors/parts/two_pass.hpp"

namespace cuimg::kernels {

// A group of weights, split for the dot products: the low 8 bits of each, and the 16 above those.
struct alignas(vector_bytes) SplitWeights {
    u32 low;
    u32 high[2];
    int first_tap;  // Of the output's whole span.

    CUIMG_DEVICE static SplitWeights of(const AxisWeights& axis, int output, int group) {
        const WeightGroup weights = weight_groups(axis, output)[group];
        return {pixel_word(weights.words),
                {__byte_perm(weights[0], weights[1], 0x6521), __byte_perm(weights[2], weights[3], 0x6521)},
                axis.spans[output].first};
    }
};

class PillowSum {
public:
    CUIMG_DEVICE void add(const SplitWeights& weights, u32 taps) {
        low_ = dot_of_bytes(weights.low, taps, low_);
        high_ = signed_dot_with_byte_pair(weights.high[0], taps, 0, high_);
        high_ = signed_dot_with_byte_pair(weights.high[1], taps, 1, high_);
    }

    CUIMG_DEVICE As<int, u8> result() const {
        return (high_ * 256 + static_cast<int>(low_)) >> pillow_weight_bits;
    }

private:
    u32 low_ = 1 << (pillow_weight_bits - 1);
    int high_ = 0;
};

// Calls `add(group)` for each group. The first is apart, as it is often the only one.
template <class Add>
CUIMG_DEVICE void for_each_group(int groups, const Add& add) {
    add(0);
    CUIMG_KEEP_ROLLED
    for (int group = 1; group < groups; ++group) add(group);
}

inline constexpr int two_pass_patch_warps = most_gather_threads / warp_size;

// Which output of the resize each of the patch's columns and rows is, and the source pixels that they all
// read.
struct TwoPassPlan {
    int columns[warp_size];
    int rows[most_patch_rows];
    Bounds taps;
};

// The two passes of Pillow's resize of bytes. In the middle image, a word holds one sample of four rows,
// ready for the second pass's dot products.
template <class Element>
class BytePasses {
    static constexpr int channels = channels_of<Element>;
    static constexpr int middle_stride = channels * warp_size;  // In words, from four rows to the next four.

public:
    // The whole block must call it. It needs a barrier before the first pass.
    CUIMG_DEVICE BytePasses(const TwoPassPatch& resize, const TwoPassPlan& plan, int patch_rows)
        : resize_(resize), plan_(plan), patch_rows_(patch_rows) {
        const int warp = warp_index<two_pass_patch_warps>();
        CUIMG_KEEP_ROLLED
        for (int group = warp; group < groups_of(resize.x); group += two_pass_patch_warps)
            across()[group * warp_size] = SplitWeights::of(resize.x, plan.columns[lane_index()], group);
        CUIMG_KEEP_ROLLED
        for (int group = two_pass_patch_warps - 1 - warp; group < groups_of(resize.y);
             group += two_pass_patch_warps) {
            if (lane_index() < patch_rows)
                down()[group * patch_rows + lane_index()] =
                    SplitWeights::of(resize.y, plan.rows[lane_index()], group);
        }
    }

    // Makes the lane's pixels in the four rows of the middle image from source row `y` on.
    template <class SourceBox>
    CUIMG_DEVICE void filter_rows(const SourceBox& box, int y) const {
        const u32 first = box.offset_of({across()->first_tap, y});
        PillowSum sums[channels][rows_per_row_thread];
        for_each_group(groups_of(resize_.x), [&](int group) CUIMG_ALWAYS_INLINE {
            const SplitWeights weights = across()[group * warp_size];
            CUIMG_UNROLL
            for (int row = 0; row < rows_per_row_thread; ++row) {
                const Vector taps = by_channel<SourceBox>(first + box.step_by(group * taps_per_group, row));
                CUIMG_UNROLL
                for (int c = 0; c < channels; ++c) sums[c][row].add(weights, taps[c]);
            }
        });
        CUIMG_UNROLL
        for (int c = 0; c < channels; ++c) {
            As<int, u8> column[rows_per_row_thread];
            CUIMG_UNROLL
            for (int row = 0; row < rows_per_row_thread; ++row) column[row] = sums[c][row].result();
            middle()[static_cast<u32>(y - plan_.taps.top) / rows_per_row_thread * middle_stride +
                     c * warp_size] = pack_word(column);
        }
    }

    CUIMG_DEVICE PixelWords<Element> filter_column(int row) const {
        PillowSum sums[channels];
        for_each_group(groups_of(resize_.y), [&](int group) CUIMG_ALWAYS_INLINE {
            const SplitWeights weights = down()[group * patch_rows_ + row];
            const u32 first = weights.first_tap - plan_.taps.top;
            const u32* const words = middle() + (first / rows_per_row_thread + group) * middle_stride;
            CUIMG_UNROLL
            for (int c = 0; c < channels; ++c)
                sums[c].add(weights, __funnelshift_r(words[c * warp_size],
                                                     words[c * warp_size + middle_stride], 8 * first));
        });
        As<int, u8> samples[word_bytes] = {};
        CUIMG_UNROLL
        for (int c = 0; c < channels; ++c) samples[c] = sums[c].result();
        return {pack_word(samples)};
    }

private:
    CUIMG_DEVICE static int groups_of(const AxisWeights& axis) {
        return static_cast<int>(axis.stride / taps_per_group);
    }

    // A word for each channel of the four pixels from this offset in the box on.
    template <class SourceBox>
    CUIMG_DEVICE static Vector by_channel(u32 offset) {
        if constexpr (channels == 1) {
            return {load_skewed<Words<1>>(shared_byte(0), static_cast<int>(offset))[0]};
        } else {
            const auto at = [&](int tap) {
                return load_unit<SourceBox::slot>(shared_byte(static_cast<int>(offset)) +
                                                  tap * SourceBox::slot)[0];
            };
            return transposed_bytes({at(0), at(1), at(2), at(3)});
        }
    }

    // The lane's own weights and column.
    CUIMG_DEVICE SplitWeights* across() const {
        return reinterpret_cast<SplitWeights*>(shared_byte(resize_.across_offset)) + lane_index();
    }
    CUIMG_DEVICE u32* middle() const {
        return reinterpret_cast<u32*>(shared_byte(resize_.middle_offset)) + lane_index();
    }
    CUIMG_DEVICE SplitWeights* down() const {
        return reinterpret_cast<SplitWeights*>(shared_byte(resize_.down_offset));
    }

    const TwoPassPatch& resize_;
    const TwoPassPlan& plan_;
    int patch_rows_;
};

// The same for every other resize, in floats. The weights are read where they are.
template <class Element>
class FloatPasses {
    using T = SampleOf<Element>;
    using Resizer = InFloats<T>;
    static constexpr int channels = channels_of<Element>;

public:
    CUIMG_DEVICE FloatPasses(const TwoPassPatch& resize, const TwoPassPlan& plan, int /*patch_rows*/)
        : resize_(resize), plan_(plan), column_(plan.columns[lane_index()]), span_(resize.x.spans[column_]) {}

    template <class SourceBox>
    CUIMG_DEVICE void filter_rows(const SourceBox& box, int y) const {
        const u32 first = box.offset_of({span_.first, y});
        float sums[rows_per_row_thread][channels] = {};
        for_each_tap(weight_groups(resize_.x, column_), span_, [&](int tap, u32 weight) CUIMG_ALWAYS_INLINE {
            CUIMG_UNROLL
            for (int row = 0; row < rows_per_row_thread; ++row) {
                const PixelWords<Element> pixel = box.at(first + box.step_by(tap, row));
                CUIMG_UNROLL
                for (int c = 0; c < channels; ++c)
                    sums[row][c] = Resizer::added(sums[row][c], weight, unpack<As<float, T>>(pixel, c).value);
            }
        });
        CUIMG_UNROLL
        for (int i = 0; i < rows_per_row_thread * channels; ++i)
            middle(y)[i * warp_size] = sums[i / channels][i % channels];
    }

    CUIMG_DEVICE PixelWords<Element> filter_column(int row) const {
        const TapSpan span = resize_.y.spans[plan_.rows[row]];
        float sums[channels] = {};
        for_each_tap(
            weight_groups(resize_.y, plan_.rows[row]), span, [&](int tap, u32 weight) CUIMG_ALWAYS_INLINE {
                CUIMG_UNROLL
                for (int c = 0; c < channels; ++c)
                    sums[c] = Resizer::added(sums[c], weight, middle(span.first + tap)[c * warp_size]);
            });
        Element pixel;
        CUIMG_UNROLL
        for (int c = 0; c < channels; ++c) pixel[c] = Resizer::template finished<T>(sums[c]);
        return words_of(pixel);
    }

private:
    // A group's taps past the span have the weight 0. They repeat its last pixel, as 0 times a stale NaN
    // would not be 0.
    template <class Add>
    CUIMG_DEVICE static void for_each_tap(const WeightGroup* groups, TapSpan span, const Add& add) {
        CUIMG_KEEP_ROLLED
        for (int first = 0; first < span.count; first += taps_per_group) {
            const WeightGroup weights = *groups++;
            CUIMG_UNROLL
            for (int i = 0; i < taps_per_group; ++i) add(lesser(first + i, span.count - 1), weights[i]);
        }
    }

    // The lane's first sample in the middle image's row for source row `y`.
    CUIMG_DEVICE float* middle(int y) const {
        return reinterpret_cast<float*>(shared_byte(resize_.middle_offset)) +
               (y - plan_.taps.top) * channels * warp_size + lane_index();
    }

    const TwoPassPatch& resize_;
    const TwoPassPlan& plan_;
    int column_;
    TapSpan span_;
};

// Calls `finish(target, quad)` for each of the lane's quads. `after` are the moves after the resize.
template <int InBytes, class Source, class After, class Finish>
CUIMG_DEVICE void gather(const PatchGrid& grid, u32 patch, const Source& source,
                         const TwoPassResizing<InBytes>& resize, const After& after, const Finish& finish) {
    using Element = typename Source::Element;
    using SourceBox = Box<Source, false>;
    static_assert(!After::transposes);
    TwoPassPlan& plan = plan_of_block<TwoPassPlan>();
    const PatchLane lane(grid, patch);
    // The spans are in double, so only one warp works them out.
    if (threadIdx.x < warp_size) {
        const PixelPlace place = after.source_of(lane.nearest_wanted(lane_index(), lane_index()));
        plan.columns[lane_index()] = place.x;
        plan.rows[lane_index()] = place.y;
        const TapSpan x = resize.x.span(place.x);
        const TapSpan y = resize.y.span(place.y);
        const Bounds taps = around_all_lanes({x.first, y.first, x.first + x.count, y.first + y.count});
        if (threadIdx.x == 0) plan.taps = taps;
    }
    __syncthreads();
    wait_for_previous_kernel();

    const Conditional<InBytes != 0, BytePasses<Element>, FloatPasses<Element>> passes(resize, plan,
                                                                                      grid.rows);
    const Bounds taps = plan.taps;
    const int warp = warp_index<two_pass_patch_warps>();
    CUIMG_KEEP_ROLLED
    for (int top = taps.top; top < taps.bottom; top += resize.box_rows) {
        const int bottom = lesser(top + resize.box_rows, taps.bottom);
        const BoxPlan rows = SourceBox::plan(source, {taps.left, top, taps.right, bottom});
        const SourceBox box(rows);
        box.fill_within_limits(source, rows);
        CUIMG_KEEP_ROLLED
        for (int y = top + warp * rows_per_row_thread; y < bottom;
             y += two_pass_patch_warps * rows_per_row_thread)
            passes.filter_rows(box, y);
        __syncthreads();
    }
    for_each_quad(lane, finish, [&](int row) CUIMG_ALWAYS_INLINE {
        return quad_of<Element, InBytes != 0>(
            [&](int i) CUIMG_ALWAYS_INLINE { return passes.filter_column(row + i); });
    });
}

}  // namespace cuimg::kernels
