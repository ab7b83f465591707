// The CPU's loop for pad.
#pragma once

#include <algorithm>
#include <cstring>

#include "kernels/functors/parts/moves.hpp"
#include "src/engines/gather/cpu_images.hpp"

namespace cuimg::cpu {

template <std::size_t PixelBytes>
void pad_loop(const void* settings, const GatherImages* images) {
    const auto move = *static_cast<const kernels::PaddingMove*>(settings);
    const kernels::Bounds wanted = images->wanted;
    // The wanted columns that are the input's own.
    const int first = std::clamp(-move.origin.x, wanted.left, wanted.right);
    const int end = std::clamp(move.input.width - move.origin.x, first, wanted.right);
    for (int y = wanted.top; y < wanted.bottom; ++y) {
        kernels::u8* const row = images->output.row(y);
        const kernels::u8* const source = images->input.row(move.source_of({first, y}).y);
        const auto fill = [&](int from, int to) {
            for (int x = from; x < to; ++x) {
                const void* pixel = move.is_constant({x, y}) ? static_cast<const void*>(&move.input.constant)
                                                             : source + move.source_of({x, y}).x * PixelBytes;
                std::memcpy(row + x * PixelBytes, pixel, PixelBytes);
            }
        };
        if (first == end || move.is_constant({first, y})) {
            fill(wanted.left, wanted.right);
            continue;
        }
        fill(wanted.left, first);
        std::memcpy(row + first * PixelBytes, source + (first + move.origin.x) * PixelBytes,
                    (end - first) * PixelBytes);
        fill(end, wanted.right);
    }
}

}  // namespace cuimg::cpu
