// The CPU's loop for a sampler.
#pragma once

#include <algorithm>
#include <array>

#include "kernels/engines/sampling/layout.hpp"
#include "src/runtime/threads.hpp"

namespace cuimg::cpu {

// `rows` count through all the planes.
using SamplingLoop = void (*)(const void* sampler, const kernels::PatchGrid* grid, Share rows);

template <class Sampler>
void sampling_loop(const void* sampler, const kernels::PatchGrid* grid, Share rows) {
    constexpr int most_columns = 512;
    const auto height = static_cast<std::size_t>(grid->height);
    for (std::size_t index = rows.first / height; index * height < rows.end; ++index) {
        const auto plane = static_cast<const Sampler*>(sampler)->plane(static_cast<int>(index));
        const auto top = static_cast<int>(std::max(rows.first, index * height) - index * height);
        const auto bottom = static_cast<int>(std::min(rows.end - index * height, height));
        std::array<decltype(plane.column(0)), most_columns> columns;
        for (int x = 0, count = 0; x < grid->width; x += count) {
            count = std::min(grid->width - x, most_columns);
            for (int i = 0; i < count; ++i) columns[i] = plane.column(x + i);
            for (int y = top; y < bottom; ++y) {
                const auto row = plane.row(y);
                plane.with_reader(y, 1, [&](const auto& read) {
                    for (int i = 0; i < count; ++i) plane.write(columns[i], row, read(columns[i], row));
                });
            }
        }
    }
}

}  // namespace cuimg::cpu
