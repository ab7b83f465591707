// Loads a tile of any image to shared memory as floats, with its border.
#pragma once

#include "kernels/engines/shared/bordered_column.cuh"
#include "kernels/engines/shared/staging.cuh"
#include "kernels/engines/window/images.hpp"

namespace cuimg::kernels {

// The samples to load. They may be outside the image.
struct FloatTile {
    s64 first_sample;
    int step;  // 1 for all channels, or their number for one of them.
    int columns;
    s64 top;
    int rows;
    int stride;  // In shared memory.
};

// A thread takes part of a column, whose loads are all in flight together. It needs a barrier after it.
template <int Threads>
CUIMG_DEVICE void load_float_tile(const WindowSource& source, const FloatTile& tile, float* shared) {
    constexpr int at_once = 16;
    with_sample(source.kind, [&](auto kind) {
        using T = decltype(kind);
        CUIMG_KEEP_ROLLED
        for (u32 part = threadIdx.x; part < tile.columns * divide_rounding_up<u32>(tile.rows, at_once);
             part += Threads) {
            const int first = static_cast<int>(part / tile.columns) * at_once;
            const int column = static_cast<int>(part % tile.columns);
            const int rows = lesser(tile.rows - first, at_once);
            const s64 top = tile.top + first;
            const BorderSample sample = border_sample(tile.first_sample + column * tile.step, source.width,
                                                      source.channels, source.borders.rule);
            float* const to = shared + first * tile.stride + column;
            BorderedColumn{source.rows, source.height, source.borders.rule, sample.index, size_of<T>}
                .template load<at_once>(
                    top, rows, [](const u8* address) { return load<T>(address); },
                    [](T loaded) { return quickly_to_float(loaded); }, source.borders.value(sample.channel),
                    [&](int row, float value) { to[row * tile.stride] = value; });
        }
    });
}

// One channel of what a tile of outputs needs. The block's index is tile * channels + channel.
struct ChannelTile {
    WindowTile outputs;
    int channel;
    int stride;

    CUIMG_DEVICE ChannelTile(const WindowImages& images, const WindowGrid& grid)
        : outputs(grid.tile(blockIdx.x / images.source.channels)),
          channel(static_cast<int>(blockIdx.x % images.source.channels)),
          stride(grid.tile_columns + images.columns - 1) {}

    CUIMG_DEVICE FloatTile inputs(const WindowImages& images, const WindowGrid& grid) const {
        const WindowSource& source = images.source;
        return {(source.left + outputs.left) * source.channels + channel,
                source.channels,
                stride,
                s64{source.top} + outputs.top,
                grid.tile_rows + images.rows - 1,
                stride};
    }

    // In a row of the output.
    CUIMG_DEVICE s64 sample_of_lane(const WindowImages& images) const {
        return (outputs.left + lane_index()) * images.source.channels + channel;
    }
};

}  // namespace cuimg::kernels
