// The CPU's loop for a resize that goes pixel by pixel.
#pragma once

#include <algorithm>
#include <array>

#include "src/engines/gather/bilinear_loop.hpp"

namespace cuimg::cpu {

// `fetch(x, y)` gives a pixel of the source.
template <class Method, class T, int Channels, class Fetch>
kernels::Pixel<T, Channels> resized_pixel(const typename Method::Taps& x, const typename Method::Taps& y,
                                          const Fetch& fetch) {
    using kernels::Bilinear;
    if constexpr (std::is_same_v<Method, kernels::Nearest>) {
        return fetch(x, y);
    } else if constexpr (std::is_same_v<Method, Bilinear>) {
        const kernels::Pixel<T, Channels> corners[]{fetch(x.first, y.first), fetch(x.second, y.first),
                                                    fetch(x.first, y.second), fetch(x.second, y.second)};
        kernels::Pixel<T, Channels> result;
        for (int c = 0; c < Channels; ++c) {
            const auto along_x = [&](int left) {
                return Bilinear::between<T>(kernels::quickly_to_float(corners[left][c]),
                                            kernels::quickly_to_float(corners[left + 1][c]), x.share);
            };
            result[c] = kernels::narrow<T>(Bilinear::between<T>(along_x(0), along_x(2), y.share));
        }
        return result;
    } else {
        return Method::template sample<T, Channels>(x, y, [&](int column, const auto& rows) {
            return [&, column](int j) { return fetch(column, rows[j]); };
        });
    }
}

// Calls `put(x, y, pixel)` for each wanted pixel. All rows share the work on the taps of a segment's columns.
template <class Method, class T, int Channels, class Fetch, class Put>
void for_each_resized_pixel(const kernels::ResizedAxes& axes, const kernels::Bounds& wanted,
                            const Fetch& fetch, const Put& put) {
    constexpr int segment = 512;
    std::array<typename Method::Taps, segment> columns;
    for (int left = wanted.left, count = 0; left < wanted.right; left += count) {
        count = std::min(wanted.right - left, segment);
        for (int i = 0; i < count; ++i) columns[i] = Method::taps(axes.x, left + i);
        for (int y = wanted.top; y < wanted.bottom; ++y) {
            const auto row = Method::taps(axes.y, y);
            for (int i = 0; i < count; ++i)
                put(left + i, y, resized_pixel<Method, T, Channels>(columns[i], row, fetch));
        }
    }
}

template <class Method, class T, int Channels>
void resize_loop(const void* settings, const GatherImages* given) {
    using Element = kernels::Pixel<T, Channels>;
    const GatherImages images = *given;
    for_each_resized_pixel<Method, T, Channels>(
        *static_cast<const kernels::ResizedAxes*>(settings), images.wanted,
        [&](int x, int y) { return reinterpret_cast<const Element*>(images.input.row(y))[x]; },
        [&](int x, int y, const Element& pixel) {
            reinterpret_cast<Element*>(images.output.row(y))[x] = pixel;
        });
}

}  // namespace cuimg::cpu
