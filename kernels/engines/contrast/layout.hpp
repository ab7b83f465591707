// How the contrast engine divides an image. It is cut into equal *zones*, which CLAHE's users know as tiles;
// equalising has just one. Several blocks count a part of each zone, one block makes its table, and a third
// launch applies the tables.
#pragma once

#include "kernels/engines/reduction/layout.hpp"

namespace cuimg::kernels {

inline constexpr int contrast_threads = 1024;
inline constexpr int counted_run_bytes = warp_size * vector_bytes;

// A thread that applies CLAHE's tables takes a word of each of a few rows.
inline constexpr int blending_threads = 128;
inline constexpr int blended_rows = 8;

enum class ContrastPass { count, make_table, make_zone_tables, blend_tables };

CUIMG_FN constexpr int threads_of(ContrastPass pass) {
    return pass == ContrastPass::blend_tables ? blending_threads : contrast_threads;
}

// Along one axis. *Gap* i is between the centres of zones i - 1 and i, so n zones have n + 1.
struct ZonePlace {
    int gap;
    float share;  // Of the later zone.
};

struct ZoneAxis {
    int zones;
    int length;  // Of a zone. The zones may reach past the image, which is then reflected.
    float reciprocal;

    CUIMG_FN ZonePlace place(int pixel) const {
        const float position = static_cast<float>(pixel) * reciprocal - 0.5F;
        const float earlier_zone = round_down(position);
        return {lesser(static_cast<int>(earlier_zone) + 1, zones), position - earlier_zone};
    }
};

struct ZoneGrid {
    ZoneAxis across;
    ZoneAxis down;

    CUIMG_FN u32 zones() const { return static_cast<u32>(across.zones * down.zones); }

    // Each pair of gaps has a table of words. A word's bytes are the entries of the four zones around, so a
    // pixel needs one look-up.
    CUIMG_FN u32 table_words() const { return first_word(0, down.zones + 1); }
    CUIMG_FN u32 first_word(int gap_x, int gap_y) const {
        return static_cast<u32>(gap_y * (across.zones + 1) + gap_x) * histogram_bins;
    }
    // The corners are in raster order. Past the outermost centres, two of them are the same zone.
    CUIMG_FN u32 zone_at_corner(int gap_x, int gap_y, int corner) const {
        return static_cast<u32>(clamp(gap_y - 1 + corner / 2, 0, down.zones - 1) * across.zones +
                                clamp(gap_x - 1 + corner % 2, 0, across.zones - 1));
    }

    // Puts one entry of a zone's table into all the words that have it.
    CUIMG_FN void spread_entry(u32 zone, int value, u8 entry, u8* tables) const {
        for (int gap = 0; gap < 4; ++gap) {
            const int gap_x = static_cast<int>(zone % across.zones) + gap % 2;
            const int gap_y = static_cast<int>(zone / across.zones) + gap / 2;
            for (int corner = 0; corner < word_bytes; ++corner) {
                if (zone_at_corner(gap_x, gap_y, corner) == zone)
                    tables[(first_word(gap_x, gap_y) + value) * word_bytes + corner] = entry;
            }
        }
    }

    CUIMG_FN u32 runs_per_row() const { return divide_rounding_up<u32>(across.length, counted_run_bytes); }
    CUIMG_FN u32 runs_per_zone() const { return runs_per_row() * down.length; }
};

struct ContrastArguments {
    InputRows input;
    OutputRows output;
    int width;
    int height;
    ZoneGrid grid;
    u32 parts;    // Of each zone.
    u32* counts;  // A histogram for each part.
    u8* tables;

    CUIMG_FN u32 blending_blocks_across() const {
        return divide_rounding_up<u32>(width, blending_threads * word_bytes);
    }
};

}  // namespace cuimg::kernels
