// The CPU's loop for a sampler.
#pragma once

#include <algorithm>
#include <array>

#include "kernels/engines/sampling/layout.hpp"
#include "src/runtime/threads.hpp"

namespace cuimg::cpu {

// `rows` count through all the planes.
using SamplingLoop = void (*)(const void* sampler, const kernels::PatchGrid* grid, Share rows);

inline constexpr int most_sampled_columns = 512;

// Calls `visit(plane, y, columns, count)` for each segment of the rows. All of a plane's rows share the work
// on `columns`.
template <class Sampler, class Visit>
void for_each_segment(const Sampler& sampler, const kernels::PatchGrid& grid, Share rows,
                      const Visit& visit) {
    const auto height = static_cast<std::size_t>(grid.height);
    for (std::size_t index = rows.first / height; index * height < rows.end; ++index) {
        const auto plane = sampler.plane(static_cast<int>(index));
        const auto top = static_cast<int>(std::max(rows.first, index * height) - index * height);
        const auto bottom = static_cast<int>(std::min(rows.end - index * height, height));
        std::array<decltype(plane.column(0)), most_sampled_columns> columns;
        for (int x = 0, count = 0; x < grid.width; x += count) {
            count = std::min(grid.width - x, most_sampled_columns);
            for (int i = 0; i < count; ++i) columns[i] = plane.column(x + i);
            for (int y = top; y < bottom; ++y) visit(plane, y, columns.data(), count);
        }
    }
}

template <class Sampler>
void sampling_loop(const void* sampler, const kernels::PatchGrid* grid, Share rows) {
    const auto make_segment = [](const auto& plane, int y, const auto* columns, int count) {
        const auto row = plane.row(y);
        plane.with_reader(y, 1, [&](const auto& read) {
            for (int i = 0; i < count; ++i) plane.write(columns[i], row, read(columns[i], row));
        });
    };
    for_each_segment(*static_cast<const Sampler*>(sampler), *grid, rows, make_segment);
}

}  // namespace cuimg::cpu
