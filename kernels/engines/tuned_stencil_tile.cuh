// The tuned stencil engine's input: a tile and its halo in shared memory, with the border filled in. Past
// this point a filter knows nothing of the image's edges.
#pragma once

#include "kernels/engines/sliding_window.cuh"
#include "kernels/layout/stencil_layout.hpp"

namespace cuimg::kernels {

inline constexpr int stencil_threads = StencilTuning::warps_per_block * warp_size;

// Like a staged run, each row keeps the skew that it has in global memory.
template <class Filter, int Channels>
struct InputTile : LaneShape<typename Filter::In, Channels, Filter::size / 2, samples_per_lane<Filter>> {
    static constexpr int rows = tile_height(Filter::size) + 2 * InputTile::radius;
    static constexpr int halo_vectors = divide_rounding_up(InputTile::halo_bytes, vector_bytes);
    // One more is for the skew.
    static constexpr int row_vectors =
        warp_size * InputTile::lane_bytes / vector_bytes + 2 * halo_vectors + 1;

    Vector vectors[rows * row_vectors];
    u8 skews[rows];

    // Row 0 is the halo's first. Without a skew, offset 0 is the tile's start.
    CUIMG_DEVICE u8* at(int row, int offset) {
        return reinterpret_cast<u8*>(vectors) + (row * row_vectors + halo_vectors) * vector_bytes + offset;
    }
};

// How to load: a tile from an image.
template <class Input>
class ImageTileSource {
    using Sample = typename Input::Sample;

public:
    CUIMG_DEVICE ImageTileSource(const StencilArguments& arguments, const Tile& tile)
        : image_(arguments.input),
          grid_(arguments.grid),
          borders_(arguments.borders),
          tile_(tile),
          span_(tile.first_sample * size_of<Sample>,
                (static_cast<s64>(grid_.row_samples) - tile.first_sample) * size_of<Sample>,
                tile.samples * size_of<Sample>, Input::halo_bytes, !aligned()) {}

    CUIMG_DEVICE bool aligned() const { return image_.aligned(); }

    CUIMG_DEVICE void fill(Input& input) const {
        const s64 top = s64{tile_.y} - Input::radius;
        if (aligned() && top >= 0 && top + Input::rows <= grid_.height) {
            start_plain_vectors(input, image_.row(top) + tile_.first_sample * size_of<Sample>);
        } else {
            start_vectors(input);
        }
        gather_fringe(input);
        if (borders_.rule == BorderRule::constant) fill_constant_rows(input);
        finish_vector_copies();
    }

private:
    CUIMG_DEVICE int rows() const { return tile_.rows + 2 * Input::radius; }

    // Or `outside`.
    CUIMG_DEVICE s64 image_y(int row) const {
        return border_index(s64{tile_.y} + row - Input::radius, grid_.height, borders_.rule);
    }

    CUIMG_DEVICE BorderSample source_of(int offset) const {
        return border_sample<Input::channels>(tile_.first_sample + offset / size_of<Sample>, grid_.width,
                                              borders_.rule);
    }

    CUIMG_DEVICE Sample constant(int channel) const { return static_cast<Sample>(borders_.value(channel)); }

    // Most tiles are aligned, with all their rows inside the image. Then a thread keeps to one column, and
    // needs far fewer instructions.
    CUIMG_DEVICE void start_plain_vectors(Input& input, const u8* first_row) const {
        constexpr int own_bytes = warp_size * Input::lane_bytes;
        constexpr int own_vectors = own_bytes / vector_bytes;
        constexpr int rows_at_once = stencil_threads / own_vectors;
        const auto thread = static_cast<int>(threadIdx.x);
        const auto row = static_cast<int>(threadIdx.x / own_vectors);
        const auto offset = static_cast<int>(threadIdx.x % own_vectors) * vector_bytes;
        if (span_.loads_vector(offset)) {
            const u8* from = first_row + row * image_.pitch + offset;
            CUIMG_UNROLL
            for (int done = 0; done < Input::rows;
                 done += rows_at_once, from += rows_at_once * image_.pitch) {
                if (done + rows_at_once <= Input::rows || done + row < Input::rows) {
                    start_vector_copy(input.at(done + row, offset), from);
                }
            }
        }

        static_assert(2 * Input::rows <= stencil_threads, "a thread loads one side of a row's halo");
        if (thread >= 2 * Input::rows) return;
        CUIMG_UNROLL
        for (int vector = 0; vector < Input::halo_vectors; ++vector) {
            const int halo =
                (thread % 2 == 0 ? -Input::halo_vectors * vector_bytes : own_bytes) + vector * vector_bytes;
            if (span_.loads_vector(halo)) {
                start_vector_copy(input.at(thread / 2, halo), first_row + thread / 2 * image_.pitch + halo);
            }
        }
        if (thread % 2 == 0) input.skews[thread / 2] = 0;
    }

    CUIMG_DEVICE void start_vectors(Input& input) const {
        CUIMG_KEEP_ROLLED
        for (u32 index = threadIdx.x; index < rows() * Input::row_vectors; index += stencil_threads) {
            const auto row = static_cast<int>(index / Input::row_vectors);
            const auto vector = static_cast<int>(index % Input::row_vectors);
            const s64 y = image_y(row);
            if (y == outside) continue;
            const u8* start = image_.row(static_cast<u32>(y)) + tile_.first_sample * size_of<Sample>;
            const int offset = (vector - Input::halo_vectors) * vector_bytes - misalignment(start);
            if (span_.loads_vector(offset)) {
                start_vector_copy(reinterpret_cast<u8*>(input.vectors + index), start + offset);
            }
            if (vector == 0) input.skews[row] = misalignment(start);
        }
    }

    CUIMG_DEVICE void gather_fringe(Input& input) const {
        CUIMG_KEEP_ROLLED
        for (u32 index = threadIdx.x; index < Input::rows * span_.fringe_bytes() / sizeof(Sample);
             index += stencil_threads) {
            const auto row = static_cast<int>(index % Input::rows);
            const s64 y = row < rows() ? image_y(row) : outside;
            if (y == outside) continue;
            const u8* source = image_.row(static_cast<u32>(y));
            const int skew = misalignment(source + tile_.first_sample * size_of<Sample>);
            const int offset = span_.fringe_offset(static_cast<int>(index / Input::rows) * size_of<Sample>);
            if (span_.in_a_vector(offset, skew)) continue;
            const BorderSample sample = source_of(offset);
            store(input.at(row, skew + offset), sample.index == outside
                                                    ? constant(sample.channel)
                                                    : load<Sample>(source + sample.index * size_of<Sample>));
        }
    }

    CUIMG_DEVICE void fill_constant_rows(Input& input) const {
        CUIMG_KEEP_ROLLED
        for (int row = 0; row < rows(); ++row) {
            if (image_y(row) != outside) continue;
            if (threadIdx.x == 0) input.skews[row] = 0;
            CUIMG_KEEP_ROLLED
            for (int offset = static_cast<int>(threadIdx.x) * size_of<Sample> - Input::halo_bytes;
                 offset < tile_.samples * size_of<Sample> + Input::halo_bytes;
                 offset += stencil_threads * size_of<Sample>) {
                store(input.at(row, offset), constant(source_of(offset).channel));
            }
        }
    }

    const InputRows& image_;
    const TileGrid& grid_;
    const Borders& borders_;
    const Tile& tile_;
    TileSpan span_;
};

}  // namespace cuimg::kernels
