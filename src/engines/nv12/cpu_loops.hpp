// The CPU's loops to and from NV12.
#pragma once

#include <algorithm>

#include "kernels/engines/nv12/layout.hpp"
#include "kernels/functors/parts/yuv.hpp"
#include "src/runtime/threads.hpp"

namespace cuimg::cpu {

template <int Channels>
void from_nv12_loop(const void* functor, const kernels::FromNv12Arguments* arguments, Share rows) {
    using kernels::u8;
    const auto yuv = *static_cast<const kernels::FromYuv*>(functor);
    const std::size_t width = arguments->grid.row_elements;
    for (std::size_t y = rows.first; y < rows.end; ++y) {
        const u8* luma = arguments->luma.row(y);
        const u8* chroma = arguments->chroma.row(y / 2);
        u8* colors = arguments->color.row(y);
        const auto convert = [&](std::size_t pair, std::size_t x) {
            const auto color = yuv.color<Channels>(luma[x], yuv.tint(chroma[2 * pair], chroma[2 * pair + 1]));
            for (int c = 0; c < Channels; ++c) colors[x * Channels + c] = kernels::narrow<u8>(color[c].value);
        };
        for (std::size_t pair = 0; pair < width / 2; ++pair) {
            convert(pair, 2 * pair);
            convert(pair, 2 * pair + 1);
        }
        if (width % 2 == 1) convert(width / 2, width - 1);
    }
}

template <int Channels>
void to_nv12_loop(const void* functor, const kernels::ToNv12Arguments* arguments, Share rows) {
    using kernels::narrow;
    using kernels::u8;
    const auto yuv = *static_cast<const kernels::ToYuv*>(functor);
    const std::size_t width = arguments->grid.row_elements;
    const auto color = [](const u8* row, std::size_t x) {
        const u8* pixel = row + x * Channels;
        return kernels::Pixel<float, 3>{static_cast<float>(pixel[0]), static_cast<float>(pixel[1]),
                                        static_cast<float>(pixel[2])};
    };
    for (std::size_t y = rows.first; y < rows.end; ++y) {
        const u8* top = arguments->color.row(y);
        u8* luma = arguments->luma.row(y);
        for (std::size_t x = 0; x < width; ++x) luma[x] = narrow<u8>(yuv.y(color(top, x)));
        if (y % 2 == 1) continue;

        const u8* bottom = arguments->color.row(arguments->row_of(y / 2, 1));
        u8* chroma = arguments->chroma.row(y / 2);
        for (std::size_t x = 0; x < width; x += 2) {
            const std::size_t next = std::min(x + 1, width - 1);
            const auto pair =
                yuv.chroma(color(top, x), color(top, next), color(bottom, x), color(bottom, next));
            chroma[x] = narrow<u8>(pair[0].value);
            chroma[x + 1] = narrow<u8>(pair[1].value);
        }
    }
}

}  // namespace cuimg::cpu
