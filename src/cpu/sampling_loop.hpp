// The CPU's loop for a sampler.
#pragma once

#include <algorithm>
#include <array>

#include "kernels/layout/sampling_layout.hpp"

namespace cuimg::cpu {

using SamplingLoop = void (*)(const void* sampler, const kernels::PatchGrid* grid);

template <class Sampler>
void sampling_loop(const void* sampler, const kernels::PatchGrid* grid) {
    constexpr int most_columns = 512;
    for (kernels::u32 index = 0; index < grid->patches / grid->patches_per_plane; ++index) {
        const auto plane = static_cast<const Sampler*>(sampler)->plane(static_cast<int>(index));
        std::array<decltype(plane.column(0)), most_columns> columns;
        for (int x = 0, count = 0; x < grid->width; x += count) {
            count = std::min(grid->width - x, most_columns);
            for (int i = 0; i < count; ++i) columns[i] = plane.column(x + i);
            for (int y = 0; y < grid->height; ++y) {
                const auto row = plane.row(y);
                plane.with_reader(y, 1, [&](const auto& read) {
                    for (int i = 0; i < count; ++i) plane.write(columns[i], row, read(columns[i], row));
                });
            }
        }
    }
}

}  // namespace cuimg::cpu
