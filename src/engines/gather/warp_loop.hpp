// The CPU's loop for warps and remaps. It takes one row of a cell at a time.
#pragma once

#include "src/engines/gather/warped_bytes.hpp"

namespace cuimg::cpu {

template <class T>
auto constant_of(const kernels::Surround& image) {
    return kernels::bit_cast<kernels::Pixel<T, sizeof image.constant / sizeof(T)>>(image.constant);
}

// One pixel, wherever its taps are. `fetch(x, y)` gives something that a pixel's channel indexes.
template <class Method, class T, class Fetch>
void warp_anywhere(const kernels::Surround& image, const kernels::SourcePosition& position, int channels,
                   const Fetch& fetch, T* pixel) {
    using Taps = kernels::AxisTaps<Method>;
    const auto along = [&](float offset, int anchor, int length) {
        return Taps::is_near(offset, anchor) ? Taps::nearby(offset, anchor, length, image.rule)
                                             : Taps::anywhere(offset, anchor, length, image.rule);
    };
    const Taps x = along(position.offset.x, position.anchor.x, image.width);
    const Taps y = along(position.offset.y, position.anchor.y, image.height);
    const auto border = constant_of<T>(image);
    if (x.are_all_constant() || y.are_all_constant()) {
        std::copy_n(border.channels, channels, pixel);
        return;
    }
    decltype(fetch(0, 0)) taps[Method::taps][Method::taps];
    for (int i = 0; i < Method::taps * Method::taps; ++i)
        taps[i / Method::taps][i % Method::taps] =
            fetch(x.indices[i % Method::taps], y.indices[i / Method::taps]);
    const auto weights = Method::template weights<T>(x.fraction, y.fraction);
    for (int c = 0; c < channels; ++c) {
        pixel[c] = Method::template sample<T>(weights, [&](int i, int j) {
            return ((x.constants >> i | y.constants >> j) & 1) != 0 ? border[c] : taps[j][i][c];
        });
    }
}

// The same for an offset among the InnerOffsets.
template <class Method, class T, class Fetch>
void warp_inside(kernels::Anchor anchor, kernels::SourceOffset offset, int channels, const Fetch& fetch,
                 T* pixel) {
    const kernels::TapPosition<Method> position(offset);
    const auto weights = Method::template weights<T>(position.x_fraction(), position.y_fraction());
    decltype(fetch(0, 0)) taps[Method::taps][Method::taps];
    CUIMG_UNROLL_ON_CPU_TOO
    for (int i = 0; i < Method::taps * Method::taps; ++i)
        taps[i / Method::taps][i % Method::taps] = fetch(anchor.x + position.column() + i % Method::taps,
                                                         anchor.y + position.row() + i / Method::taps);
    for (int c = 0; c < channels; ++c)
        pixel[c] = Method::template sample<T>(weights, [&](int i, int j) { return taps[j][i][c]; });
}

// `Settings` is WarpMatrix or WarpTable. With `Channels` of 0, their number is a run-time value.
template <class Settings, class Method, class T, int Channels>
void warp_loop(const void* any_settings, const GatherImages* given) {
    const auto settings = *static_cast<const Settings*>(any_settings);
    const GatherImages images = *given;
    const int channels = Channels == 0 ? images.channels : Channels;
    const auto border = constant_of<T>(settings.input);
    const auto fetch_inside = [&](int x, int y) {
        return reinterpret_cast<const T*>(images.input.row(y)) + std::ptrdiff_t{x} * channels;
    };
    const auto fetch = [&](int x, int y) {
        const kernels::PixelPlace place = images.readable.nearest({x, y});
        return fetch_inside(place.x, place.y);
    };
    for_each_cell(images.wanted, [&](kernels::PixelPlace corner, const kernels::Bounds& part) {
        const Cell<Settings, T> cell(settings, corner);
        const InnerOffsets inner(images.readable, cell.anchor());
        const OuterOffsets outer(settings.input, cell.anchor());
        for (int row = part.top; row < part.bottom; ++row) {
            T* pixel = reinterpret_cast<T*>(images.output.row(corner.y + row)) +
                       std::ptrdiff_t{corner.x + part.left} * channels;
            const RowOffsets offsets = cell.offsets(row, part.left, part.right);
            const bool is_inside = offsets.are_all(inner);
            if (!is_inside && settings.input.rule == kernels::BorderRule::constant && !cell.is_far() &&
                offsets.are_all(outer)) {
                for (int column = part.left; column < part.right; ++column, pixel += channels) {
                    for (int c = 0; c < channels; ++c) pixel[c] = border[c];
                }
                continue;
            }
            if constexpr (Channels != 0 && Method::taps == 2) {
                if (is_inside || offsets.are_all(NearOffsets{cell.anchor()})) {
                    WarpedBytes<Channels> bytes;
                    is_inside ? bytes.gather_inside(images.input, cell.anchor(), offsets)
                              : bytes.gather_with_border(images, settings.input, cell.anchor(), offsets);
                    bytes.write(part.left, part.right, pixel);
                    continue;
                }
            }
            for (int column = part.left; column < part.right; ++column, pixel += channels) {
                inner.has(offsets[column])
                    ? warp_inside<Method>(cell.anchor(), offsets[column], channels, fetch_inside, pixel)
                    : warp_anywhere<Method>(settings.input, cell.position(column, row, offsets[column]),
                                            channels, fetch, pixel);
            }
        }
    });
}

}  // namespace cuimg::cpu
