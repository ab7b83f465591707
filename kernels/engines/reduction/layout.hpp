// How the reduction engines divide an image among warps, and in which order they merge the results. None of
// it depends on the GPU, so the CPU can follow the same order and round alike.
#pragma once

#include "kernels/core/records.hpp"
#include "kernels/engines/pointwise/layout.hpp"

namespace cuimg::kernels {

struct ReductionTuning {
    static constexpr int warps_per_block = 8;
    static constexpr int most_blocks = 512;
};

inline constexpr int reduction_threads = ReductionTuning::warps_per_block * warp_size;
inline constexpr u64 any_number_of_pixels = ~0ULL;

template <class Element>
inline constexpr int reduction_lane_pixels = whole_groups(PointwiseTuning::packet_bytes /
                                                          element_bytes<Element>);

// Warp w of the grid takes the runs w, w + warps, and so on.
CUIMG_FN u32 reduction_blocks(const RunGrid& grid) {
    if (grid.runs == 0) return 1;
    return lesser<u32>((grid.runs - 1) / ReductionTuning::warps_per_block + 1, ReductionTuning::most_blocks);
}

inline constexpr int histogram_bins = 256;

inline constexpr int most_bins = histogram_bins * histogram_bins;

// A histogram's bins. Integers have one for each value, and floats have equal ones from `low` to `high`.
struct Binning {
    static constexpr int no_bin = -1;

    int count;
    bool is_of_floats;
    bool keeps_outliers;  // If so, a sample outside the range counts in the nearest bin, and otherwise in
                          // none.
    float low;
    float high;
    float bins_per_unit;

    CUIMG_FN static int bin_of(int sample) { return sample; }
    CUIMG_FN int bin_of(float sample) const {
        if (is_nan(sample) || (!keeps_outliers && (sample < low || sample > high))) return no_bin;
        const float place = (sample - low) * bins_per_unit;
        return place > 0 ? static_cast<int>(lesser(place, static_cast<float>(count - 1))) : 0;
    }

    CUIMG_FN double centre(int bin) const { return is_of_floats ? at(bin + 0.5) : bin; }
    // The greatest sample in this bin, so that exactly those of later bins are above it. For floats, only a
    // search follows the rounding in bin_of().
    CUIMG_FN double top(int bin) const {
        if (!is_of_floats) return bin;
        s64 inside = float_order(bit_cast<int>(low));
        s64 beyond = s64{float_order(bit_cast<int>(high))} + 1;
        while (beyond - inside > 1) {
            const s64 middle = inside + (beyond - inside) / 2;
            (bin_of(float_with_key(middle)) <= bin ? inside : beyond) = middle;
        }
        return float_with_key(inside);
    }

private:
    CUIMG_FN static float float_with_key(s64 key) {
        return bit_cast<float>(float_order(static_cast<int>(key)));
    }
    CUIMG_FN double at(double place) const { return low + (static_cast<double>(high) - low) * place / count; }
};

// A Binning whose range may be in device memory.
struct BinningSources {
    Binning given;  // All but the range.
    RecordSource<ScalarRecord> low;
    RecordSource<ScalarRecord> high;

    CUIMG_FN Binning read() const {
        Binning bins = given;
        if (!bins.is_of_floats) return bins;
        bins.low = static_cast<float>(low.read().values[0]);
        bins.high = static_cast<float>(high.read().values[0]);
        const double width = static_cast<double>(bins.high) - bins.low;
        bins.bins_per_unit = width > 0 ? static_cast<float>(bins.count / width) : 0;
        return bins;
    }
};

// A histogram is too large to be a thread's state, so it has engines of its own.
template <int Channels, class T = u8>
struct Counts {
    using Element = Pixel<As<Conditional<is_float<T>, float, int>, T>, Channels>;
    static constexpr int bins = is_same<T, u8> ? histogram_bins : most_bins;
    static constexpr bool needs_rows = false;
    static constexpr u64 most_pixels = is_same<T, u8> ? any_number_of_pixels : 1ULL << 32;

    struct State {
        u64 counts[Channels][bins];
    };
};

inline constexpr int most_state_bytes = 136;

// With four blocks on each multiprocessor, an H100 holds the whole grid at once, which saves up to 15%. The
// largest state would spill registers at four blocks, which costs as much, so it gets two.
template <class State>
inline constexpr int resident_blocks = sizeof(State) == most_state_bytes ? 2 : 4;

struct alignas(16) ReductionScratch {
    Counts<4>::State result;  // The largest state that has a place here. Any other lies at its start.

    // These two are 0 before a launch, and the kernel resets them for the next.
    Counts<4>::State running_counts;
    u64 finished_blocks;

    alignas(8) u8 block_states[ReductionTuning::most_blocks * most_state_bytes];
};

// Which part of a reduction a launch does. One launch does both, if its scratch is as the last one left it.
// A pipeline's may hold anything, and merging in a second launch costs less than clearing it would.
enum class ReductionPart { both, blocks, merging };

// What a pipeline's measurement gives. A reducer that has `finish(state)` says what they are.
using MeasuredRecords = Pixel<ScalarRecord, 2>;

template <class Reducer, class = void>
inline constexpr bool gives_records = false;
template <class Reducer>
inline constexpr bool gives_records<Reducer, decltype(void(&Reducer::finish))> = true;

struct ReductionArguments {
    RunGrid grid;
    InputRows input;
    InputRows mask;  // Its `data` is null if there is no mask.
    // A ReductionScratch. For a histogram with most_bins it is just the State, which is all 0 before a
    // launch.
    void* memory;
    ReductionPart part = ReductionPart::both;
    ScalarRecord* records[2] = {};  // For ReductionPart::merging.
    BinningSources bins{};          // For a histogram.

    CUIMG_FN ReductionScratch& scratch() const { return *static_cast<ReductionScratch*>(memory); }
};

}  // namespace cuimg::kernels
