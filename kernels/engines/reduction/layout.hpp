// How the reduction engines divide an image among warps, and in which order they merge the results. None of
// it depends on the GPU, so the CPU can follow the same order and round alike.
#pragma once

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
    return lesser<u32>((grid.runs - 1) / ReductionTuning::warps_per_block + 1, ReductionTuning::most_blocks);
}

inline constexpr int histogram_bins = 256;

// A histogram is too large to be a thread's state, so it has engines of its own.
template <int Channels, class T = u8>
struct Counts {
    using Element = Pixel<As<int, T>, Channels>;
    static constexpr int bins = highest<T> + 1;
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
    Counts<4>::State result;  // The largest state but those of a WideScratch. Any other lies at its start.

    // These two are 0 before a launch, and the kernel resets them for the next.
    Counts<4>::State running_counts;
    u64 finished_blocks;

    int otsu_level;
    alignas(8) u8 block_states[ReductionTuning::most_blocks * most_state_bytes];
};

// What takes a ReductionScratch's place for a histogram of u16. It is all 0 before a launch.
template <int Channels>
struct alignas(16) WideScratch {
    typename Counts<Channels, u16>::State result;
    u64 finished_blocks;
    int otsu_level;
};

struct ReductionArguments {
    RunGrid grid;
    InputRows input;
    InputRows mask;  // Its `data` is null if there is no mask.
    void* memory;

    template <class Scratch = ReductionScratch>
    CUIMG_FN Scratch& scratch() const {
        return *static_cast<Scratch*>(memory);
    }
};

}  // namespace cuimg::kernels
