// Runs a filter of any type and size on the CPU. It keeps the rows of the window in a ring.
#pragma once

#include <memory>

#include "kernels/core/batch.hpp"
#include "src/cpu/line.hpp"
#include "src/cpu/stencil_rows.hpp"

namespace cuimg::cpu {

template <class Value>
struct RowTaps {
    Line<Value> first;
    std::size_t step = 0;

    Line<Value> operator()(int tap) const { return {first.values + tap * step, first.context}; }
};

// A row of the window: its input, and what across() made of it.
template <class Filter>
struct RingRow {
    using Value = typename Filter::Value;
    std::array<Value, line_samples + std::size_t{kernels::max_window} * max_channels> input;
    Scratch<Value> scratch;
    decltype(Filter{}.across(RowTaps<Value>{})) reduced;
};

// The filter and the sums are copies, so that the compiler knows that no store changes them.
template <class Filter, class Sums>
void finish_row(const Filter filter, const Sums sums, int output, const StretchPlace& stretch,
                StencilRows& rows) {
    std::array<decltype(filter.finish(element(sums, 0), 0)), line_samples> results;
    const auto samples = static_cast<int>(stretch.pixels * rows.channels());
    for (int i = 0; i < samples; ++i) results[i] = filter.finish(element(sums, i), output);
    rows.write(output, stretch, results.data());
}

template <class Filter>
void general_stencil_loop(const void* erased_filter, StencilRows* rows) {
    using Value = typename Filter::Value;
    const Filter& filter = *static_cast<const Filter*>(erased_filter);
    const std::size_t channels = rows->channels();
    const int height = rows->arguments().window.y.length;

    // One more for down(). They are left uninitialised, so a small image touches little of them.
    const std::unique_ptr<RingRow<Filter>[]> ring(new RingRow<Filter>[height + 1]);
    int oldest = 0;
    LineContext<Value> context{};
    const auto start_in = [&](Scratch<Value>& scratch, const StretchPlace& stretch) {
        scratch.used = 0;
        context = {&scratch, stretch.pixels * channels};
    };
    rows->sweep(
        [&](kernels::s64 y, const StretchPlace& stretch) {
            RingRow<Filter>& row = ring[oldest];
            rows->read(y, stretch, row.input.data());
            start_in(row.scratch, stretch);
            row.reduced = filter.across(RowTaps<Value>{{row.input.data(), &context}, channels});
            oldest = (oldest + 1) % height;
        },
        [&](const StretchPlace& stretch) {
            start_in(ring[height].scratch, stretch);
            const auto sums = filter.down([&](int y) { return ring[(oldest + y) % height].reduced; });
            for (int output = 0; output < Filter::outputs; ++output) {
                finish_row(filter, sums, output, stretch, *rows);
            }
        });
}

}  // namespace cuimg::cpu
