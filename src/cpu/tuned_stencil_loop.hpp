// Runs a filter of bytes and a small, fixed size on the CPU. Its taps unroll, so plain loops over a row
// vectorise. Filters and rows are passed as copies, so that the compiler knows that no store changes them.
#pragma once

#include <array>

#include "src/cpu/instruction_set.hpp"
#include "src/cpu/stencil_rows.hpp"

namespace cuimg::cpu {

template <class Filter, class Sample>
using WindowRow = std::array<Sample, (stretch_pixels + Filter::size) * max_channels>;

template <class Filter>
auto across_bytes(const Filter& filter, const kernels::u8* first, std::size_t channels) {
    return filter.across([=](int x) { return static_cast<typename Filter::Value>(first[x * channels]); });
}

// `reduced(place)` is what across() gives for a place in one of the rows.
template <class Filter, class Sample, class Reduced>
void filter_row(const Filter filter, const std::array<const Sample*, Filter::size> rows,
                const Reduced reduced, int output, typename Filter::Out* results, std::size_t samples) {
    CUIMG_INDEPENDENT_ITERATIONS
    for (std::size_t i = 0; i < samples; ++i) {
        const auto sums = filter.down([&](int y) { return reduced(rows[y] + i); });
        results[i] = kernels::narrow<typename Filter::Out>(filter.finish(sums, output));
    }
}

// Keeps the window's rows in a ring. `enter(y, stretch, row)` fills one.
template <class Sample, class Filter, class Enter, class Reduced>
void slide_window(const Filter& filter, StencilRows& rows, Enter enter, Reduced reduced) {
    std::array<WindowRow<Filter, Sample>, Filter::size> ring;
    std::size_t oldest = 0;
    rows.sweep(
        [&](kernels::s64 y, const StretchPlace& stretch) {
            enter(y, stretch, ring[oldest].data());
            oldest = (oldest + 1) % Filter::size;
        },
        [&](const StretchPlace& stretch) {
            std::array<const Sample*, Filter::size> window{};
            for (std::size_t y = 0; y < Filter::size; ++y)
                window[y] = ring[(oldest + y) % Filter::size].data();
            for (int output = 0; output < Filter::outputs; ++output) {
                OutputWriter& writer = rows.writer(output);
                filter_row(filter, window, reduced, output,
                           reinterpret_cast<typename Filter::Out*>(writer.target(stretch)),
                           stretch.pixels * rows.channels());
                writer.commit(stretch);
            }
        });
}

// For 3x3, going across each row three times is cheaper than keeping the results.
template <class Filter>
void direct_stencil_loop(const void* erased_filter, StencilRows* rows) {
    const Filter filter = *static_cast<const Filter*>(erased_filter);
    slide_window<kernels::u8>(
        filter, *rows,
        [&](kernels::s64 y, const StretchPlace& stretch, kernels::u8* row) { rows->read(y, stretch, row); },
        [filter, channels = rows->channels()](const kernels::u8* first) {
            return across_bytes(filter, first, channels);
        });
}

template <class Filter>
void separable_stencil_loop(const void* erased_filter, StencilRows* rows) {
    using Value = typename Filter::Value;
    const Filter filter = *static_cast<const Filter*>(erased_filter);
    const std::size_t channels = rows->channels();
    WindowRow<Filter, kernels::u8> bytes;
    slide_window<Value>(
        filter, *rows,
        [&](kernels::s64 y, const StretchPlace& stretch, Value* row) {
            rows->read(y, stretch, bytes.data());
            const std::size_t samples = stretch.pixels * channels;
            CUIMG_INDEPENDENT_ITERATIONS
            for (std::size_t i = 0; i < samples; ++i)
                row[i] = across_bytes(filter, bytes.data() + i, channels);
        },
        [](const Value* reduced) { return *reduced; });
}

}  // namespace cuimg::cpu
