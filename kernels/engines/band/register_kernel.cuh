// See register_layout.hpp, and byte_product.cuh for g and t.
//
// The first pass leaves a lane with rows 2t, 2t + 1, 2t + 8 and 2t + 9 of a slice, and the second pass's band
// takes its inputs in that order. The first pass's rows g and g + 8 are bytes 4 (g / 2) + g % 2 of a span,
// and the byte two further on. That leaves each lane with four neighbouring results of a row.
#pragma once

#include "kernels/engines/band/product.cuh"
#include "kernels/engines/band/slices.cuh"
#include "kernels/engines/band/sums.cuh"

namespace cuimg::kernels {

// Four entries of a band's row, split into the weights' low bytes and their high bytes.
struct alignas(8) BandWord {
    u32 low;
    u32 high;
};

// A lane's A operands of one pass: for each span of the inputs, a word of row g and one of row g + 8.
template <int Spans>
struct RegisterBand {
    // A table has a word for each distance from an output to a first input, from -16 on.
    static constexpr int table_words = (Spans + 1) * band_span;

    u32 low[Spans][2];
    u32 high[Spans][2];

    // `weight(distance)` is an entry of the band. A word's last two are `gap` after its first two.
    template <class Weight>
    CUIMG_DEVICE static void fill_table(BandWord* table, int gap, const Weight& weight) {
        if (threadIdx.x >= table_words) return;
        u32 entries[word_bytes];
        CUIMG_UNROLL
        for (int i = 0; i < word_bytes; ++i)
            entries[i] = weight(static_cast<int>(threadIdx.x) - band_span + i / 2 * gap + i % 2);
        table[threadIdx.x] = {pixel_word<0>(entries), pixel_word<1>(entries)};
    }

    // `distance` is from the output of row g to the lane's first input. Row g + 8's output is `apart`
    // further.
    CUIMG_DEVICE RegisterBand(const BandWord* table, int distance, int apart) {
        CUIMG_UNROLL
        for (int i = 0; i < 2 * Spans; ++i) {
            const BandWord word = table[(i / 2 + 1) * band_span + distance - i % 2 * apart];
            low[i / 2][i % 2] = word.low;
            high[i / 2][i % 2] = word.high;
        }
    }
};

// `input(span)` is the lane's word of the B operand.
template <int Spans, class Input>
CUIMG_DEVICE void add_band_product(u32 (&sums)[4], const u32 (&band)[Spans][2], const Input& input) {
    CUIMG_UNROLL
    for (int i = 0; i + 1 < Spans; i += 2) {
        add_product<BandArithmetic::tensor_cores>(
            sums, {band[i][0], band[i][1], band[i + 1][0], band[i + 1][1]}, {input(i), input(i + 1)});
    }
    add_half_product(sums, band[Spans - 1], input(Spans - 1));
}

template <class Blur, int SpansAcross, int SpansDown>
class RegisterBandWarp {
    static constexpr bool has_high_bytes = Blur::weight_bytes == 2;

public:
    CUIMG_DEVICE RegisterBandWarp(const Blur& blur, const BandWord* across, const BandWord* down)
        : blur_(blur),
          across_(across, 4 * lane_t() - (lane_g() / 2 * 4 + lane_g() % 2), 2),
          down_(down, 2 * lane_t() - lane_g(), 8) {}

    // The first pass, on the warp's bytes of a slice. Its results take the place of the oldest.
    CUIMG_DEVICE void filter_rows(const u8* input, int pitch) {
        u32 bytes[SpansAcross / 2 + 1][2][2];
        CUIMG_UNROLL
        for (int i = 0; i <= SpansAcross / 2; ++i)
            load_operands<BandArithmetic::tensor_cores>(bytes[i], input + i * band_side, pitch);
        CUIMG_UNROLL
        for (int span = 0; span < 2; ++span) {
            SplitSums sums[2] = {};  // Each is for 8 of the rows.
            CUIMG_UNROLL
            for (int half = 0; half < 2; ++half) {
                const auto pixels = [&](int i) { return bytes[(span + i) / 2][half][(span + i) % 2]; };
                add_band_product(sums[half].low, across_.low, pixels);
                if constexpr (has_high_bytes) add_band_product(sums[half].high, across_.high, pixels);
            }
            CUIMG_UNROLL
            for (int pair = 0; pair < 2; ++pair) {
                MiddleWord(&middle)[SpansDown] = middle_[span][pair];
                CUIMG_UNROLL
                for (int i = 1; i < SpansDown; ++i) middle[i - 1] = middle[i];
                middle[SpansDown - 1] = middle_word(blur_, sums[0], sums[1], 2 * pair);
            }
        }
    }

    // The second pass. It writes the warp's bytes of 16 rows to shared memory.
    CUIMG_DEVICE void filter_columns(u8* results) const {
        CUIMG_UNROLL
        for (int span = 0; span < 2; ++span) {
            SplitSums sums[2] = {};
            CUIMG_UNROLL
            for (int pair = 0; pair < 2; ++pair) {
                const auto low = [&](int i) { return middle_[span][pair][i].low; };
                const auto high = [&](int i) { return middle_[span][pair][i].high; };
                if constexpr (has_high_bytes) {
                    add_band_product(sums[pair].low, down_.low, high);
                    add_band_product(sums[pair].high, down_.high, high);
                    add_band_product(sums[pair].low, down_.high, low);
                } else {
                    add_band_product(sums[pair].low, down_.low, low);
                    add_band_product(sums[pair].high, down_.low, high);
                }
            }
            CUIMG_UNROLL
            for (int half = 0; half < 2; ++half) {
                store(results + (lane_g() + 8 * half) * RegisterBandShape::result_pitch + span * band_span +
                          lane_t() * word_bytes,
                      result_word(blur_, sums, 2 * half));
            }
        }
    }

private:
    const Blur& blur_;
    RegisterBand<SpansAcross> across_;
    RegisterBand<SpansDown> down_;
    MiddleWord middle_[2][2][SpansDown] =
        {};  // For each span, each pair of its every four bytes, each slice.
};

template <class Blur, int SpansAcross, int SpansDown>
__global__ void __launch_bounds__(RegisterBandShape::warps* warp_size,
                                  RegisterBandShape{SpansAcross, SpansDown}.blocks_per_multiprocessor())
    register_band_kernel(const BandArguments arguments, const Blur blur) {
    constexpr RegisterBandShape shape{SpansAcross, SpansDown};
    constexpr int stages = RegisterBandShape::stages;
    constexpr int pitch = shape.pitch();
    constexpr int slice_bytes = band_span * pitch;
    constexpr int result_bytes = band_span * RegisterBandShape::result_pitch;
    alignas(vector_bytes) __shared__ u8 input[stages * slice_bytes];
    alignas(vector_bytes) __shared__ u8 results[2 * result_bytes];
    __shared__ BandWord across[RegisterBand<SpansAcross>::table_words];
    __shared__ BandWord down[RegisterBand<SpansDown>::table_words];
    __shared__ BorderCopy border[(SpansAcross - 1) * band_span];

    const WindowImages& images = arguments.images;
    const WindowTile tile = arguments.grid.tile(blockIdx.x);
    const int warp_byte = warp_index<RegisterBandShape::warps>() * band_side;
    const int halo_slices = divide_rounding_up(images.rows - 1, band_span);
    const int slices =
        halo_slices +
        divide_rounding_up(lesser(images.target.height - tile.top, arguments.grid.tile_rows), band_span);
    SliceLoader<pitch> loader(images, tile, input, border);
    SliceWriter writer(arguments, tile);
    CUIMG_UNROLL
    for (int slice = 0; slice < 2; ++slice) loader.prefetch(slice);
    RegisterBand<SpansAcross>::fill_table(
        across, 2, [&](int distance) { return weight_across(blur, images, distance); });
    RegisterBand<SpansDown>::fill_table(down, 8, [&](int distance) {
        return weight_down(blur, images, distance - (SpansDown - 1 - halo_slices) * band_span);
    });
    __syncthreads();
    RegisterBandWarp<Blur, SpansAcross, SpansDown> band(blur, across, down);
    wait_for_previous_kernel();
    let_next_kernel_start();

    const auto start_slice = [&](int slice, int place) {
        if (slice < slices) loader.start(slice, place);
        end_group_of_copies();
    };
    CUIMG_KEEP_ROLLED
    for (int slice = 0; slice < stages - 1; ++slice) start_slice(slice, slice * slice_bytes);
    loader.start_fringe(0);
    finish_older_copies<stages - 2>();
    __syncthreads();
    loader.complete(0, 0);

    const auto results_of = [&](int slice) { return results + (slice & 1) * result_bytes; };
    const auto store_results = [&](int slice) CUIMG_ALWAYS_INLINE {
        writer.finish(slice, load<Vector>(results_of(slice) + slice_byte_of_thread() +
                                          slice_row_of_thread() * RegisterBandShape::result_pitch));
    };
    // With one barrier for each slice, a block loads a later slice, fills the border of the next, filters
    // this one, and stores the results of the one before.
    int free_place = (stages - 1) * slice_bytes;
    CUIMG_KEEP_ROLLED
    for (int slice = 0, place = 0;; ++slice) {
        const int next_place = place == (stages - 1) * slice_bytes ? 0 : place + slice_bytes;
        const int output_slice = slice - halo_slices;
        finish_older_copies<stages - 3>();
        __syncthreads();
        if (output_slice > 0) store_results(output_slice - 1);
        if (slice == slices) break;
        start_slice(slice + stages - 1, free_place);
        loader.complete(slice + 1, next_place);
        band.filter_rows(input + place + warp_byte, pitch);
        if (output_slice >= 0) {
            writer.start(output_slice);
            band.filter_columns(results_of(output_slice) + warp_byte);
        }
        free_place = place;
        place = next_place;
    }
}

}  // namespace cuimg::kernels
