// Gives a tile the border of the filter that reads it next.
//
// Past the image's edge, a tile holds whatever was in shared memory, or what a stage computed from that. So a
// block at an edge overwrites those pixels, from the pixels inside or with a constant.
#pragma once

#include "kernels/engines/tile/tile.cuh"

namespace cuimg::kernels {

// The part of the image that a tile holds, with its halo. It is a run-time value so that nvcc compiles the
// functions below once for all the kernels of a file. They must stay out of line in a generated kernel too:
// inlined, a chain of four filters takes NVRTC two minutes.
struct TileExtent {
    RowRange rows;
    int first_sample;
    int end_sample;
    int origin;
    int pitch;

    CUIMG_DEVICE u8* row(int y) const { return shared_byte(origin + y * pitch); }
    CUIMG_DEVICE bool has_row(int y) const { return y >= rows.first && y < rows.end; }
    CUIMG_DEVICE bool has_sample(int sample) const { return sample >= first_sample && sample < end_sample; }
};

// The border along one axis.
struct AxisBorder {
    TileAxis axis;
    EdgeDistances distances;
    BorderRule rule;
    int radius;

    // Calls `copy(to, from)` for the border's columns or rows, at each edge whose border may be in the range.
    // The warps share them out. Nothing here is unrolled, so that all of a kernel's filters share one short
    // function.
    template <class Copy>
    CUIMG_DEVICE void for_each_line(int step, int first, int end, const Copy& copy) const {
        CUIMG_KEEP_ROLLED
        for (int depth = -1 - static_cast<int>(threadIdx.x / warp_size); depth >= -radius;
             depth -= tile_warps) {
            const int source = axis.border_source(depth, rule);
            CUIMG_KEEP_ROLLED
            for (int index = 0; index < axis.edges(); ++index) {
                const TileEdge edge = axis.edge(index, distances, step);
                if (edge.inward > 0 ? edge.outermost > first : edge.outermost + step < end)
                    copy(edge.at(depth), edge.at(source));
            }
        }
    }
};

// A constant border's value, which the host has already rounded to the sample type.
template <class Sample>
CUIMG_DEVICE Sample constant_sample(float value) {
    if constexpr (is_same<Sample, f16>) {
        return to_half(value);
    } else {
        return static_cast<Sample>(value);
    }
}

// A lane takes a row. Where a source is outside the tile, no output of this block depends on its copy.
template <class Sample, int Channels>
CUIMG_OUT_OF_LINE void fill_border_columns(const TileExtent tile, const AxisBorder border,
                                           const Borders values) {
    border.for_each_line(Channels, tile.first_sample, tile.end_sample, [&](int to, int from) {
        CUIMG_KEEP_ROLLED
        for (int y = tile.rows.first + lane_index(); y < tile.rows.end; y += warp_size) {
            auto* row = reinterpret_cast<Sample*>(tile.row(y));
            Sample pixel[Channels];
            CUIMG_UNROLL
            for (int c = 0; c < Channels; ++c) {
                pixel[c] = constant_sample<Sample>(values.value(c));
                if (border.rule != BorderRule::constant && tile.has_sample(from + c))
                    pixel[c] = row[from + c];
            }
            CUIMG_UNROLL
            for (int c = 0; c < Channels; ++c) {
                if (tile.has_sample(to + c)) row[to + c] = pixel[c];
            }
        }
    });
}

// A lane takes a vector. The rows' ends are border columns, which makes the corners right.
CUIMG_OUT_OF_LINE inline void copy_border_rows(const TileExtent tile, const AxisBorder border,
                                               int sample_bytes) {
    border.for_each_line(1, tile.rows.first, tile.rows.end, [&](int to, int from) {
        if (!tile.has_row(to) || !tile.has_row(from)) return;
        CUIMG_KEEP_ROLLED
        for (int offset = (tile.first_sample * sample_bytes & -vector_bytes) + lane_index() * vector_bytes;
             offset < tile.end_sample * sample_bytes; offset += warp_size * vector_bytes) {
            store(tile.row(to) + offset, load<Vector>(tile.row(from) + offset));
        }
    });
}

// `first_channel` is that of the block's first output.
template <class Sample, int Channels>
CUIMG_OUT_OF_LINE void fill_constant_rows(const TileExtent tile, const AxisBorder border,
                                          const Borders values, int first_channel) {
    // A lane keeps to one channel.
    constexpr int lanes = warp_size - warp_size % Channels;
    if (lane_index() >= lanes) return;
    const auto value = constant_sample<Sample>(values.value((first_channel + lane_index()) % Channels));
    border.for_each_line(1, tile.rows.first, tile.rows.end, [&](int to, int /*from*/) {
        if (!tile.has_row(to)) return;
        CUIMG_KEEP_ROLLED
        for (int sample = tile.first_sample + lane_index(); sample < tile.end_sample; sample += lanes)
            store(tile.row(to) + sample * size_of<Sample>, value);
    });
}

// For a filter with a window of this size. The whole block must call it, after a barrier.
template <int Width, int Height, class AnyTile>
CUIMG_DEVICE void fill_border(const TileBlock& block, const AnyTile& tile, const Borders& borders) {
    using Sample = typename AnyTile::Sample;
    constexpr int channels = AnyTile::channels;
    constexpr TileShape shape = AnyTile::shape();
    const TileExtent extent{block.place.with_halo(shape.halo.rows), -shape.halo_samples(),
                            shape.output_samples() + shape.halo_samples(), tile.origin(), AnyTile::pitch};
    if constexpr (Width > 1) {
        const AxisBorder columns{block.grid.x, block.samples_to_edges(shape), borders.rule, Width / 2};
        if (columns.distances.is_near(shape.output_samples(), shape.halo_samples())) {
            fill_border_columns<Sample, channels>(extent, columns, borders);
            __syncthreads();
        }
    }
    if constexpr (Height > 1) {
        const AxisBorder rows{block.grid.y, block.rows_to_edges(), borders.rule, Height / 2};
        if (rows.distances.is_near(block.place.rows, shape.halo.rows)) {
            if (borders.rule == BorderRule::constant) {
                const auto first_channel =
                    static_cast<int>(block.place.column % channels * shape.output_samples() % channels);
                fill_constant_rows<Sample, channels>(extent, rows, borders, first_channel);
            } else {
                copy_border_rows(extent, rows, size_of<Sample>);
            }
            __syncthreads();
        }
    }
}

}  // namespace cuimg::kernels
