#include "src/engines/contrast/cpu_loop.hpp"

#include <algorithm>
#include <mutex>
#include <vector>

#include "kernels/core/border.hpp"
#include "src/runtime/instruction_set.hpp"
#include "src/runtime/threads.hpp"

namespace cuimg::cpu {
namespace {

using kernels::ContrastArguments;
using kernels::histogram_bins;
using kernels::u32;
using kernels::u8;

using ByteCounts = std::array<u32, histogram_bins>;

std::size_t pixels_of(const ContrastArguments& arguments) {
    return static_cast<std::size_t>(arguments.width) * arguments.height;
}

// `rows` count from the zone's top.
ByteCounts count_rows(const ContrastArguments& arguments, std::size_t zone, Share rows) {
    const kernels::ZoneGrid& grid = arguments.grid;
    const int left = static_cast<int>(zone % grid.across.zones) * grid.across.length;
    const int top = static_cast<int>(zone / grid.across.zones) * grid.down.length;
    const auto reflected = [](int index, int length) {
        return kernels::border_index<kernels::s64>(index, length, kernels::BorderRule::reflect101);
    };
    // In one histogram, a run of equal pixels would make each count wait for the one before.
    constexpr int copies = 4;
    std::array<ByteCounts, copies> counts{};
    for (std::size_t y = rows.first; y < rows.end; ++y) {
        const u8* const row = arguments.input.row(reflected(top + static_cast<int>(y), arguments.height));
        const int right = left + grid.across.length;
        int x = left;
        for (; x + copies <= std::min(right, arguments.width); x += copies) {
            for (int copy = 0; copy < copies; ++copy) ++counts[copy][row[x + copy]];
        }
        for (; x < right; ++x) ++counts[0][row[reflected(x, arguments.width)]];
    }
    for (int value = 0; value < histogram_bins; ++value)
        counts[0][value] += counts[1][value] + counts[2][value] + counts[3][value];
    return counts[0];
}

void blend_rows(const ContrastArguments* arguments, const u32* tables, Share rows) {
    const kernels::ZoneGrid grid = arguments->grid;
    const int width = arguments->width;
    std::vector<u32> words(width);
    for (std::size_t y = rows.first; y < rows.end; ++y) {
        const kernels::ZonePlace down = grid.down.place(static_cast<int>(y));
        const u8* const from = arguments->input.row(y);
        u8* const to = arguments->output.row(y);
        u32* const entries = words.data();
        // The look-ups have a loop of their own, so that the other two can be vectorised.
        for (int x = 0; x < width; ++x)
            entries[x] = grid.first_word(grid.across.place(x).gap, down.gap) + from[x];
        for (int x = 0; x < width; ++x) entries[x] = tables[entries[x]];
        CUIMG_INDEPENDENT_ITERATIONS
        for (int x = 0; x < width; ++x) {
            const auto entry = [&](int corner) {
                return static_cast<float>(static_cast<int>(entries[x] >> 8 * corner & 0xFF));
            };
            to[x] = kernels::narrow<u8>(kernels::ZoneBlend::mixed(entry, grid.across.place(x), down));
        }
    }
}

}  // namespace

std::array<u8, histogram_bins> equalizing_table(const ContrastArguments& arguments) {
    ByteCounts counts{};
    std::mutex mutex;
    in_shares(arguments.height, pixels_of(arguments), [&](Share rows) {
        const ByteCounts some = count_rows(arguments, 0, rows);
        const std::scoped_lock lock(mutex);
        std::transform(counts.begin(), counts.end(), some.begin(), counts.begin(), std::plus());
    });
    const u32 darkest = *std::find_if(counts.begin(), counts.end(), [](u32 count) { return count != 0; });
    std::array<u8, histogram_bins> table{};
    u32 cumulative = 0;
    for (int value = 0; value < histogram_bins; ++value) {
        table[value] = kernels::Equalization::entry(value, cumulative += counts[value], darkest,
                                                    static_cast<u32>(pixels_of(arguments)));
    }
    return table;
}

void clahe(const ContrastArguments& arguments, const kernels::ClippedEqualization& method) {
    const kernels::ZoneGrid& grid = arguments.grid;
    std::vector<u32> tables(grid.table_words());
    in_shares(grid.zones(), pixels_of(arguments), [&](Share zones) {
        for (std::size_t zone = zones.first; zone < zones.end; ++zone) {
            const ByteCounts counts =
                count_rows(arguments, zone, {0, static_cast<std::size_t>(grid.down.length)});
            u32 excess = 0;
            for (const u32 count : counts) excess += method.excess(count);
            u32 cumulative = 0;
            for (int value = 0; value < histogram_bins; ++value) {
                cumulative += method.clipped(value, counts[value], excess);
                grid.spread_entry(static_cast<u32>(zone), value, method.entry(cumulative),
                                  reinterpret_cast<u8*>(tables.data()));
            }
        }
    });
    in_shares(arguments.height, pixels_of(arguments) * sizeof(u32),
              [&](Share rows) { vectorised<blend_rows>(&arguments, tables.data(), rows); });
}

}  // namespace cuimg::cpu
