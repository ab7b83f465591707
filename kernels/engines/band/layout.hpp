// How the band engine divides a blur of bytes. Each pass is a product with a *band* matrix, whose row i has
// the weights from column i on, and so it runs on the integer tensor cores.
//
// A warp slides down 32 bytes of the output, a *chunk* of 32 rows at a time. Its products go in *steps* of 32
// inputs. The first pass's results are already in the registers where the second wants its operands. A ring
// in shared memory keeps those of earlier chunks, and each lane reads back only what it wrote.
#pragma once

#include "kernels/engines/window/images.hpp"
#include "kernels/functors/parts/local_threshold.hpp"

namespace cuimg::kernels {

inline constexpr int band_side = 32;
inline constexpr int most_band_warps = 4;

// KernelTable::gpu_kernel takes one in place of the channels. Both give the same bytes.
enum class BandArithmetic { tensor_cores, dot_products };

// A band matrix in shared memory, as the A operands that the lanes need, so that each is one load. An operand
// depends only on the *distance* from the lane's first output to its first input. Its `phase` is what that
// distance lacks to a multiple of four, and its `word` that multiple over four: -5 has phase 1 and word -1.
struct BandTable {
    static constexpr int least_word = -8;
    int steps;
    int phases;  // Those that occur.
    int apart;   // From a lane's first output to its second.

    CUIMG_FN int words() const { return steps * band_side / word_bytes + 4; }
    CUIMG_FN int operands() const { return phases * words(); }
    // Eight neighbouring lanes read eight neighbouring operands.
    CUIMG_FN int index(int phase, int word) const {
        return (phase / 2 * words() + word - least_word) * 2 + phase % 2;
    }
};

struct BandShape {
    int warps;
    int steps_across;
    int steps_down;    // At least 2.
    int weight_bytes;  // Each has a table of its own, the low bytes' first.

    CUIMG_FN static BandShape of(int warps, int lead_bytes, int channels, int columns, int rows,
                                 int weight_bytes) {
        return {warps, divide_rounding_up(lead_bytes + (columns - 1) * channels + band_side, band_side),
                greater(divide_rounding_up(rows - 1 + band_side, band_side), 2), weight_bytes};
    }

    CUIMG_FN int pitch() const { return byte_tile_pitch((warps + steps_across - 1) * band_side); }
    CUIMG_FN int ring_chunks() const { return steps_down - 1; }

    CUIMG_FN BandTable across() const { return {steps_across, 2, 2}; }
    CUIMG_FN BandTable down() const { return {steps_down, 4, 8}; }

    // Shared memory starts with a chunk of the input.
    static constexpr int middle_chunk_bytes = band_side * band_side * size_of<u16>;
    CUIMG_FN int ring_offset(int warp) const {
        return band_side * pitch() + warp * ring_chunks() * middle_chunk_bytes;
    }
    CUIMG_FN int across_offset() const { return ring_offset(warps); }
    CUIMG_FN int down_offset() const {
        return across_offset() + across().operands() * weight_bytes * vector_bytes;
    }
    CUIMG_FN int shared_bytes() const {
        return down_offset() + down().operands() * weight_bytes * vector_bytes;
    }
};

struct BandArguments {
    WindowImages images;
    BandShape shape;
    WindowGrid grid;  // In bytes.
    // If so, the blur is compared with the source, and only that is written.
    bool thresholds;
    LocalThreshold threshold;
};

}  // namespace cuimg::kernels
