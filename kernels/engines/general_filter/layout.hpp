// How the general filter engine divides an image among blocks, and uses shared memory.
#pragma once

#include "kernels/core/sample.hpp"
#include "kernels/core/sample_kind.hpp"
#include "kernels/engines/pointwise/layout.hpp"
#include "kernels/engines/shared/selection.hpp"
#include "kernels/functors/parts/filter.hpp"

namespace cuimg::kernels {

struct GeneralFilterTuning {
    static constexpr int warps_per_block = 8;
    static constexpr int samples_per_lane = 4;

    static constexpr int most_rows = 64;
    // Shorter tiles waste more on their halo, but a small image must fill the GPU too.
    static constexpr u32 least_tiles = 2048;
    static constexpr int least_rows_per_halo = 2;
    static constexpr int rows_in_flight = 16;
    static constexpr int shared_bytes = 48 * 1024;  // What a block gets on any GPU without opting in to more.
};

inline constexpr int general_tile_samples = warp_size * GeneralFilterTuning::samples_per_lane;

// A filter's window along one axis. An even one reaches further back than forward, as OpenCV's does.
struct WindowSide {
    int length;

    CUIMG_FN int before() const { return length / 2; }
    CUIMG_FN int halo() const { return length - 1; }
};

struct WindowShape {
    WindowSide x;
    WindowSide y;
};

struct FilterImages {
    InputRows input;
    int width;  // Of the outputs.
    int height;
    OutputRows outputs[max_filter_outputs];
    Selection selection;
    Borders borders;
    // The outputs may cover only a region of the input, from `origin` on.
    int input_width;
    int input_height;
    PixelPlace origin;

    CUIMG_FN s64 row_samples() const { return s64{width} * selection.channels; }
};

// A block's shared memory holds a word for each input sample. Then each row is overwritten with what
// across() made of it.
struct GeneralTileShape {
    int columns;  // Of the input, with the halo.
    int row_words;
    int rows;  // Of the output.
    u32 tiles_per_row;

    CUIMG_FN static GeneralTileShape of(const FilterImages& images, WindowShape window,
                                        int results_per_sample) {
        using Tuning = GeneralFilterTuning;
        const int columns = general_tile_samples + window.x.halo() * images.selection.channels;
        const int halo = window.y.halo();
        // With its halo, a tile is a whole number of chunks of loads.
        GeneralTileShape shape{
            columns, greater(columns, general_tile_samples * results_per_sample),
            Tuning::rows_in_flight - halo % Tuning::rows_in_flight,
            static_cast<u32>(divide_rounding_up<s64>(images.row_samples(), general_tile_samples))};
        for (GeneralTileShape taller = shape; (taller.rows += Tuning::rows_in_flight) <= Tuning::most_rows;) {
            const bool is_tall_enough = shape.rows >= Tuning::least_rows_per_halo * halo;
            if (is_tall_enough && taller.blocks(images.height) < Tuning::least_tiles) break;
            shape = taller;
        }
        shape.rows = lesser(shape.rows, Tuning::shared_bytes / word_bytes / shape.row_words - halo);
        return shape;
    }

    CUIMG_FN u32 blocks(int height) const { return tiles_per_row * divide_rounding_up<u32>(height, rows); }
    CUIMG_FN int bytes(WindowShape window) const { return (rows + window.y.halo()) * row_words * word_bytes; }
};

struct GeneralFilterArguments {
    FilterImages images;
    WindowShape window;
    GeneralTileShape shape;
    SampleKind input_kind;
    SampleKind output_kind;
};

// The outputs of one block.
struct GeneralTilePlace {
    s64 first_sample;
    int samples;
    int y;
    int rows;

    CUIMG_FN static GeneralTilePlace of(const GeneralFilterArguments& arguments, u32 block) {
        const GeneralTileShape& shape = arguments.shape;
        const u32 row = block / shape.tiles_per_row;
        const s64 first = s64{block - row * shape.tiles_per_row} * general_tile_samples;
        const int y = static_cast<int>(row) * shape.rows;
        return {first,
                static_cast<int>(lesser<s64>(arguments.images.row_samples() - first, general_tile_samples)),
                y, lesser(arguments.images.height - y, shape.rows)};
    }
};

}  // namespace cuimg::kernels
