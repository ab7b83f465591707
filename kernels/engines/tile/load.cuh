// Loads a tile from an image, at any alignment, and reads no byte outside the image.
//
// Aligned vectors are copied asynchronously, so a row first lies in shared memory at the skew that it has in
// global memory. If the image has skewed rows, they are then shifted into place, and so the stages never see
// a skew.
#pragma once

#include "kernels/engines/tile/tile.cuh"

namespace cuimg::kernels {

// All that the paths for edges and skewed rows need. They take it at run time, so that nvcc compiles them
// once for all the kernels of a file.
struct TileLoad {
    InputRows image;  // From the block's first output column on.
    s64 first_sample;
    TileAxis x;
    TileAxis y;
    int top;  // The image's y for the tile's row 0.
    RowRange rows;
    RowSpan span;
    BorderRule rule;
    int origin;  // These three are the tile's.
    int pitch;
    int margin;

    CUIMG_DEVICE bool is_inside(int row) const {
        return static_cast<u32>(top) + row < static_cast<u32>(y.length);
    }

    // Null for a row of a constant border.
    CUIMG_DEVICE const u8* source_row(int row) const {
        const s64 source = y.source(s64{top} + row, rule);
        return source == outside ? nullptr : image.row(source);
    }
};

// Starts the vectors of the rows that the usual path leaves: those past the image's edge, or all if the image
// has skewed rows.
CUIMG_DEVICE void start_remaining_vectors(const TileLoad& load) {
    const bool is_aligned = load.image.aligned();
    if (is_aligned && load.is_inside(load.rows.first) && load.is_inside(load.rows.end - 1)) return;
    CUIMG_KEEP_ROLLED
    for (int row = load.rows.first + warp_index<max_tile_warps>(); row < load.rows.end;
         row += TileBlock::warps()) {
        const u8* source = is_aligned && load.is_inside(row) ? nullptr : load.source_row(row);
        if (source == nullptr) continue;
        const int skew = misalignment(source);
        CUIMG_KEEP_ROLLED
        for (int offset = lane_index() * vector_bytes - load.margin; offset < load.pitch - load.margin;
             offset += warp_size * vector_bytes) {
            if (!load.span.loads_vector(offset - skew)) continue;
            start_vector_copy(shared_byte(load.origin + row * load.pitch + offset), source + offset - skew);
        }
    }
}

// A thread keeps to one row, so only its first load misses the cache.
template <class Sample, int Channels>
CUIMG_DEVICE void fetch_fringe(const TileLoad& load) {
    if (load.span.fringe_bytes() == 0) return;
    const u32 rows = load.rows.end - load.rows.first;
    const u32 threads_per_row = blockDim.x / rows;
    const u32 share = threadIdx.x / rows;
    const int row = load.rows.first + static_cast<int>(threadIdx.x - share * rows);
    const u8* source = load.source_row(row);
    if (share == threads_per_row || source == nullptr) return;

    const int skew = misalignment(source);
    CUIMG_KEEP_ROLLED
    for (int byte = share * sizeof(Sample); byte < load.span.fringe_bytes();
         byte += threads_per_row * sizeof(Sample)) {
        const int offset = load.span.fringe_offset(byte);
        if (load.span.in_a_vector(offset, skew)) continue;
        s64 sample = load.first_sample + offset / size_of<Sample>;
        if (static_cast<u64>(sample) >= static_cast<u64>(load.x.length) * Channels) {
            const SamplePlace place = place_of_sample<Channels>(sample);
            const s64 x = load.x.source(place.x, load.rule);
            if (x == outside) continue;
            sample = x * Channels + place.channel;
        }
        store(shared_byte(load.origin + row * load.pitch + skew + offset),
              kernels::load<Sample>(source + (sample - load.first_sample) * size_of<Sample>));
    }
}

template <class Sample, int Channels>
CUIMG_OUT_OF_LINE void start_edges_and_skewed_rows(const TileLoad load) {
    wait_for_previous_kernel();
    start_remaining_vectors(load);
    fetch_fringe<Sample, Channels>(load);
}

// Shifts each row left by its skew. A warp reads a whole row before it writes any of it.
template <int Pitch>
CUIMG_OUT_OF_LINE void remove_skews(const TileLoad load) {
    constexpr int bytes = Pitch - vector_bytes;
    constexpr int passes = divide_rounding_up(bytes, warp_size * word_bytes);
    CUIMG_KEEP_ROLLED
    for (int row = load.rows.first + warp_index<max_tile_warps>(); row < load.rows.end;
         row += TileBlock::warps()) {
        const int skew = misalignment(load.source_row(row));
        u8* mine = shared_byte(load.origin - load.margin + row * Pitch + lane_index() * word_bytes);
        const auto is_in_row = [](int pass) {
            return (pass * warp_size + lane_index()) * word_bytes < bytes;
        };
        Words<1> words[passes] = {};
        CUIMG_UNROLL
        for (int pass = 0; pass < passes; ++pass) {
            if (is_in_row(pass))
                words[pass] = load_skewed<Words<1>>(mine + pass * warp_size * word_bytes, skew);
        }
        __syncwarp();
        CUIMG_UNROLL
        for (int pass = 0; pass < passes; ++pass) {
            if (is_in_row(pass)) store(mine + pass * warp_size * word_bytes, words[pass]);
        }
    }
}

// Fills one tile from one image. Pixels past the image's edge follow `rule` as far as `border` reaches,
// except that a constant border is left to fill_border().
template <class AnyTile>
class TileLoader {
    using Sample = typename AnyTile::Sample;

public:
    CUIMG_DEVICE TileLoader(const TileBlock& block, const AnyTile& tile, const InputRows& image,
                            BorderRule rule, TileHalo border)
        : block_(block), load_(plan(block, tile, image, rule, border)) {}

    CUIMG_DEVICE bool is_aligned() const { return load_.image.aligned(); }

    // Both paths wait for the previous kernel themselves, so that as much as possible is computed before.
    CUIMG_DEVICE void start() const {
        if (is_aligned()) start_inner_vectors();
        const bool is_inside = load_.is_inside(load_.rows.first) && load_.is_inside(load_.rows.end - 1);
        if (!is_aligned() || !is_inside || load_.span.fringe_bytes() != 0) {
            start_edges_and_skewed_rows<Bits<Sample>, AnyTile::channels>(load_);
        }
    }

    // Once all the block's copies have arrived.
    CUIMG_DEVICE void align() const {
        if (!is_aligned()) remove_skews<AnyTile::shape().pitch()>(load_);
    }

private:
    CUIMG_DEVICE static TileLoad plan(const TileBlock& block, const AnyTile& tile, const InputRows& image,
                                      BorderRule rule, TileHalo border) {
        constexpr TileShape shape = AnyTile::shape();
        constexpr int pixel_bytes = AnyTile::channels * size_of<Sample>;
        const s64 before = s64{block.place.column} * shape.output_bytes();
        const s64 after = s64{block.grid.x.length} * pixel_bytes - before;
        const int top = block.place.y;
        const int rows_below = lesser(block.grid.y.length - top - block.place.rows, shape.halo.rows);
        return {{image.data + before, image.pitch},
                before / size_of<Sample>,
                block.grid.x,
                block.grid.y,
                top,
                {-lesser(lesser(top, shape.halo.rows) + border.rows, shape.halo.rows),
                 block.place.rows + lesser(rows_below + border.rows, shape.halo.rows)},
                RowSpan(before, after, shape.output_bytes(), shape.halo_bytes(), border.columns * pixel_bytes,
                        !image.aligned()),
                rule,
                tile.origin(),
                shape.pitch(),
                shape.margin()};
    }

    // The usual path: the rows of an aligned image that are inside it. A lane keeps to its columns.
    CUIMG_DEVICE void start_inner_vectors() const {
        constexpr TileShape shape = AnyTile::shape();
        constexpr int halo = round_up(shape.halo_bytes(), vector_bytes);
        constexpr int pass_bytes = warp_size * vector_bytes;
        const int offset = lane_index() * vector_bytes - halo;
        const int end = lesser(load_.rows.end, load_.y.length - load_.top);
        int row = greater(load_.rows.first, -load_.top) + block_.warp;
        const u8* from = load_.image.row(static_cast<u32>(load_.top) + row) + offset;
        u8* to = shared_byte(load_.origin + row * shape.pitch() + offset);
        wait_for_previous_kernel();
        CUIMG_KEEP_ROLLED
        for (; row < end; row += TileBlock::warps()) {
            CUIMG_UNROLL
            for (int pass = 0; pass < shape.output_bytes() + 2 * halo; pass += pass_bytes) {
                if (load_.span.loads_vector(offset + pass)) start_vector_copy(to + pass, from + pass);
            }
            from += TileBlock::warps() * load_.image.pitch;
            to += TileBlock::warps() * shape.pitch();
        }
    }

    const TileBlock& block_;
    TileLoad load_;
};

// Loads the tiles with all their copies in flight together. On return the whole block can read them.
template <class... Loaders>
CUIMG_DEVICE void load_tiles(const Loaders&... loaders) {
    (loaders.start(), ...);
    finish_vector_copies();
    __syncthreads();
    if ((loaders.is_aligned() && ...)) return;
    (loaders.align(), ...);
    __syncthreads();
}

}  // namespace cuimg::kernels
