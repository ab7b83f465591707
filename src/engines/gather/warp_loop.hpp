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

template <class T>
void fill_with_constant(const kernels::Surround& image, int pixels, int channels, T* pixel) {
    const auto border = constant_of<T>(image);
    for (int i = 0; i < pixels; ++i, pixel += channels) {
        for (int c = 0; c < channels; ++c) pixel[c] = border[c];
    }
}

// Writes the columns of a row of bilinear bytes together. Returns false, with nothing written, where the
// offsets are too wild for that.
template <int Channels>
bool warp_bytes(const GatherImages& images, const kernels::Surround& image, kernels::Anchor anchor,
                const RowOffsets& offsets, bool is_inside, const kernels::Bounds& part, kernels::u8* pixel) {
    if (!is_inside && !offsets.are_all(NearOffsets{anchor})) return false;
    WarpedBytes<Channels> bytes;
    is_inside ? bytes.gather_inside(images.input, anchor, offsets)
              : bytes.gather_with_border(images, image, anchor, offsets);
    bytes.write(part.left, part.right, pixel);
    return true;
}

// Writes `part` of the cell at `corner`. With `Channels` of 0, their number is a run-time value.
template <class Method, class T, int Channels, class Settings>
void warp_cell(const Settings& settings, const GatherImages& images, kernels::PixelPlace corner,
               const kernels::Bounds& part) {
    const int channels = Channels == 0 ? images.channels : Channels;
    const auto fetch_inside = [&](int x, int y) {
        return reinterpret_cast<const T*>(images.input.row(y)) + std::ptrdiff_t{x} * channels;
    };
    const auto fetch = [&](int x, int y) {
        const kernels::PixelPlace place = images.readable.nearest({x, y});
        return fetch_inside(place.x, place.y);
    };
    const Cell<Settings, T> cell(settings, corner);
    const InnerOffsets inner(images.readable, cell.anchor());
    const OuterOffsets outer(settings.input, cell.anchor());
    const bool may_be_constant = settings.input.rule == kernels::BorderRule::constant && !cell.is_far();
    for (int row = part.top; row < part.bottom; ++row) {
        T* pixel = reinterpret_cast<T*>(images.output.row(corner.y + row)) +
                   std::ptrdiff_t{corner.x + part.left} * channels;
        const RowOffsets offsets = cell.offsets(row, part.left, part.right);
        const bool is_inside = offsets.are_all(inner);
        if (!is_inside && may_be_constant && offsets.are_all(outer)) {
            fill_with_constant(settings.input, part.right - part.left, channels, pixel);
            continue;
        }
        if constexpr (Channels != 0 && Method::taps == 2) {
            if (warp_bytes<Channels>(images, settings.input, cell.anchor(), offsets, is_inside, part, pixel))
                continue;
        }
        for (int column = part.left; column < part.right; ++column, pixel += channels) {
            inner.has(offsets[column])
                ? warp_inside<Method>(cell.anchor(), offsets[column], channels, fetch_inside, pixel)
                : warp_anywhere<Method>(settings.input, cell.position(column, row, offsets[column]), channels,
                                        fetch, pixel);
        }
    }
}

// `Settings` is WarpMatrix or WarpTable.
template <class Settings, class Method, class T, int Channels>
void warp_loop(const void* any_settings, const GatherImages* given) {
    const auto settings = *static_cast<const Settings*>(any_settings);
    const GatherImages images = *given;
    for_each_cell(images.wanted, [&](kernels::PixelPlace corner, const kernels::Bounds& part) {
        warp_cell<Method, T, Channels>(settings, images, corner, part);
    });
}

}  // namespace cuimg::cpu
