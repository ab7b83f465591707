// Runs a filter of a small, fixed size on the CPU. Its taps unroll, so one plain loop over a row's bytes
// vectorises.
#pragma once

#include <array>

#include "src/cpu/instruction_set.hpp"
#include "src/cpu/stencil_rows.hpp"

namespace cuimg::cpu {

// The filter and the rows are copies, so that the compiler knows that no store changes them.
template <class Filter>
void filter_row(const Filter filter, const std::array<const kernels::u8*, Filter::size> rows,
                std::size_t channels, int output, typename Filter::Out* results, std::size_t samples) {
    CUIMG_INDEPENDENT_ITERATIONS
    for (std::size_t i = 0; i < samples; ++i) {
        const auto sums = filter.down([&](int y) {
            return filter.across([row = rows[y] + i, channels](int x) {
                return static_cast<typename Filter::Value>(row[x * channels]);
            });
        });
        results[i] = kernels::narrow<typename Filter::Out>(filter.finish(sums, output));
    }
}

template <class Filter>
void tuned_stencil_loop(const void* filter, StencilRows* rows) {
    using Row = std::array<kernels::u8, (stretch_pixels + Filter::size) * max_channels>;
    std::array<Row, Filter::size> ring;
    std::size_t oldest = 0;
    const std::size_t channels = rows->arguments().images.selection.channels;
    rows->sweep(
        [&](kernels::s64 y, const StretchPlace& stretch) {
            rows->read(y, stretch, ring[oldest].data());
            oldest = (oldest + 1) % Filter::size;
        },
        [&](const StretchPlace& stretch) {
            std::array<const kernels::u8*, Filter::size> window{};
            for (std::size_t y = 0; y < Filter::size; ++y) {
                window[y] = ring[(oldest + y) % Filter::size].data();
            }
            for (int output = 0; output < Filter::outputs; ++output) {
                OutputWriter& writer = rows->writer(output);
                filter_row(*static_cast<const Filter*>(filter), window, channels, output,
                           reinterpret_cast<typename Filter::Out*>(writer.target(stretch)),
                           stretch.pixels * channels);
                writer.commit(stretch);
            }
        });
}

}  // namespace cuimg::cpu
