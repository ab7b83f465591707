// Loads a tile from an image, at any alignment, and reads no byte outside the image.
//
// Aligned vectors are copied asynchronously, so a row first lies in shared memory at the skew that it has in
// global memory. If the image has skewed rows, they are then shifted into place, and so the stages never see
// a skew. Each warp loads its own TileBlock::warp_rows(), and waits for no other warp.
#pragma once

#include "kernels/engines/tile/tile.cuh"

namespace cuimg::kernels {

// The functions for a tile that is not plain are long. Out of line, they are compiled once for all the
// kernels of a file, or for all the inputs of a generated kernel. A generated kernel with one input has
// nothing to share, and defines CUIMG_INLINES_LOADING: that makes a chain of two filters 2% faster on an
// H100.
#ifdef CUIMG_INLINES_LOADING
#define CUIMG_LOADING_FN CUIMG_DEVICE
inline constexpr int fringe_rows_at_once = 8;
#else
#define CUIMG_LOADING_FN CUIMG_OUT_OF_LINE
inline constexpr int fringe_rows_at_once = 4;  // Out of line, more would cost every block registers.
#endif

// The rows that one warp loads, for a tile that is not plain. It is a run-time value so that tiles of
// different shapes can share the functions below.
struct WarpRows {
    const u8* lane_source;  // Lane i has row i's address in the image, at the block's first output column.
    int count;
    int first_target;  // The same place of the first row in shared memory.
    int pitch;

    CUIMG_DEVICE const u8* source(int row) const {
        const u8* address = from_lane(lane_source, row);
        __builtin_assume(__isGlobal(address));
        return address;
    }
    CUIMG_DEVICE u8* target(int row) const { return shared_byte(first_target + row * pitch); }
};

CUIMG_OUT_OF_LINE inline int wrapped_position(const TileAxis axis, s64 position) {
    return axis.source(position);
}

// A lane takes one sample of the fringe, in several rows at once so that their loads are in flight together.
template <class Sample, int Channels>
CUIMG_LOADING_FN void fetch_fringe(const WarpRows rows, const RowSpan span, const TileAxis x,
                                   s64 first_sample) {
    CUIMG_KEEP_ROLLED
    for (int first_byte = 0; first_byte < span.fringe_bytes(); first_byte += warp_size * size_of<Sample>) {
        const int byte = first_byte + lane_index() * size_of<Sample>;
        const int offset = span.fringe_offset(byte);
        s64 sample = first_sample + offset / size_of<Sample>;
        if (byte < span.fringe_bytes() && static_cast<u64>(sample) >= static_cast<u64>(x.length) * Channels) {
            const SamplePlace place = place_of_sample<Channels>(sample);
            sample = s64{wrapped_position(x, place.x)} * Channels + place.channel;
        }
        CUIMG_KEEP_ROLLED
        for (int first_row = 0; first_row < rows.count; first_row += fringe_rows_at_once) {
            constexpr int not_fringe = -1;
            Sample samples[fringe_rows_at_once] = {};
            int skews[fringe_rows_at_once];
            CUIMG_UNROLL
            for (int i = 0; i < fringe_rows_at_once; ++i) {
                const u8* source = rows.source(first_row + i);
                const bool is_fringe = byte < span.fringe_bytes() && first_row + i < rows.count &&
                                       !span.in_a_vector(offset, misalignment(source));
                skews[i] = is_fringe ? misalignment(source) : not_fringe;
                if (is_fringe) samples[i] = load<Sample>(source + (sample - first_sample) * size_of<Sample>);
            }
            CUIMG_UNROLL
            for (int i = 0; i < fringe_rows_at_once; ++i) {
                if (skews[i] != not_fringe) store(rows.target(first_row + i) + skews[i] + offset, samples[i]);
            }
        }
    }
}

// Starts the aligned vectors of rows with any skew. A row has `Bytes` bytes, from `-margin` on.
template <int Bytes>
CUIMG_LOADING_FN void start_skewed_vectors(const WarpRows rows, const RowSpan span, int margin) {
    const int first = lane_index() * vector_bytes - margin;
    SharedAddress to = shared_address(rows.target(0) + first);
    keep_in_registers(to.bits);
    CUIMG_KEEP_ROLLED
    for (int row = 0; row < rows.count; ++row, to = to + rows.pitch) {
        const u8* source = rows.source(row);
        const int offset = first - misalignment(source);
        CUIMG_UNROLL
        for (int pass = 0; pass < Bytes; pass += warp_size * vector_bytes) {
            if (span.loads_vector(offset + pass)) start_vector_copy(to + pass, source + offset + pass);
        }
    }
}

// Shifts `Bytes` of each row left by the row's skew, from `first` on. A warp reads a whole row before it
// writes any of it.
template <int Bytes>
CUIMG_LOADING_FN void remove_skews(const WarpRows rows, int first) {
    constexpr int pass_bytes = warp_size * word_bytes;
    constexpr int passes = divide_rounding_up(Bytes, pass_bytes);
    const auto is_in_row = [](int pass) {
        return (pass + 1) * pass_bytes <= Bytes || pass * pass_bytes + lane_index() * word_bytes < Bytes;
    };
    u8* mine = rows.target(0) + first + lane_index() * word_bytes;
    CUIMG_KEEP_ROLLED
    for (int row = 0; row < rows.count; ++row, mine += rows.pitch) {
        const int skew = from_lane(misalignment(rows.lane_source), row);
        Words<1> words[passes] = {};
        CUIMG_UNROLL
        for (int pass = 0; pass < passes; ++pass) {
            if (is_in_row(pass)) words[pass] = load_skewed<Words<1>>(mine + pass * pass_bytes, skew);
        }
        __syncwarp();
        CUIMG_UNROLL
        for (int pass = 0; pass < passes; ++pass) {
            if (is_in_row(pass)) store(mine + pass * pass_bytes, words[pass]);
        }
    }
}

// Fills one tile from one image. Past the image's edge it loads `wrapped` pixels from the opposite edge,
// which shared memory does not hold. Every other border is left to fill_border().
//
// With a `RowRepeats` of 2, the image has half the height, and each of its rows fills two of the tile's.
template <class AnyTile, int RowRepeats = 1>
class TileLoader {
    using Sample = typename AnyTile::Sample;

public:
    CUIMG_DEVICE TileLoader(const TileBlock& block, const AnyTile& tile, const InputRows& image,
                            TileHalo wrapped)
        : block_(block), tile_(tile), image_(image), wrapped_(wrapped) {}

    // Asks the L2 cache for the block's own pixels. Unlike a load, that may come before the previous kernel
    // has finished, because that kernel's writes go through the same cache. Memory is then busy while it
    // computes.
    CUIMG_DEVICE void prefetch() const {
        constexpr TileShape shape = AnyTile::shape();
        constexpr int line_bytes = 128;
        constexpr u32 lines = divide_rounding_up(shape.output_bytes(), line_bytes);
        const int bytes = block_.samples_to_edges(shape).after * size_of<Sample>;
        CUIMG_KEEP_ROLLED
        for (u32 index = threadIdx.x; index < block_.place.rows * lines; index += tile_threads) {
            const int offset = index % lines * line_bytes;
            if (offset < bytes) prefetch_to_l2(source_row(block_.place.y + index / lines) + offset);
        }
    }

    // Both paths wait for the previous kernel themselves, so that as much as possible is computed before.
    CUIMG_DEVICE void start() {
        if (is_plain()) return start_plain_vectors();
        constexpr TileShape shape = AnyTile::shape();
        const EdgeDistances samples = block_.samples_to_edges(shape);
        const RowSpan span(samples.before * size_of<Sample>, samples.after * size_of<Sample>,
                           shape.output_bytes(), shape.halo_bytes(),
                           wrapped_.columns * shape.channels * size_of<Sample>, !image_.aligned());
        const RowRange range = warp_rows(wrapped_.rows);
        s64 y = s64{block_.place.y} + range.first + lane_index();
        if (wrapped_.rows != 0 && range.first + lane_index() < range.end)
            y = wrapped_position(block_.grid.y, y);
        rows_ = {source_row(static_cast<u32>(y)), range.end - range.first,
                 tile_.origin() + range.first * AnyTile::pitch, AnyTile::pitch};
        constexpr int margin = round_up(shape.halo_bytes(), vector_bytes);
        wait_for_previous_kernel();
        start_skewed_vectors<shape.output_bytes() + 2 * margin + vector_bytes>(rows_, span, margin);
        if (span.fringe_bytes() != 0)
            fetch_fringe<Bits<Sample>, shape.channels>(rows_, span, block_.grid.x,
                                                       block_.first_sample(shape));
    }

    // Once the warp's copies have arrived.
    CUIMG_DEVICE void align() const {
        if (image_.aligned()) return;
        constexpr TileShape shape = AnyTile::shape();
        constexpr int margin = round_up(shape.halo_bytes(), word_bytes);
        remove_skews<shape.output_bytes() + 2 * margin>(rows_, -margin);
        __syncwarp();
    }

private:
    // A plain tile is made of whole, aligned vectors, and has nothing to wrap. Nearly all are.
    CUIMG_DEVICE bool is_plain() const {
        constexpr TileShape shape = AnyTile::shape();
        const EdgeDistances samples = block_.samples_to_edges(shape);
        const int last_bytes = samples.after * size_of<Sample>;
        const bool ends_in_a_vector =
            last_bytes % vector_bytes != 0 &&
            last_bytes < shape.output_bytes() + round_up(shape.halo_bytes(), vector_bytes);
        const bool wraps = (wrapped_.columns | wrapped_.rows) != 0 &&
                           (samples.is_near(shape.output_samples(), shape.halo_samples()) ||
                            block_.rows_to_edges().is_near(block_.place.rows, shape.halo.rows));
        return image_.aligned() && !ends_in_a_vector && !wraps;
    }

    // At the block's first output column.
    CUIMG_DEVICE const u8* source_row(u32 y) const {
        return image_.row(y / RowRepeats) + block_.first_sample(AnyTile::shape()) * size_of<Sample>;
    }

    // The warp's rows that are in the image, or at most so many past its edge.
    CUIMG_DEVICE RowRange warp_rows(int wrapped_rows) const {
        const RowRange rows = block_.warp_rows(AnyTile::shape().halo.rows);
        const EdgeDistances image = block_.rows_to_edges();
        return {greater(rows.first, -image.before - wrapped_rows),
                lesser(rows.end, image.after + wrapped_rows)};
    }

    // A lane keeps to its columns.
    CUIMG_DEVICE void start_plain_vectors() const {
        constexpr TileShape shape = AnyTile::shape();
        constexpr int margin = round_up(shape.halo_bytes(), vector_bytes);
        const EdgeDistances samples = block_.samples_to_edges(shape);
        const int end = lesser(samples.after * size_of<Sample>, shape.output_bytes() + margin);
        const int offset = lane_index() * vector_bytes - margin;
        const bool starts_inside = offset >= -samples.before * size_of<Sample>;
        const RowRange rows = warp_rows(0);
        const u8* from = source_row(static_cast<u32>(block_.place.y) + rows.first) + offset;
        SharedAddress to = shared_address(shared_byte(tile_.origin() + rows.first * AnyTile::pitch + offset));
        keep_in_registers(to.bits);
        wait_for_previous_kernel();
        CUIMG_UNROLL_TWICE
        for (int row = rows.first; row < rows.end; ++row, to = to + AnyTile::pitch) {
            CUIMG_UNROLL
            for (int pass = 0; pass < shape.output_bytes() + 2 * margin; pass += warp_size * vector_bytes) {
                if ((pass > 0 || starts_inside) && offset + pass < end)
                    start_vector_copy(to + pass, from + pass);
            }
            if ((block_.place.y + row + 1) % RowRepeats == 0) from += image_.pitch;
        }
    }

    const TileBlock& block_;
    AnyTile tile_;
    const InputRows& image_;
    TileHalo wrapped_;
    WarpRows rows_ = {};  // Of a tile that is not plain.
};

// For an image of half the width and height, such as NV12's chroma. `half` is TileBlock::of_half_width().
template <class AnyTile>
CUIMG_DEVICE TileLoader<AnyTile, 2> half_loader(const TileBlock& half, const AnyTile& tile,
                                                const InputRows& image) {
    return {half, tile, image, TileHalo{}};
}

// Loads the tiles with all their copies in flight together. On return a warp can read the rows that it
// loaded.
template <class... Loaders>
CUIMG_DEVICE void load_tiles(const TileBlock& block, Loaders... loaders) {
    if (has_dependent_launch && blockIdx.x < block.grid.early_blocks) (loaders.prefetch(), ...);
    (loaders.start(), ...);
    let_next_kernel_start();
    finish_vector_copies();
    __syncwarp();
    (loaders.align(), ...);
}

}  // namespace cuimg::kernels
