// The CPU's loop for a tensor of byte items. It reads a segment's colours first, and then writes them. So the
// reading, which is most of the code, is compiled once for all of the tensor's formats.
#pragma once

#include <array>

#include "kernels/functors/tensor.hpp"
#include "src/engines/sampling/cpu_loop.hpp"
#include "src/runtime/instruction_set.hpp"

namespace cuimg::cpu {

// In planes, because GCC moves a pixel of three bytes through the stack, which takes longer than reading it.
using SegmentColors = std::array<std::array<kernels::u8, most_sampled_columns>, 3>;

template <class Reader>
void read_colors(const Reader* given, int y, const typename Reader::Place* columns, int count,
                 SegmentColors* colors) {
    const Reader item = *given;  // A copy, as a store to `colors` might change the original.
    const auto row = item.row(y);
    item.with_reader(y, 1, [&](const auto& read) {
        for (int i = 0; i < count; ++i) {
            const auto color = read(columns[i], row);
            for (int c = 0; c < 3; ++c) (*colors)[c][i] = color[c];
        }
    });
}

template <class Sampler, class Reader>
void tensor_loop(const void* sampler, const kernels::PatchGrid* grid, Share rows) {
    const auto make_segment = [](const auto& plane, int y, const auto* columns, int count) {
        SegmentColors colors;
        vectorised<read_colors<Reader>, const Reader*>(&plane, y, columns, count, &colors);
        const auto row = plane.row(y);
        for (int i = 0; i < count; ++i)
            plane.write(columns[i], row, {colors[0][i], colors[1][i], colors[2][i]});
    };
    for_each_segment(*static_cast<const Sampler*>(sampler), *grid, rows, make_segment);
}

}  // namespace cuimg::cpu
