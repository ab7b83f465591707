// The host's side of the orientation engine, and its loop on the CPU.
#pragma once

#include <algorithm>
#include <cstring>

#include "kernels/engines/orientation/layout.hpp"
#include "src/engines/shared/kernel_table.hpp"
#include "src/runtime/instruction_set.hpp"
#include "src/runtime/threads.hpp"

namespace cuimg {
namespace cpu {

inline const kernels::u8* source_row(const kernels::OrientationArguments& arguments, std::size_t y) {
    return arguments.input.row(arguments.orientation.given.mirrors_y ? arguments.height - 1 - y : y);
}

// Here and below, `rows` are the output's.
template <std::size_t PixelBytes>
void mirror_rows(const kernels::OrientationArguments& arguments, Share rows) {
    const auto width = static_cast<std::size_t>(arguments.width);
    for (std::size_t y = rows.first; y < rows.end; ++y) {
        const kernels::u8* const from = source_row(arguments, y);
        kernels::u8* const to = arguments.output.row(y);
        if (!arguments.orientation.given.mirrors_x) {
            std::memcpy(to, from, width * PixelBytes);
            continue;
        }
        for (std::size_t x = 0; x < width; ++x)
            std::memcpy(to + x * PixelBytes, from + (width - 1 - x) * PixelBytes, PixelBytes);
    }
}

// It goes in blocks, whose source rows stay in the L1 cache.
template <std::size_t PixelBytes>
void transpose_rows(const kernels::OrientationArguments& arguments, Share rows) {
    constexpr std::size_t block = 32;
    const auto width = static_cast<std::size_t>(arguments.width);
    const auto height = static_cast<std::size_t>(arguments.height);
    for (std::size_t top = rows.first; top < rows.end; top += 2 * block) {
        for (std::size_t left = 0; left < height; left += block) {
            for (std::size_t y = top; y < std::min(top + 2 * block, rows.end); ++y) {
                const std::size_t offset =
                    (arguments.orientation.given.mirrors_x ? width - 1 - y : y) * PixelBytes;
                for (std::size_t x = left; x < std::min(left + block, height); ++x)
                    std::memcpy(arguments.output.row(y) + x * PixelBytes, source_row(arguments, x) + offset,
                                PixelBytes);
            }
        }
    }
}

template <std::size_t PixelBytes>
void orientation_loop(const kernels::OrientationArguments* given, Share rows) {
    const kernels::OrientationArguments arguments = *given;
    arguments.orientation.given.transposes ? transpose_rows<PixelBytes>(arguments, rows)
                                           : mirror_rows<PixelBytes>(arguments, rows);
}

}  // namespace cpu

// `AnyEngine` is kernels::MirroringEngine or kernels::TransposingEngine.
template <class AnyEngine>
struct OrientationKernel {
    using Engine = AnyEngine;

    void (*cpu_loop)(const kernels::OrientationArguments* arguments, cpu::Share rows);

    template <class Element>
    static constexpr OrientationKernel of() {
        return {cpu::vectorised<cpu::orientation_loop<sizeof(Element)>>};
    }

    template <class Element>
    static constexpr FunctorRule rule_of() {
        return {OperandRule::of<Element>(), OperandRule::of<Element>()};
    }
};

inline kernels::OrientationArguments orientation_arguments(
    const Call& call, const kernels::GivenOrStored<kernels::Orientation>& orientation) {
    const ConstImageView& src = call.inputs[0].view;
    const Size size = orientation.given.transposes ? src.size() : call.output().size();
    const auto bytes = static_cast<int>(pixel_bytes(src.format()));
    const int side = kernels::transposed_tile_side(bytes);
    const kernels::RunGrid grid =
        orientation.given.transposes
            ? kernels::RunGrid::of(size.width, (size.height - 1) / side + 1, side)
            : kernels::RunGrid::of(size.width, size.height,
                                   kernels::warp_size * kernels::PointwiseTuning::packet_bytes / bytes);
    return {rows_of(src), rows_of(call.output()), size.width, size.height, orientation, grid};
}

}  // namespace cuimg
