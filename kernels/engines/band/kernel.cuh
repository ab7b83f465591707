// The band engine's general kernel. See layout.hpp, and byte_product.cuh for g and t.
//
// Two orders are chosen so that no lane has to exchange anything. The first pass takes a chunk's rows in the
// order of slot_of_row(), which leaves each lane with four neighbouring rows: one word of the second pass's
// operand. And a chunk's 32 bytes go in four *quarters*, of which q has bytes 2q and 2q + 1 of every 8. That
// leaves each lane with 8 neighbouring results of a row.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/engines/band/product.cuh"
#include "kernels/engines/band/register_kernel.cuh"
#include "kernels/engines/band/sums.cuh"
#include "kernels/engines/window/byte_tile.cuh"
#include "kernels/engines/window/store.cuh"

namespace cuimg::kernels {

CUIMG_DEVICE int slot_of_row(int row) {
    return (row & 17) | (row & 2) << 2 | (row & 12) >> 1;
}

// `weight(distance)` is an entry of the band. A thread makes four neighbouring ones, and puts them into every
// operand that has them.
template <int WeightBytes, class Weight>
CUIMG_DEVICE void fill_band_table(const BandTable& table, u32* words, const Weight& weight) {
    CUIMG_KEEP_ROLLED
    for (int distance = static_cast<int>(threadIdx.x) - band_side; distance < table.steps * band_side;
         distance += blockDim.x) {
        const u32 entries[]{weight(distance), weight(distance + 1), weight(distance + 2),
                            weight(distance + 3)};
        CUIMG_UNROLL
        for (int i = 0; i < 4; ++i) {
            const int of_operand = distance - i / 2 * vector_bytes + i % 2 * table.apart;
            const int phase = -of_operand & 3;
            const int word = (of_operand + phase) >> 2;
            if (phase >= table.phases ||
                static_cast<u32>(word - BandTable::least_word) >= static_cast<u32>(table.words()))
                continue;
            words[4 * table.index(phase, word) + i] = pixel_word<0>(entries);
            if constexpr (WeightBytes == 2)
                words[4 * (table.operands() + table.index(phase, word)) + i] = pixel_word<1>(entries);
        }
    }
}

// A lane's operands of one table.
class LaneBand {
public:
    // `output` is the lane's first, counted from the chunk's.
    CUIMG_DEVICE LaneBand(const BandTable& table, int offset, int output)
        : low_(reinterpret_cast<const Vector*>(shared_byte(offset)) +
               table.index(output % 4, lane_t() - output / 4)),
          high_(low_ + table.operands()) {}

    // For the inputs of this step, and outputs that are so many further on, a multiple of four.
    CUIMG_DEVICE Vector low(int step, int further) const { return low_[(step * band_side - further) / 2]; }
    CUIMG_DEVICE Vector high(int step, int further) const { return high_[(step * band_side - further) / 2]; }

private:
    const Vector* low_;
    const Vector* high_;
};

// A lane's middle samples of one quarter of a chunk, as the B operands of their low bytes and their high
// bytes.
struct alignas(vector_bytes) MiddleQuarter {
    u32 low[2];
    u32 high[2];
};

template <class Blur, BandArithmetic Arithmetic>
class BandWarp {
public:
    CUIMG_DEVICE BandWarp(const BandShape& shape, const Blur& blur, int warp)
        : shape_(shape),
          blur_(blur),
          input_(shared_byte(warp * band_side)),
          ring_(reinterpret_cast<MiddleQuarter*>(shared_byte(shape.ring_offset(warp))) + lane_index()),
          across_(shape.across(), shape.across_offset(), lane_g() / 2 * 8 + lane_g() % 2),
          down_(shape.down(), shape.down_offset(), lane_g()) {}

    // The first pass, on the chunk that is in shared memory.
    CUIMG_DEVICE void filter_rows() {
        CUIMG_UNROLL
        for (int quarter = 0; quarter < 4; quarter += 2) {
            SplitSums sums[4] = {};  // Each is for 8 of the rows.
            const auto add_step = [&](int step) CUIMG_ALWAYS_INLINE {
                const Vector low = across_.low(step, 2 * quarter);
                const Vector high = has_high_bytes ? across_.high(step, 2 * quarter) : Vector{};
                CUIMG_UNROLL
                for (int half = 0; half < 2; ++half) {
                    u32 bytes[2][2];
                    load_operands<Arithmetic>(bytes, input_ + half * 16 * shape_.pitch() + step * band_side,
                                              shape_.pitch());
                    CUIMG_UNROLL
                    for (int i = 0; i < 2; ++i) {
                        add_product<Arithmetic>(sums[2 * half + i].low, low, bytes[i]);
                        if constexpr (has_high_bytes)
                            add_product<Arithmetic>(sums[2 * half + i].high, high, bytes[i]);
                    }
                }
            };
            add_step(0);
            CUIMG_KEEP_ROLLED
            for (int step = 1; step < shape_.steps_across; ++step) add_step(step);
            newest_[quarter] = middle_of(sums, 0);
            newest_[quarter + 1] = middle_of(sums, 2);
        }
    }

    // The second pass. It gives the lane's 8 bytes of rows g, g + 8, g + 16 and g + 24.
    CUIMG_DEVICE void filter_columns(Words<2> (&rows)[4]) const {
        CUIMG_UNROLL
        for (int word = 0; word < 2; ++word) {
            SplitSums sums[2][2] =
                {};  // For the upper and the lower 16 rows, and for the word's two quarters.
            add_chunk(sums, shape_.ring_chunks(), newest_[2 * word], newest_[2 * word + 1]);
            CUIMG_KEEP_ROLLED
            for (int step = 0, slot = oldest_; step < shape_.ring_chunks(); ++step, slot = after(slot))
                add_chunk(sums, step, kept(slot, 2 * word), kept(slot, 2 * word + 1));
            CUIMG_UNROLL
            for (int row = 0; row < 4; ++row)
                rows[row][word] = result_word(blur_, sums[row / 2], row % 2 * 2);
        }
    }

    // Puts the newest chunk in the place of the oldest.
    CUIMG_DEVICE void advance() {
        CUIMG_UNROLL
        for (int quarter = 0; quarter < 4; ++quarter) kept(oldest_, quarter) = newest_[quarter];
        oldest_ = after(oldest_);
    }

private:
    static constexpr bool has_high_bytes = Blur::weight_bytes == 2;

    CUIMG_DEVICE MiddleQuarter& kept(int slot, int quarter) const {
        return ring_[(4 * slot + quarter) * warp_size];
    }
    CUIMG_DEVICE int after(int slot) const { return slot + 1 == shape_.ring_chunks() ? 0 : slot + 1; }

    // From elements `first` and `first + 1` of each of the sums.
    CUIMG_DEVICE MiddleQuarter middle_of(const SplitSums (&sums)[4], int first) const {
        const MiddleWord upper = middle_word(blur_, sums[0], sums[1], first);
        const MiddleWord lower = middle_word(blur_, sums[2], sums[3], first);
        return {{upper.low, lower.low}, {upper.high, lower.high}};
    }

    CUIMG_DEVICE void add_chunk(SplitSums (&sums)[2][2], int step, const MiddleQuarter first,
                                const MiddleQuarter second) const {
        CUIMG_UNROLL
        for (int half = 0; half < 2; ++half) {
            const Vector low = down_.low(step, 16 * half);
            const Vector high = has_high_bytes ? down_.high(step, 16 * half) : Vector{};
            CUIMG_UNROLL
            for (int i = 0; i < 2; ++i) {
                const MiddleQuarter& middle = i == 0 ? first : second;
                SplitSums& sum = sums[half][i];
                if constexpr (has_high_bytes) {
                    add_product<Arithmetic>(sum.low, low, middle.high);
                    add_product<Arithmetic>(sum.high, high, middle.high);
                    add_product<Arithmetic>(sum.low, high, middle.low);
                } else {
                    add_product<Arithmetic>(sum.low, low, middle.low);
                    add_product<Arithmetic>(sum.high, low, middle.high);
                }
            }
        }
    }

    const BandShape& shape_;
    const Blur& blur_;
    const u8* input_;
    MiddleQuarter* ring_;
    LaneBand across_;
    LaneBand down_;
    int oldest_ = 0;
    MiddleQuarter newest_[4];
};

template <class Blur>
CUIMG_DEVICE void fill_band_tables(const BandArguments& arguments, const Blur& blur) {
    const WindowImages& images = arguments.images;
    const BandShape& shape = arguments.shape;
    const auto words_at = [](int offset) { return reinterpret_cast<u32*>(shared_byte(offset)); };
    fill_band_table<Blur::weight_bytes>(shape.across(), words_at(shape.across_offset()),
                                        [&](int distance) { return weight_across(blur, images, distance); });
    fill_band_table<Blur::weight_bytes>(shape.down(), words_at(shape.down_offset()),
                                        [&](int distance) { return weight_down(blur, images, distance); });
}

template <class Blur, BandArithmetic Arithmetic>
__global__ void __launch_bounds__(most_band_warps* warp_size, 4)
    band_kernel(const BandArguments arguments, const Blur blur) {
    const WindowImages& images = arguments.images;
    const BandShape& shape = arguments.shape;
    const WindowTile tile = arguments.grid.tile(blockIdx.x);
    const int warp = warp_index<most_band_warps>();
    const int output_rows = lesser(images.target.height - tile.top, arguments.grid.tile_rows);
    const int input_rows = output_rows + images.rows - 1;
    const ByteTileLoader loader(images, tile.left, arguments.grid.tile_columns);
    const auto start_chunk = [&](int first) {
        loader.start(s64{tile.top} + first, lesser(input_rows - first, band_side),
                     [&](int row) { return shared_byte(slot_of_row(row) * shape.pitch()); });
    };
    const auto prefetch_chunk = [&](int first) {
        loader.prefetch(s64{tile.top} + first, lesser(input_rows - first, band_side));
    };
    BandWarp<Blur, Arithmetic> band(shape, blur, warp);
    if constexpr (Blur::is_stored) wait_for_previous_kernel();
    fill_band_tables(arguments, blur);
    wait_for_previous_kernel();
    let_next_kernel_start();

    prefetch_chunk(band_side);
    // `first` is the input row of the chunk to load. The one before it is filtered meanwhile.
    CUIMG_KEEP_ROLLED
    for (int first = 0; first < output_rows + shape.steps_down * band_side; first += band_side) {
        if (first > 0) {
            finish_vector_copies();
            __syncthreads();
            band.filter_rows();
            __syncthreads();
        }
        prefetch_chunk(first + 2 * band_side);
        start_chunk(first);
        if (first == 0) continue;
        if (first >= shape.steps_down * band_side) {
            Words<2> rows[4];
            band.filter_columns(rows);
            const s64 top = s64{tile.top} + first - shape.steps_down * band_side + lane_g();
            const s64 byte = tile.left + warp * band_side + lane_t() * 8;
            if (arguments.thresholds) {
                Words<2> source[4];
                load_source_packets<8>(images.target, top, byte, source);
                apply_threshold(arguments.threshold, source, rows);
            }
            store_packets<8>(images.target, top, byte, rows);
        }
        band.advance();
    }
}

template <class Blur, int Index = 0>
KernelAddress register_band_address(int index) {
    if constexpr (Index == sizeof(register_band_shapes) / sizeof(RegisterBandShape)) {
        return nullptr;
    } else {
        constexpr RegisterBandShape shape = register_band_shapes[Index];
        if (index != Index) return register_band_address<Blur, Index + 1>(index);
        return CUIMG_KERNEL_ADDRESS(register_band_kernel<Blur, shape.spans_across, shape.spans_down>);
    }
}

template <>
template <class Blur>
KernelAddress BandEngine::address(int variant) {
    if constexpr (!Blur::is_stored) {
        if (variant >= first_register_band) return register_band_address<Blur>(variant - first_register_band);
    }
    if (static_cast<BandArithmetic>(variant) == BandArithmetic::tensor_cores)
        return CUIMG_KERNEL_ADDRESS(band_kernel<Blur, BandArithmetic::tensor_cores>);
    return CUIMG_KERNEL_ADDRESS(band_kernel<Blur, BandArithmetic::dot_products>);
}

}  // namespace cuimg::kernels
