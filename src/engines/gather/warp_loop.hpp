// The CPU's loop for warps and remaps. It takes one row of a cell at a time.
#pragma once

#include "src/engines/gather/warped_row.hpp"

namespace cuimg::cpu {

template <class T>
void fill_with_constant(const kernels::Surround& image, int pixels, int channels, T* pixel) {
    const auto border = constant_of<T>(image);
    for (int i = 0; i < pixels; ++i, pixel += channels) {
        for (int c = 0; c < channels; ++c) pixel[c] = border[c];
    }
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
    const BoundedCell<Settings, T> cell(settings, corner, images.readable);
    for (int y = part.top; y < part.bottom; ++y) {
        T* pixel = reinterpret_cast<T*>(images.output.row(corner.y + y)) +
                   std::ptrdiff_t{corner.x + part.left} * channels;
        const WarpedRow<Method, Settings, T> row(cell, y, part);
        if (row.is_constant()) {
            fill_with_constant(settings.input, part.right - part.left, channels, pixel);
            continue;
        }
        if constexpr (Channels != 0 && Method::taps == 2) {
            if (row.template write_bytes<Channels>(images.input, part, pixel)) continue;
        }
        for (int column = part.left; column < part.right; ++column, pixel += channels)
            row.sample(column, channels, fetch_inside, fetch, pixel);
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
