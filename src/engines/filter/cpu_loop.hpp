// The part of the CPU's filter loop that is compiled for each general filter: across() and down() over a
// segment of a row. cpu_filter.cpp widens the input for them, keeps the window's rows, and narrows the
// results.
#pragma once

#include <cstddef>
#include <cstring>
#include <type_traits>

#include "kernels/functors/parts/filter.hpp"
#include "src/engines/filter/sample_block.hpp"
#include "src/runtime/instruction_set.hpp"

namespace cuimg::cpu {

// A segment of a row, widened, with the window's halo. It is readable up to a whole number of blocks.
template <class Value>
struct WidenedTaps {
    const Value* first;
    std::size_t channels;

    SampleBlock<Value> operator()(int tap) const { return SampleBlock<Value>::load(first + tap * channels); }
};

struct FilterSegment {
    std::size_t blocks;
    std::size_t channels;
};

template <class Filter>
struct FilterLoopsOf {
    using Value = typename Filter::Value;
    using Taps = WidenedTaps<Value>;
    using Reduced = decltype(Filter{}.across(Taps{}));
    using Sums = decltype(in_memory(Filter{}.down(static_cast<Reduced (*)(int)>(nullptr))));
    using Result = decltype(Filter{}.finish(element(Sums{}, 0), 0));

    static void across(const void* filter, FilterSegment segment, const void* widened, void* reduced) {
        if constexpr (Filter::reduces_rows) {
            for (std::size_t block = 0; block < segment.blocks; ++block) {
                static_cast<Reduced*>(reduced)[block] = static_cast<const Filter*>(filter)->across(
                    Taps{static_cast<const Value*>(widened) + block * filter_block, segment.channels});
            }
        }
    }

    static void down(const void* erased_filter, FilterSegment segment, const void* const* rows,
                     void* const* results) {
        const Filter& filter = *static_cast<const Filter*>(erased_filter);
        for (std::size_t block = 0; block < segment.blocks; ++block) {
            const Sums sums = in_memory(filter.down([&](int y) {
                if constexpr (Filter::reduces_rows) {
                    return static_cast<const Reduced*>(rows[y])[block];
                } else {
                    return Taps{static_cast<const Value*>(rows[y]) + block * filter_block, segment.channels};
                }
            }));
            for (int output = 0; output < Filter::outputs; ++output) {
                Result* const result = static_cast<Result*>(results[output]) + block * filter_block;
                CUIMG_INDEPENDENT_ITERATIONS
                for (int i = 0; i < filter_block; ++i) result[i] = filter.finish(element(sums, i), output);
            }
        }
    }
};

enum class FilterNumber { int32, float32, float64 };

struct FilterLoops {
    FilterNumber value;   // What the input is widened to.
    FilterNumber result;  // What down() writes.

    // Reduces a widened row. A filter that does not reduce its rows gets the widened ones in down().
    void (*across)(const void* filter, FilterSegment segment, const void* widened, void* reduced);
    // `rows` are the window's, from the top. `results` has a buffer for each output.
    void (*down)(const void* filter, FilterSegment segment, const void* const* rows, void* const* results);

    template <class Filter>
    static constexpr FilterLoops of() {
        using Loops = FilterLoopsOf<Filter>;
        static_assert(std::is_floating_point_v<typename Loops::Result>);
        return {
            std::is_same_v<typename Loops::Value, int> ? FilterNumber::int32 : FilterNumber::float32,
            std::is_same_v<typename Loops::Result, double> ? FilterNumber::float64 : FilterNumber::float32,
            vectorised<Loops::across>, vectorised<Loops::down>};
    }
};

}  // namespace cuimg::cpu
