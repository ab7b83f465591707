#pragma once

#include <cuimg/cuimg.hpp>

#include <cstdint>

namespace cuimg::test {

inline constexpr int color_count = 1 << 24;

// Pixel i holds the three low bytes of i, the lowest first.
inline Image all_colors() {
    Image image({4096, 4096}, {Type::u8, 3}, Memory::host);
    auto* sample = image.row<std::uint8_t>(0);
    for (int color = 0; color < color_count; ++color) {
        for (int shift = 0; shift < 24; shift += 8) *sample++ = static_cast<std::uint8_t>(color >> shift);
    }
    return image;
}

// Runs `operation(src, dst)` in the given memory, on and into host images.
template <class Operation>
Image computed_in(Memory memory, ConstImageView src, Format format, Operation operation) {
    Image input(src.size(), src.format(), memory);
    Image output(src.size(), format, memory);
    copy(src, input);
    operation(input, output);
    return download(output);
}

}  // namespace cuimg::test
