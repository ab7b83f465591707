// The CPU's loop for warps and remaps. It takes one row of a cell at a time.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>

#include "kernels/functors/parts/warp_methods.hpp"
#include "src/engines/gather/cpu_images.hpp"

namespace cuimg::cpu {

// The offsets at which every method's taps are readable, with 6 more bytes on either side for loading whole
// words, and whose fixed point fits in an int.
struct InnerOffsets {
    kernels::SourceOffset least;
    kernels::SourceOffset end;

    InnerOffsets(const kernels::Bounds& readable, kernels::Anchor anchor) {
        using kernels::s64;
        const auto from_anchor = [](s64 pixel, int origin) {
            constexpr s64 farthest = (1 << (31 - kernels::position_bits)) - 2;
            return static_cast<float>(std::clamp(pixel - origin, -farthest, farthest)) *
                   kernels::units_per_pixel;
        };
        least = {from_anchor(s64{readable.left} + 7, anchor.x), from_anchor(s64{readable.top} + 1, anchor.y)};
        end = {from_anchor(s64{readable.right} - 9, anchor.x),
               from_anchor(s64{readable.bottom} - 3, anchor.y)};
    }

    bool has(kernels::SourceOffset offset) const {
        // NOLINTNEXTLINE(readability-implicit-bool-conversion): without branches, the loop is vectorised.
        return (offset.x >= least.x) & (offset.x < end.x) & (offset.y >= least.y) & (offset.y < end.y);
    }
};

// Where the pixels of a cell's row come from.
struct RowOffsets {
    std::array<float, kernels::map_cell_side> x{};
    std::array<float, kernels::map_cell_side> y{};

    kernels::SourceOffset operator[](int column) const { return {x[column], y[column]}; }
    void set(int column, kernels::SourceOffset offset) {
        x[column] = offset.x;
        y[column] = offset.y;
    }

    bool are_within(const InnerOffsets& inner) const {
        int outside = 0;
        for (int column = 0; column < kernels::map_cell_side; ++column)
            outside |= inner.has((*this)[column]) ? 0 : 1;
        return outside == 0;
    }
};

// A cell of a warp or a remap. `offsets(row, first, end)` has at least the columns between those two.
template <class Settings, class T>
class Cell {
public:
    Cell(const Settings& settings, kernels::PixelPlace corner) : settings_(settings), corner_(corner) {
        if constexpr (has_matrix)
            map_ = settings.matrix.given.template checked_cell_map<T>(settings.input, corner.x, corner.y);
    }

    kernels::Anchor anchor() const { return map_.anchor; }

    RowOffsets offsets(int row, [[maybe_unused]] int first, [[maybe_unused]] int end) const {
        RowOffsets found;
        if constexpr (has_matrix) {
            for (int column = 0; column < kernels::map_cell_side; ++column)
                found.set(column,
                          map_.offset(map_.kind, static_cast<float>(column), static_cast<float>(row)));
        } else {
            const kernels::PixelPlace place{corner_.x + first, corner_.y + row};
            const kernels::u8* const x = settings_.entry(settings_.x, place);
            const kernels::u8* const y = settings_.entry(settings_.y, place);
            // With a constant step, the loop is vectorised.
            const auto find = [&](std::size_t step) {
                for (int i = 0; i < end - first; ++i)
                    found.set(first + i, Settings::offset_in(x + i * step, y + i * step, false));
            };
            settings_.step == 1 ? find(sizeof(float)) : find(2 * sizeof(float));
        }
        return found;
    }

    kernels::SourcePosition position([[maybe_unused]] int column, [[maybe_unused]] int row,
                                     kernels::SourceOffset offset) const {
        if constexpr (has_matrix) {
            if (map_.is_far())
                return settings_.matrix.given.position_in_doubles(corner_.x + column, corner_.y + row);
        }
        return {map_.anchor, offset};
    }

private:
    static constexpr bool has_matrix = std::is_same_v<Settings, kernels::WarpMatrix>;

    const Settings& settings_;
    kernels::PixelPlace corner_;
    kernels::CellMap map_{};
};

// Calls `visit(corner, part)` for each cell that has wanted pixels. `part` counts from the corner.
template <class Visit>
void for_each_cell(const kernels::Bounds& wanted, const Visit& visit) {
    constexpr int side = kernels::map_cell_side;
    for (int row = wanted.top / side; row <= (wanted.bottom - 1) / side; ++row) {
        for (int column = wanted.left / side; column <= (wanted.right - 1) / side; ++column) {
            const int x = column * side;
            const int y = row * side;
            visit(
                kernels::PixelPlace{x, y},
                kernels::Bounds{wanted.left - x, wanted.top - y, wanted.right - x, wanted.bottom - y}.within(
                    {0, 0, side, side}));
        }
    }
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
    const auto border =
        kernels::bit_cast<kernels::Pixel<T, sizeof image.constant / sizeof(T)>>(image.constant);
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

// The pixels whose taps are all readable. With `Channels` of 0, their number is a run-time value.
template <class AnyMethod, class T, int Channels>
struct Warper {
    using Method = AnyMethod;
    using Sample = T;
    using Position = kernels::TapPosition<Method>;
    static constexpr bool makes_whole_rows = Channels != 0 && Method::taps == 2;

    static int channels_of(const GatherImages& images) { return Channels == 0 ? images.channels : Channels; }

    // A cell's whole row of bytes. Each tap's pixel is gathered as one word, so that the arithmetic is
    // vectorised.
    static void make_row(const kernels::InputRows& input, kernels::Anchor anchor, const RowOffsets& offsets,
                         kernels::u8* pixels) {
        using kernels::u32;
        constexpr int count = kernels::map_cell_side;
        constexpr int taps = Method::taps;
        std::array<int, count> x;
        std::array<int, count> y;
        for (int i = 0; i < count; ++i) {
            const Position position(offsets[i]);
            x[i] = position.x;
            y[i] = position.y;
        }
        std::array<u32, count> words[taps][taps];
        for (int i = 0; i < count; ++i) {
            const kernels::u8* const first =
                input.row(anchor.y + (y[i] >> kernels::position_bits)) +
                std::ptrdiff_t{anchor.x + (x[i] >> kernels::position_bits)} * Channels;
            for (int tap = 0; tap < taps * taps; ++tap)
                std::memcpy(&words[tap / taps][tap % taps][i],
                            first + tap / taps * input.pitch + tap % taps * Channels, sizeof(u32));
        }
        std::array<u32, count> results;
        for (int i = 0; i < count; ++i) {
            const auto weights = Method::template weights<kernels::u8>(x[i] & Position::fraction_mask,
                                                                       y[i] & Position::fraction_mask);
            u32 result = 0;
            CUIMG_UNROLL_ON_CPU_TOO
            for (int c = 0; c < Channels; ++c) {
                const auto at = [&](int column, int row) { return words[row][column][i] >> 8 * c & 0xFF; };
                result |= u32{Method::template sample<kernels::u8>(weights, at)} << 8 * c;
            }
            results[i] = result;
        }
        // The next pixel overwrites the bytes that are too many.
        constexpr int wide = Channels == 3 ? count - 1 : 0;
        for (int i = 0; i < wide; ++i) std::memcpy(pixels + i * Channels, &results[i], sizeof(u32));
        for (int i = wide; i < count; ++i) std::memcpy(pixels + i * Channels, &results[i], Channels);
    }
};

// `Settings` is WarpMatrix or WarpTable.
template <class Settings, class AnyWarper>
void warp_loop(const void* any_settings, const GatherImages* given) {
    using T = typename AnyWarper::Sample;
    const auto settings = *static_cast<const Settings*>(any_settings);
    const GatherImages images = *given;
    const int channels = AnyWarper::channels_of(images);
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
        for (int row = part.top; row < part.bottom; ++row) {
            T* pixel = reinterpret_cast<T*>(images.output.row(corner.y + row)) +
                       std::ptrdiff_t{corner.x + part.left} * channels;
            const RowOffsets offsets = cell.offsets(row, part.left, part.right);
            if constexpr (AnyWarper::makes_whole_rows) {
                if (part.columns() == kernels::map_cell_side && offsets.are_within(inner)) {
                    AnyWarper::make_row(images.input, cell.anchor(), offsets, pixel);
                    continue;
                }
            }
            for (int column = part.left; column < part.right; ++column, pixel += channels) {
                inner.has(offsets[column])
                    ? warp_inside<typename AnyWarper::Method>(cell.anchor(), offsets[column], channels,
                                                              fetch_inside, pixel)
                    : warp_anywhere<typename AnyWarper::Method>(settings.input,
                                                                cell.position(column, row, offsets[column]),
                                                                channels, fetch, pixel);
            }
        }
    });
}

}  // namespace cuimg::cpu
