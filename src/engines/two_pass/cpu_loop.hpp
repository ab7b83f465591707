// The CPU's loop for a two-pass resize.
#pragma once

#include <algorithm>
#include <vector>

#include "kernels/engines/two_pass/layout.hpp"
#include "src/runtime/threads.hpp"

namespace cuimg::cpu {

// Makes `columns` of one row of the middle image.
template <class Resizer>
void filter_along_row(const kernels::TwoPassArguments& arguments, int y, Share columns,
                      typename Resizer::Middle* target) {
    constexpr int at_once = std::max(Resizer::channels, 1);
    const std::size_t step = Resizer::channels == 0 ? arguments.channels : Resizer::channels;
    const auto* row =
        reinterpret_cast<const typename Resizer::Sample*>(arguments.input.row(y - arguments.first_input_row));
    for (std::size_t x = columns.first; x < columns.end; ++x) {
        const kernels::TapSpan span = arguments.x.spans[x];
        const kernels::u32* weights = arguments.x.weights_of(static_cast<int>(x));
        for (std::size_t channel = 0; channel < step; channel += at_once) {
            const auto* source = row + span.first * step + channel;
            typename Resizer::Sum sums[at_once];
            std::fill_n(sums, at_once, Resizer::start());
            for (int tap = 0; tap < span.count; ++tap) {
                for (int c = 0; c < at_once; ++c)
                    sums[c] = Resizer::added(sums[c], weights[tap], source[tap * step + c]);
            }
            for (const auto sum : sums) *target++ = Resizer::template finished<typename Resizer::Middle>(sum);
        }
    }
}

// It keeps only a ring of the middle image's rows, as many as one output has taps, for some columns at a
// time. The weights are there.
template <class Resizer>
void two_pass_loop(const kernels::TwoPassArguments* given, Share rows) {
    using T = typename Resizer::Sample;
    constexpr std::size_t ring_samples = 1 << 17;
    const kernels::TwoPassArguments arguments = *given;
    const std::size_t ring_rows = arguments.y.stride;
    const auto width = static_cast<std::size_t>(arguments.x.outputs);
    const std::size_t most_columns =
        std::clamp<std::size_t>(ring_samples / (ring_rows * arguments.channels), 1, width);
    std::vector<typename Resizer::Middle> ring(ring_rows * most_columns * arguments.channels);
    std::vector<typename Resizer::Sum> all_sums(most_columns * arguments.channels);
    auto* const sums = all_sums.data();

    for (std::size_t left = 0; left < width; left += most_columns) {
        const Share columns{left, std::min(left + most_columns, width)};
        const std::size_t samples = (columns.end - left) * arguments.channels;
        int next_row = 0;
        for (std::size_t y = rows.first; y < rows.end; ++y) {
            const kernels::TapSpan span = arguments.y.spans[y];
            for (next_row = std::max(next_row, span.first); next_row < span.first + span.count; ++next_row)
                filter_along_row<Resizer>(arguments, next_row, columns,
                                          &ring[next_row % ring_rows * samples]);

            std::fill_n(sums, samples, Resizer::start());
            for (int tap = 0; tap < span.count; ++tap) {
                const kernels::u32 weight = arguments.y.weights_of(static_cast<int>(y))[tap];
                const auto* middle = &ring[(span.first + tap) % ring_rows * samples];
                for (std::size_t i = 0; i < samples; ++i)
                    sums[i] = Resizer::added(sums[i], weight, middle[i]);
            }
            T* const target = reinterpret_cast<T*>(arguments.output.row(y)) + left * arguments.channels;
            for (std::size_t i = 0; i < samples; ++i) target[i] = Resizer::template finished<T>(sums[i]);
        }
    }
}

}  // namespace cuimg::cpu
