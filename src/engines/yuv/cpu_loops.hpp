// The CPU's loops to and from YUV.
#pragma once

#include <algorithm>

#include "kernels/engines/yuv/layout.hpp"
#include "kernels/functors/parts/yuv.hpp"
#include "src/runtime/instruction_set.hpp"
#include "src/runtime/threads.hpp"

namespace cuimg::cpu {

// Element `index` of a row. Of its samples, the last `Missing` are past the row's end, and repeat the first.
template <class Element, int Missing = 0>
Element element_of(const kernels::u8* row, std::size_t index) {
    using Layout = kernels::Storage<Element>;
    using Conversion = kernels::Conversion<typename Layout::Sample>;
    const auto* samples = reinterpret_cast<const typename Conversion::Stored*>(row) + index * Layout::samples;
    Element element;
    for (int i = 0; i < Layout::samples; ++i)
        element[i] = Conversion::load(samples[i < Layout::samples - Missing ? i : 0]);
    return element;
}

template <class Decoder, class LumaPair, class... Chromas, int... Planes>
void decode_rows(
    const Decoder decoder, const kernels::DecodingArguments arguments, Share rows,
    kernels::TypeList<kernels::Input<LumaPair, 0>, kernels::Input<Chromas, Planes>...> /*inputs*/) {
    using Color = kernels::Storage<typename Decoder::Result>;
    using Sample = typename Color::Sample;
    const std::size_t width = arguments.grid.row_elements;
    for (std::size_t y = rows.first; y < rows.end; ++y) {
        const kernels::u8* const luma = arguments.planes[0].row(y);
        auto* const colors = reinterpret_cast<Sample*>(arguments.color.row(y));
        const auto convert = [&](std::size_t index, const LumaPair& first, int samples) {
            const auto pair =
                decoder(first, element_of<Chromas>(arguments.planes[Planes].row(y / 2), index)...);
            for (int i = 0; i < samples; ++i)
                colors[2 * index * Color::samples + i] = kernels::narrow<Sample>(pair[i].value);
        };
        CUIMG_INDEPENDENT_ITERATIONS
        for (std::size_t index = 0; index < width / 2; ++index)
            convert(index, element_of<LumaPair>(luma, index), 2 * Color::samples);
        if (width % 2 == 1) convert(width / 2, element_of<LumaPair, 1>(luma, width / 2), Color::samples);
    }
}

template <class Decoder>
void from_yuv_loop(const void* functor, const kernels::DecodingArguments* arguments, Share rows) {
    // A functor has only its weights as members.
    using Weights =
        std::conditional_t<std::is_base_of_v<kernels::FromYuv, Decoder>, kernels::FromYuv, kernels::ToYuv>;
    decode_rows(kernels::bit_cast<Decoder>(*static_cast<const Weights*>(functor)), *arguments, rows,
                typename kernels::Signature<Decoder>::Inputs{});
}

template <class Encoder>
void to_yuv_loop(const void* functor, const kernels::EncodingArguments* arguments, Share rows) {
    using kernels::narrow;
    using kernels::u8;
    constexpr bool is_planar = kernels::Storage<typename Encoder::Chroma>::planes == 2;
    const auto yuv = *static_cast<const kernels::ToYuv*>(functor);
    const std::size_t width = arguments->grid.row_elements;
    const auto color = [](const u8* row, std::size_t x) {
        const u8* pixel = row + x * Encoder::channels;
        return kernels::Pixel<float, 3>{static_cast<float>(pixel[0]), static_cast<float>(pixel[1]),
                                        static_cast<float>(pixel[2])};
    };
    for (std::size_t y = rows.first; y < rows.end; ++y) {
        const u8* top = arguments->color.row(y);
        u8* luma = arguments->planes[0].row(y);
        for (std::size_t x = 0; x < width; ++x) luma[x] = narrow<u8>(yuv.y(color(top, x)));
        if (y % 2 == 1) continue;

        const u8* bottom = arguments->color.row(arguments->row_of(y / 2, 1));
        u8* first = arguments->planes[1].row(y / 2);
        u8* second = is_planar ? arguments->planes[2].row(y / 2) : first + 1;
        for (std::size_t x = 0; x < width; x += 2) {
            const std::size_t next = std::min(x + 1, width - 1);
            const auto pair =
                yuv.chroma(color(top, x), color(top, next), color(bottom, x), color(bottom, next));
            first[is_planar ? x / 2 : x] = narrow<u8>(pair[0].value);
            second[is_planar ? x / 2 : x] = narrow<u8>(pair[1].value);
        }
    }
}

}  // namespace cuimg::cpu
