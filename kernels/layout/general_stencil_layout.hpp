// How the general stencil engine uses shared memory.
#pragma once

#include "kernels/core/sample.hpp"
#include "kernels/layout/stencil_layout.hpp"

namespace cuimg::kernels {

struct GeneralStencilTuning {
    static constexpr int warps_per_block = 8;
    static constexpr int samples_per_lane = 4;

    static constexpr int most_rows = 64;
    // Shorter tiles waste more on their halo, but a small image must fill the GPU too.
    static constexpr u32 least_tiles = 2048;
    static constexpr int least_rows_per_halo = 2;
    static constexpr int rows_in_flight = 16;
    static constexpr int shared_bytes = 48 * 1024;  // All that a block gets on any GPU without asking.
};

inline constexpr int general_tile_samples = warp_size * GeneralStencilTuning::samples_per_lane;

// The general engines take their images' types at run time, so that a filter is one kernel and not sixteen.
enum class SampleKind { unsigned_8, unsigned_16, signed_16, float_32 };

// Calls `visit` with a sample of that kind.
template <class Visit>
CUIMG_FN void with_sample(SampleKind kind, Visit visit) {
    switch (kind) {
        case SampleKind::unsigned_8: return visit(u8{});
        case SampleKind::unsigned_16: return visit(u16{});
        case SampleKind::signed_16: return visit(s16{});
        default: return visit(f32{});
    }
}

// A filter's window along one axis. An even one reaches further back than forward, as OpenCV's does.
struct Reach {
    int length;

    CUIMG_FN int before() const { return length / 2; }
    CUIMG_FN int halo() const { return length - 1; }
};

struct WindowShape {
    Reach x;
    Reach y;
};

// A tile holds a word for each input sample. Then each row is overwritten with what across() made of it.
struct GeneralTile {
    int columns;
    int row_words;
    int rows;  // Of output.

    // `words_per_result` is the size of across()'s result for one sample.
    CUIMG_FN static GeneralTile of(const TileGrid& grid, WindowShape window, int channels,
                                   int words_per_result) {
        using Tuning = GeneralStencilTuning;
        const int columns = general_tile_samples + window.x.halo() * channels;
        const int row_words = greater(columns, general_tile_samples * words_per_result);
        const int halo = window.y.halo();
        // With its halo, a tile is whole chunks of loads.
        int rows = Tuning::rows_in_flight - halo % Tuning::rows_in_flight;
        while (rows < Tuning::least_rows_per_halo * halo ||
               grid.blocks(rows + Tuning::rows_in_flight) >= Tuning::least_tiles) {
            if (rows + Tuning::rows_in_flight > Tuning::most_rows) break;
            rows += Tuning::rows_in_flight;
        }
        return {columns, row_words, lesser(rows, Tuning::shared_bytes / word_bytes / row_words - halo)};
    }

    CUIMG_FN int bytes(WindowShape window) const { return (rows + window.y.halo()) * row_words * word_bytes; }
};

struct GeneralStencilArguments {
    StencilArguments images;
    WindowShape window;
    GeneralTile tile;
    SampleKind input_kind;
    SampleKind output_kind;
};

}  // namespace cuimg::kernels
