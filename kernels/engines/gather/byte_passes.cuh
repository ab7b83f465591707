// The two passes of Pillow's resize of bytes: see two_pass.cuh and byte_lines.cuh. A line of the source is a
// row, one of the middle image a column, and one of the result a row again. There is no box, as the source's
// quads are just what the first pass multiplies.
#pragma once

#include "kernels/engines/gather/byte_lines.cuh"
#include "kernels/engines/gather/source.cuh"

namespace cuimg::kernels {

// The source's rows, as the first pass multiplies them. A pixel outside the taps has the weight 0, so any
// other can stand in for it.
template <class Source>
struct SourceLines {
    static constexpr int channels = channels_of<typename Source::Element>;

    const Source& source;
    Bounds taps;
    Bounds quads;        // The taps, widened to whole quads.
    IndexRange in_rows;  // The columns that can be read InARow.

    CUIMG_DEVICE bool are_in_rows(IndexRange columns) const {
        return greater(columns.first, quads.left) >= in_rows.first &&
               lesser(columns.end, quads.right) <= in_rows.end;
    }

    CUIMG_DEVICE LineQuads<channels> read(int line, int first_tap) const {
        if constexpr (!Source::Chain::transposes) {
            if (are_in_rows({first_tap, first_tap + matrix_taps})) {
                if constexpr (Source::has_aligned_copy) {
                    if (source.limits.is_aligned) return read_in_rows<RowAccess::aligned>(line, first_tap);
                }
                return read_in_rows<RowAccess::any_alignment>(line, first_tap);
            }
        }
        return both_halves<false>([&](int half) CUIMG_ALWAYS_INLINE {
            const PixelPlace start = start_of(line, first_tap, half);
            Scattered at;
            CUIMG_UNROLL
            for (int i = 0; i < quad_pixels; ++i)
                at.places[i] = {clamp(start.x + i, taps.left, taps.right - 1), start.y};
            return by_channel(source.read(at).packet());
        });
    }

    template <RowAccess Access>
    CUIMG_DEVICE LineQuads<channels> read_in_rows(int line, int first_tap) const {
        const int step = source.moves.straight().x.step;
        return both_halves<(Source::template quads_at_once<Access>() > 1)>([&](int half) CUIMG_ALWAYS_INLINE {
            const PixelPlace start = start_of(line, first_tap, half);
            InARow<Access> at;
            CUIMG_UNROLL
            for (int i = 0; i < quad_pixels; ++i)
                at.places[i] = {start.x + (step > 0 ? i : quad_pixels - 1 - i), start.y};
            Words<channels> quad = by_channel(source.read(at).packet());
            if constexpr (Source::Chain::any) {
                CUIMG_UNROLL
                for (u32& word : quad.words) word = __byte_perm(word, 0, step > 0 ? 0x3210 : 0x0123);
            }
            return quad;
        });
    }

private:
    CUIMG_DEVICE PixelPlace start_of(int line, int first_tap, int half) const {
        return {clamp(first_tap + half * (matrix_taps / 2) + lane_t() * quad_pixels, quads.left,
                      quads.right - quad_pixels),
                clamp(line, taps.top, taps.bottom - 1)};
    }

    template <bool Unrolled, class Read>
    CUIMG_DEVICE static LineQuads<channels> both_halves(const Read& read_half) {
        if constexpr (Unrolled) {
            return {{read_half(0), read_half(1)}};
        } else {
            LineQuads<channels> both{};
            CUIMG_KEEP_ROLLED
            for (int half = 0; half < 2; ++half) both = {{both.halves[1], read_half(half)}};
            return both;
        }
    }
};

template <class Source>
class BytePasses {
    using Element = typename Source::Element;
    static constexpr int channels = channels_of<Element>;
    using Lines = SharedLines<channels>;
    // On an H100, prefetching saves 5% at 50 columns and at 200, and costs 7% at 560.
    static constexpr int most_prefetched_columns = 256;

public:
    struct Plan : TwoPassPlan {
        Bounds outputs;  // Of the resize, which the patch needs.
        Bounds in_rows;  // The part of the taps' quads that can be read InARow, in the source's images.
        IndexRange columns_in_rows;  // The same in the resize's input, if it has all the taps' rows.
        int first_taps_across[most_matrix_groups];
        int first_taps_down[most_matrix_groups];
    };

    // One whole warp must call it. `output` is the lane's column and row of the resize.
    CUIMG_DEVICE static void add_to_plan(const Source& source, const TwoPassPatch& resize, PixelPlace output,
                                         const Bounds& taps, Plan& plan) {
        const Bounds outputs = around_all_lanes({output.x, output.y, output.x + 1, output.y + 1});
        if (lane_index() >= most_matrix_groups) return;
        const int further = lane_index() * matrix_outputs;
        plan.first_taps_across[lane_index()] = resize.x.first_tap_of_matrices(outputs.left + further);
        plan.first_taps_down[lane_index()] = resize.y.first_tap_of_matrices(outputs.top + further);
        if (lane_index() != 0) return;

        const auto to_images = source.moves.straight();
        const Bounds in_rows = part_in_rows(source, in_whole_quads(to_images(taps)));
        const Bounds in_input = to_images.inverse()(in_rows);
        const bool has_same_quads = in_input.left % quad_pixels == 0 && in_input.rows() == taps.rows();
        plan.outputs = outputs;
        plan.in_rows = in_rows;
        plan.columns_in_rows = has_same_quads ? IndexRange{in_input.left, in_input.right} : IndexRange{};
    }

    CUIMG_DEVICE BytePasses(const TwoPassPatch& resize, const Plan& plan) : resize_(resize), plan_(plan) {}

    // The whole block must call it.
    CUIMG_DEVICE void filter(const Source& source) const {
        const auto from_images = source.moves.straight().inverse();
        if (plan_.taps.columns() <= most_prefetched_columns) {
            prefetch_rows(plan_.in_rows, source.limits.prefetch_step,
                          [&](PixelPlace place) CUIMG_ALWAYS_INLINE {
                              source.read(InARow<RowAccess::prefetch>{Scattered::all_at(from_images(place))});
                          });
        }
        start_reading(source.limits);
        filter_rows(source);
        __syncthreads();
        filter_columns();
        __syncthreads();
    }

    // Both are indices in the plan.
    CUIMG_DEVICE PixelWords<Element> pixel(int column, int row) const {
        const int offset = offset_by_channel<channels>(plan_.columns[column]);
        return load_samples<Element>(shared_byte(result().at(plan_.rows[row]) + offset), word_bytes);
    }

private:
    // The second pass loads its taps in whole quads.
    CUIMG_DEVICE int first_row() const { return plan_.taps.top & -quad_pixels; }

    CUIMG_DEVICE Lines middle() const {
        return Lines(resize_.middle_offset, resize_.middle_stride, first_row(),
                     plan_.outputs.left & -matrix_outputs);
    }
    CUIMG_DEVICE Lines result() const {
        return Lines(0, byte_result_stride(channels), plan_.outputs.left & -matrix_outputs,
                     plan_.outputs.top & -matrix_outputs);
    }

    CUIMG_DEVICE void filter_rows(const Source& source) const {
        const SourceLines<Source> lines{source, plan_.taps, in_whole_quads(plan_.taps),
                                        plan_.columns_in_rows};
        const LinePass pass{resize_.x,
                            plan_.first_taps_across,
                            {plan_.outputs.left, plan_.outputs.right},
                            {lines.taps.left, lines.taps.right},
                            {first_row(), lines.taps.bottom}};
        for_each_output_group(pass, middle(), [&](const OutputGroup<channels>& group) CUIMG_ALWAYS_INLINE {
            // More copies of a source with steps would take too long to compile.
            if constexpr (Source::only_loads && !Source::Chain::transposes) {
                const auto aligned_quads = [&](int line, int first_tap) CUIMG_ALWAYS_INLINE {
                    return lines.template read_in_rows<RowAccess::aligned>(line, first_tap);
                };
                const int matrices_end =
                    group.taps.first + round_up(group.taps.end - group.taps.first, matrix_taps);
                if (source.limits.is_aligned && lines.are_in_rows({group.taps.first, matrices_end}) &&
                    filter_group_if_short(group, aligned_quads))
                    return;
            }
            filter_group(group, [&](int line, int first_tap)
                                    CUIMG_ALWAYS_INLINE { return lines.read(line, first_tap); });
        });
    }

    CUIMG_DEVICE void filter_columns() const {
        const Bounds outputs = plan_.outputs;
        const Lines columns = middle();
        const auto quads_of = [&](int line, int first_tap) {
            const u8* const first =
                shared_byte(columns.at(line) + (first_tap + lane_t() * quad_pixels) * channels);
            return LineQuads<channels>{
                {load<Words<channels>>(first), load<Words<channels>>(first + matrix_taps / 2 * channels)}};
        };
        const LinePass pass{resize_.y,
                            plan_.first_taps_down,
                            {outputs.top, outputs.bottom},
                            {plan_.taps.top, plan_.taps.bottom},
                            {outputs.left & -matrix_lines, outputs.right}};
        for_each_output_group(pass, result(), [&](const OutputGroup<channels>& group) CUIMG_ALWAYS_INLINE {
            if (!filter_group_if_short(group, quads_of)) filter_group(group, quads_of);
        });
    }

    const TwoPassPatch& resize_;
    const Plan& plan_;
};

}  // namespace cuimg::kernels
