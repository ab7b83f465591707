// The projection engine on the CPU, in the order of kernels/engines/projection/layout.hpp.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>

#include "kernels/engines/projection/layout.hpp"
#include "src/runtime/threads.hpp"

namespace cuimg::cpu {

template <class Sum>
void store_projection(const kernels::ProjectionArguments& arguments, std::size_t y, std::size_t sample,
                      Sum sum) {
    const kernels::u32 bits = arguments.result(sum);
    std::memcpy(arguments.output.row(y) + sample * sizeof bits, &bits, sizeof bits);
}

template <class T>
void project_rows(const kernels::ProjectionArguments& arguments, Share rows) {
    constexpr std::size_t lanes = kernels::warp_size;
    const auto channels = static_cast<std::size_t>(arguments.channels);
    const auto samples = static_cast<std::size_t>(arguments.row_samples());
    for (std::size_t y = rows.first; y < rows.end; ++y) {
        const T* const row = reinterpret_cast<const T*>(arguments.input.row(y));
        std::array<kernels::ProjectionSum<T>, lanes * 4> sums{};  // Each lane's channels are together.
        for (std::size_t first = 0; first < samples; first += lanes * channels) {
            const std::size_t count = std::min(lanes * channels, samples - first);
            for (std::size_t i = 0; i < count; ++i) sums[i] += row[first + i];
        }
        for (std::size_t half = lanes / 2 * channels; half >= channels; half /= 2) {
            for (std::size_t i = 0; i < half; ++i) sums[i] += sums[i + half];
        }
        for (std::size_t c = 0; c < channels; ++c) store_projection(arguments, y, c, sums[c]);
    }
}

// `samples` are those of a row.
template <class T>
void project_columns(const kernels::ProjectionArguments& arguments, Share samples) {
    constexpr std::size_t segment = 512;
    using Sums = std::array<kernels::ProjectionSum<T>, segment>;
    static_assert(kernels::warp_phases == 4);
    const auto height = static_cast<std::size_t>(arguments.height);
    for (std::size_t first = samples.first; first < samples.end; first += segment) {
        const std::size_t count = std::min(segment, samples.end - first);
        Sums sums{};
        for (std::size_t top = 0; top < std::min<std::size_t>(height, kernels::projection_phases);
             top += kernels::warp_phases) {
            std::array<Sums, kernels::warp_phases> phases{};
            for (std::size_t phase = 0; phase < phases.size(); ++phase) {
                for (std::size_t y = top + phase; y < height; y += kernels::projection_phases) {
                    const T* const row = reinterpret_cast<const T*>(arguments.input.row(y)) + first;
                    for (std::size_t i = 0; i < count; ++i) phases[phase][i] += row[i];
                }
            }
            for (std::size_t i = 0; i < count; ++i)
                sums[i] += (phases[0][i] + phases[2][i]) + (phases[1][i] + phases[3][i]);
        }
        for (std::size_t i = 0; i < count; ++i) store_projection(arguments, 0, first + i, sums[i]);
    }
}

}  // namespace cuimg::cpu
