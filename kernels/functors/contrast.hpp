// The tables that spread an image's contrast, in OpenCV's arithmetic. Each entry comes from the *cumulative
// count*: the pixels that have its value or a lower one.
#pragma once

#include "kernels/core/pixel.hpp"
#include "kernels/core/registry.hpp"
#include "kernels/engines/contrast/layout.hpp"
#include "kernels/functors/parts/setup_task.hpp"

namespace cuimg::kernels {

struct Equalization {
    static constexpr ContrastPass pass = ContrastPass::make_table;

    // `darkest` is the count of the least value that occurs.
    CUIMG_FN static u8 entry(int value, u32 cumulative, u32 darkest, u32 pixels) {
        if (darkest == pixels) return static_cast<u8>(value);
        const float scale = 255.0F / static_cast<float>(pixels - darkest);
        return narrow<u8>(static_cast<float>(greater(cumulative, darkest) - darkest) * scale);
    }
};

// CLAHE's table for one zone.
struct ClippedEqualization {
    static constexpr ContrastPass pass = ContrastPass::make_zone_tables;

    u32 limit;    // Of a count.
    float scale;  // 255 over a zone's area.

    CUIMG_FN u32 excess(u32 count) const { return count - lesser(count, limit); }

    // All the bins' excess is shared out among them. What does not divide goes to evenly spaced ones.
    CUIMG_FN u32 clipped(u32 value, u32 count, u32 all_excess) const {
        const u32 rest = all_excess % histogram_bins;
        const u32 spacing = histogram_bins / greater(rest, 1U);
        return lesser(count, limit) + all_excess / histogram_bins +
               (value % spacing == 0 && value / spacing < rest ? 1 : 0);
    }

    CUIMG_FN u8 entry(u32 cumulative) const { return narrow<u8>(static_cast<float>(cumulative) * scale); }
};

// The record is the clip limit, of which 0 means none.
struct ClipSetup : ScalarSetup<1> {
    double area;  // Of a zone.

    CUIMG_FN void operator()(ClippedEqualization& method, int /*channels*/, const ScalarRecord* clip) const {
        const double limit = clip->values[0] > 0 ? clip->values[0] * area / histogram_bins : area;
        method = {static_cast<u32>(clamp(limit, 1.0, area)), 255.0F / static_cast<float>(area)};
    }
};

// Mixes the entries of the four zones whose centres are around a pixel.
struct ZoneBlend {
    static constexpr ContrastPass pass = ContrastPass::blend_tables;

    // `entry(corner)` is as in ZoneGrid::zone_at_corner().
    template <class Entry>
    CUIMG_FN static float mixed(const Entry& entry, ZonePlace x, ZonePlace y) {
        const auto along_row = [&](int first) {
            return entry(first) * (1 - x.share) + entry(first + 1) * x.share;
        };
        return along_row(0) * (1 - y.share) + along_row(2) * y.share;
    }
};

struct ZoneCounts {
    static constexpr ContrastPass pass = ContrastPass::count;
};

// For a table that an earlier kernel has made.
struct LookUpInStoredTable {
    const u8* entries;

    CUIMG_FN u8 operator()(u8 x) const { return entries[x]; }
};

using ContrastKernels = TypeList<ZoneCounts, Equalization, ClippedEqualization, ZoneBlend>;
using StoredTableFunctors = TypeList<LookUpInStoredTable>;
CUIMG_COMPILE_AHEAD(ContrastEngine, ContrastKernels);
CUIMG_COMPILE_AHEAD(PointwiseEngine, StoredTableFunctors);
CUIMG_COMPILE_AHEAD(RecordEngine, SetupTasks<ClipSetup, ClippedEqualization>);

}  // namespace cuimg::kernels
