// Both passes of Pillow's resize of bytes in one kernel, with the middle image in shared memory. A block
// makes a ByteResizeTile, and a lane has one of its columns in both passes.
#pragma once

#include "kernels/core/byte_words.hpp"
#include "kernels/engines/shared/box_copy.cuh"
#include "kernels/engines/shared/pixel_column.cuh"
#include "kernels/engines/two_pass/layout.hpp"
#include "kernels/engines/two_pass/weight_groups.cuh"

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

// Turns four pixels into a word for each channel.
template <int Channels>
CUIMG_DEVICE Words<Channels> by_channel(const Words<Channels>& pixels) {
    if constexpr (Channels == 1) return pixels;
    if constexpr (Channels == 2)
        return {__byte_perm(pixels[0], pixels[1], 0x6420), __byte_perm(pixels[0], pixels[1], 0x7531)};
    if constexpr (Channels == 3) {
        return {__byte_perm(__byte_perm(pixels[0], pixels[1], 0x630), pixels[2], 0x5210),
                __byte_perm(__byte_perm(pixels[0], pixels[1], 0x741), pixels[2], 0x6210),
                __byte_perm(__byte_perm(pixels[0], pixels[1], 0x52), pixels[2], 0x7410)};
    }
    if constexpr (Channels == 4) return transposed_bytes(pixels);
}

// Calls `add(group)` for each group. The first is apart, as it is often the only one.
template <class Add>
CUIMG_DEVICE void for_each_group(int groups, const Add& add) {
    add(0);
    CUIMG_KEEP_ROLLED
    for (int group = 1; group < groups; ++group) add(group);
}

template <int Channels>
class ResizeBlock {
    static constexpr int rows_at_once = ByteResizeTile::rows_at_once;
    static constexpr int middle_stride = Channels * warp_size;  // In words, from four rows to the next four.

public:
    CUIMG_DEVICE explicit ResizeBlock(const TwoPassArguments& arguments)
        : arguments_(arguments), tile_(arguments.byte_tile), warp_(warp_index<ByteResizeTile::warps>()) {
        const Run run = locate_run(arguments.grid, blockIdx.x, warp_size);
        left_ = static_cast<int>(run.first_element);
        columns_ = run.elements;
        top_ = static_cast<int>(run.y) * tile_.rows;
        rows_ = lesser(tile_.rows, arguments.y.outputs - top_);
        const auto of_all = [](const AxisWeights& axis, int first, int count) {
            const TapSpan last = axis.span(first + count - 1);
            const int start = axis.span(first).first;
            return TapSpan{start, last.first + last.count - start};
        };
        // It is in double, so only two threads work it out.
        auto* const spans = reinterpret_cast<TapSpan*>(shared_byte(tile_.spans_offset()));
        if (threadIdx.x == 0) spans[0] = of_all(arguments.x, left_, columns_);
        if (threadIdx.x == warp_size) spans[1] = of_all(arguments.y, top_, rows_);
        __syncthreads();
        source_columns_ = spans[0];
        source_rows_ = spans[1];
    }

    CUIMG_DEVICE int source_rows() const { return source_rows_.count; }

    // The source's rows from `first` on, as many as the shared memory holds.
    CUIMG_DEVICE SourceBox box_from(int first) const {
        return {arguments_.input,
                s64{arguments_.x.source} * Channels,
                s64{source_columns_.first} * Channels,
                source_columns_.count * Channels,
                static_cast<u32>(source_rows_.first + first - arguments_.first_input_row),
                lesser(source_rows() - first, tile_.box_rows)};
    }

    CUIMG_DEVICE void load_weights() const {
        CUIMG_KEEP_ROLLED
        for (int group = warp_; group < tile_.groups_across; group += ByteResizeTile::warps)
            across()[group * warp_size] =
                SplitWeights::of(arguments_.x, left_ + lesser(lane_index(), columns_ - 1), group);
        CUIMG_KEEP_ROLLED
        for (int group = ByteResizeTile::warps - 1 - warp_; group < tile_.groups_down;
             group += ByteResizeTile::warps) {
            CUIMG_KEEP_ROLLED
            for (int row = lane_index(); row < rows_; row += warp_size)
                down()[group * tile_.rows + row] = SplitWeights::of(arguments_.y, top_ + row, group);
        }
    }

    // The first pass, for the box from source row `first` on. Its first byte is at offset `corner`.
    CUIMG_DEVICE void filter_rows(int first, int corner) const {
        const int first_tap = corner + (across()->first_tap - source_columns_.first) * Channels;
        CUIMG_KEEP_ROLLED
        for (int top = warp_ * rows_at_once; top < box_from(first).rows;
             top += ByteResizeTile::warps * rows_at_once) {
            PillowSum sums[rows_at_once * Channels];
            for_each_group(tile_.groups_across, [&](int group) CUIMG_ALWAYS_INLINE {
                const SplitWeights weights = across()[group * warp_size];
                CUIMG_UNROLL
                for (int i = 0; i < rows_at_once; ++i) {
                    const int byte = first_tap + (top + i) * tile_.stride + group * taps_per_group * Channels;
                    const auto taps = by_channel(load_skewed<Words<Channels>>(shared_byte(0), byte));
                    CUIMG_UNROLL
                    for (int c = 0; c < Channels; ++c) sums[c * rows_at_once + i].add(weights, taps[c]);
                }
            });
            CUIMG_UNROLL
            for (int c = 0; c < Channels; ++c) {
                As<int, u8> column[rows_at_once];
                CUIMG_UNROLL
                for (int i = 0; i < rows_at_once; ++i) column[i] = sums[c * rows_at_once + i].result();
                middle()[static_cast<u32>(first + top) / rows_at_once * middle_stride + c * warp_size] =
                    pack_word(column);
            }
        }
    }

    CUIMG_DEVICE void filter_columns() const {
        const PixelColumn<Channels> target(arguments_.output, left_, arguments_.x.outputs);
        CUIMG_KEEP_ROLLED
        for (int top = warp_ * tile_.rows_per_warp();
             top < lesser((warp_ + 1) * tile_.rows_per_warp(), rows_); top += 2) {
            const u32 pixels[]{filter_column(top), filter_column(lesser(top + 1, rows_ - 1))};
            target.store(top_ + top, pixels, rows_ - top);
        }
    }

private:
    CUIMG_DEVICE u32 filter_column(int row) const {
        PillowSum sums[Channels];
        for_each_group(tile_.groups_down, [&](int group) CUIMG_ALWAYS_INLINE {
            const SplitWeights weights = down()[group * tile_.rows + row];
            const u32 first = weights.first_tap - source_rows_.first;
            const u32* const words = middle() + (first / rows_at_once + group) * middle_stride;
            CUIMG_UNROLL
            for (int c = 0; c < Channels; ++c)
                sums[c].add(weights, __funnelshift_r(words[c * warp_size],
                                                     words[c * warp_size + middle_stride], 8 * first));
        });
        As<int, u8> samples[word_bytes] = {};
        CUIMG_UNROLL
        for (int c = 0; c < Channels; ++c) samples[c] = sums[c].result();
        return pack_word(samples);
    }

    // The lane's own weights and column.
    CUIMG_DEVICE SplitWeights* across() const {
        return reinterpret_cast<SplitWeights*>(shared_byte(tile_.across_offset())) + lane_index();
    }
    CUIMG_DEVICE u32* middle() const {
        return reinterpret_cast<u32*>(shared_byte(tile_.middle_offset())) + lane_index();
    }
    CUIMG_DEVICE SplitWeights* down() const {
        return reinterpret_cast<SplitWeights*>(shared_byte(tile_.down_offset()));
    }

    const TwoPassArguments& arguments_;
    const ByteResizeTile& tile_;
    int warp_;
    int left_;
    int columns_;
    int top_;
    int rows_;
    TapSpan source_columns_;
    TapSpan source_rows_;
};

// Asks the L2 cache for a box's rows.
CUIMG_DEVICE void prefetch_box(const SourceBox& box, int warps) {
    constexpr int line_bytes = 128;
    CUIMG_KEEP_ROLLED
    for (int row = threadIdx.x / warp_size; row < box.rows; row += warps) {
        if (lane_index() * line_bytes < box.row_bytes)
            prefetch_to_l2(box.image.row(box.top + row) + box.first_byte + lane_index() * line_bytes);
    }
}

template <int Channels>
__global__ void __launch_bounds__(ByteResizeTile::threads)
    resize_byte_tile_kernel(const TwoPassArguments arguments) {
    const ByteResizeTile& tile = arguments.byte_tile;
    const ResizeBlock<Channels> block(arguments);
    prefetch_box(block.box_from(0), ByteResizeTile::warps);
    wait_for_previous_kernel();
    let_next_kernel_start();
    int corner = start_box_copy<ByteResizeTile::threads>(block.box_from(0), tile.stride, shared_byte(0));
    block.load_weights();
    CUIMG_KEEP_ROLLED
    for (int first = 0; first < block.source_rows(); first += tile.box_rows) {
        const SourceBox next = block.box_from(first + tile.box_rows);
        finish_vector_copies();
        prefetch_box(next, ByteResizeTile::warps);
        __syncthreads();
        block.filter_rows(first, corner);
        __syncthreads();
        if (next.rows > 0)
            corner = start_box_copy<ByteResizeTile::threads>(next, tile.stride, shared_byte(0));
    }
    block.filter_columns();
}

}  // namespace cuimg::kernels
