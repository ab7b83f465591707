// The two passes of every resize but Pillow's of bytes: see two_pass.cuh. A lane has one of the patch's
// columns in the first. The middle image holds floats, and the weights are read where they are.
#pragma once

#include "kernels/engines/gather/box.cuh"
#include "kernels/engines/two_pass/weight_groups.cuh"
#include "kernels/functors/parts/two_pass.hpp"

namespace cuimg::kernels {

template <class Source>
class FloatPasses {
    using Element = typename Source::Element;
    using SourceBox = Box<Source, BoxUse::along_rows>;
    using T = SampleOf<Element>;
    using Resizer = InFloats<T>;
    static constexpr int channels = channels_of<Element>;

public:
    struct Plan : TwoPassPlan {
        BoxPlan boxes[most_boxes_per_patch];  // The source goes through the box some rows at a time.
    };

    // One whole warp must call it.
    CUIMG_DEVICE static void add_to_plan(const Source& source, const TwoPassPatch& resize,
                                         PixelPlace /*output*/, const Bounds& taps, Plan& plan) {
        const int top = taps.top + lane_index() * resize.box_rows;
        if (top < taps.bottom)
            plan.boxes[lane_index()] = SourceBox::plan(
                source, {taps.left, top, taps.right, lesser(top + resize.box_rows, taps.bottom)});
    }

    CUIMG_DEVICE FloatPasses(const TwoPassPatch& resize, const Plan& plan) : resize_(resize), plan_(plan) {}

    // The whole block must call it. It is only the first pass, as each pixel does its own share of the
    // second.
    CUIMG_DEVICE void filter(const Source& source) const {
        wait_for_source(source, plan_.boxes[0]);
        const int column = plan_.columns[lane_index()];
        const TapSpan span = resize_.x.spans[column];
        const int rows_at_once = static_cast<int>(blockDim.x / warp_size) * rows_per_row_thread;
        const BoxPlan* rows = plan_.boxes;
        CUIMG_KEEP_ROLLED
        for (int top = plan_.taps.top; top < plan_.taps.bottom; top += resize_.box_rows, ++rows) {
            const int bottom = lesser(top + resize_.box_rows, plan_.taps.bottom);
            const SourceBox box(*rows);
            box.fill(source, *rows, WithoutBorder<Source>{source});
            if (bottom < plan_.taps.bottom) prefetch_box(source, rows[1]);
            CUIMG_KEEP_ROLLED
            for (int y = top + gather_warp() * rows_per_row_thread; y < bottom; y += rows_at_once)
                filter_four_rows(box, column, span, y);
            __syncthreads();
        }
    }

    // Both are indices in the plan.
    CUIMG_DEVICE PixelWords<Element> pixel(int column, int row) const {
        const TapSpan span = resize_.y.spans[plan_.rows[row]];
        float sums[channels] = {};
        for_each_tap(
            weight_groups(resize_.y, plan_.rows[row]), span, [&](int tap, u32 weight) CUIMG_ALWAYS_INLINE {
                CUIMG_UNROLL
                for (int c = 0; c < channels; ++c)
                    sums[c] =
                        Resizer::added(sums[c], weight, middle(column, span.first + tap)[c * warp_size]);
            });
        Element samples;
        CUIMG_UNROLL
        for (int c = 0; c < channels; ++c) samples[c] = Resizer::template finished<T>(sums[c]);
        return words_of(samples);
    }

private:
    CUIMG_DEVICE void filter_four_rows(const SourceBox& box, int column, TapSpan span, int y) const {
        const SharedAddress first = box.address_of({span.first, y});
        float sums[rows_per_row_thread][channels] = {};
        for_each_tap(weight_groups(resize_.x, column), span, [&](int tap, u32 weight) CUIMG_ALWAYS_INLINE {
            CUIMG_UNROLL
            for (int row = 0; row < rows_per_row_thread; ++row) {
                const PixelWords<Element> tap_pixel = box.at(first + row * box.stride(), tap);
                CUIMG_UNROLL
                for (int c = 0; c < channels; ++c)
                    sums[row][c] =
                        Resizer::added(sums[row][c], weight, unpack<As<float, T>>(tap_pixel, c).value);
            }
        });
        CUIMG_UNROLL
        for (int i = 0; i < rows_per_row_thread * channels; ++i)
            middle(lane_index(), y + i / channels)[i % channels * warp_size] =
                sums[i / channels][i % channels];
    }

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

    // A column's first sample in the middle image's row for source row `y`.
    CUIMG_DEVICE float* middle(int column, int y) const {
        return reinterpret_cast<float*>(shared_byte(resize_.middle_offset)) +
               (y - plan_.taps.top) * float_middle_stride(channels) + column;
    }

    const TwoPassPatch& resize_;
    const Plan& plan_;
};

}  // namespace cuimg::kernels
