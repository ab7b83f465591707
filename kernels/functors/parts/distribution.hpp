// What is read off a histogram: percentiles, and Otsu's level, which gives the greatest variance between the
// pixels above it and the others.
#pragma once

#include "kernels/engines/reduction/layout.hpp"

namespace cuimg::kernels {

// The pixels that have some range of values.
struct ValueClass {
    u64 pixels = 0;
    u64 sum = 0;

    CUIMG_FN void add(int value, u64 count) {
        pixels += count;
        sum += count * value;
    }
    CUIMG_FN void operator+=(const ValueClass& other) {
        pixels += other.pixels;
        sum += other.sum;
    }
};

// Times the square of the number of pixels. It is 0 if `low` has none of them, or all.
CUIMG_FN double variance_between(ValueClass low, ValueClass all) {
    const auto low_pixels = static_cast<double>(low.pixels);
    const auto high_pixels = static_cast<double>(all.pixels - low.pixels);
    if (low_pixels == 0 || high_pixels == 0) return 0;
    const double gap =
        static_cast<double>(all.sum - low.sum) / high_pixels - static_cast<double>(low.sum) / low_pixels;
    return low_pixels * high_pixels * gap * gap;
}

struct BestLevel {
    int level;
    double variance;
};

// The least of the best among so many levels from `first` on. `low` has the values before that one.
template <class CountOf>
CUIMG_FN BestLevel best_level(int first, int levels, const CountOf& count_of, ValueClass low,
                              ValueClass all) {
    BestLevel best{first, 0};
    for (int level = first; level < first + levels; ++level) {
        const u64 count = count_of(level);
        if (count == 0) continue;  // It divides the pixels as the level before it does.
        low.add(level, count);
        const double variance = variance_between(low, all);
        if (variance > best.variance) best = {level, variance};
    }
    return best;
}

CUIMG_FN int otsu_bin(const u64* counts, int bins) {
    ValueClass all;
    for (int bin = 0; bin < bins; ++bin) all.add(bin, counts[bin]);
    const auto count_of = [&](int bin) { return counts[bin]; };
    return best_level(0, bins, count_of, {}, all).level;
}

CUIMG_FN double not_a_number() {
    return bit_cast<double>(0x7FF8000000000000ULL);
}

// A percentile is the sample that has this place among the sorted ones, counted from 1.
CUIMG_FN u64 percentile_rank(double percent, u64 pixels) {
    const double kept = percent > 0 ? lesser(percent, 100.0) : 0;
    return greater<u64>(static_cast<u64>(-round_down(-kept * static_cast<double>(pixels) / 100)), 1);
}

CUIMG_FN double percentile_of(const u64* counts, const Binning& bins, double percent) {
    u64 pixels = 0;
    for (int bin = 0; bin < bins.count; ++bin) pixels += counts[bin];
    const u64 rank = percentile_rank(percent, pixels);
    u64 through = 0;
    for (int bin = 0; bin < bins.count; ++bin) {
        through += counts[bin];
        if (through >= rank) return bins.centre(bin);
    }
    return not_a_number();
}

// The two launches of search.cuh.
struct AddUpGroups {};
struct SearchGroups {};

inline constexpr int most_percentiles = 4;

struct SearchScratch {
    u64 finished_blocks;  // It is 0 before a launch, and again after it.
    ValueClass group_totals[ScalarRecord::most][histogram_bins];
    BestLevel best_of_groups[histogram_bins];
};

struct SearchArguments {
    const u64* counts;  // Channel after channel.
    int channels;
    int groups;  // Of each channel: 1, or histogram_bins.
    BinningSources bins;
    int percent_count;  // With none, it finds Otsu's level.
    RecordSource<ScalarRecord> percents[most_percentiles];
    ScalarRecord* results[most_percentiles];
    SearchScratch* scratch;
};

}  // namespace cuimg::kernels
