// The mapping engine's loop on the CPU. It takes one row of a cell at a time.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>

#include "kernels/engines/mapping/layout.hpp"
#include "src/runtime/threads.hpp"

namespace cuimg::cpu {

// Where the pixels of a cell's row come from.
struct RowOffsets {
    std::array<float, kernels::map_cell_side> x;
    std::array<float, kernels::map_cell_side> y;

    RowOffsets(const kernels::MappingArguments& arguments, const kernels::CellMap& map, int left, int top,
               int row, int columns) {
        const auto find = [&](int count, const auto& offset_of) {
            for (int column = 0; column < count; ++column) {
                const kernels::SourceOffset offset = offset_of(column);
                x[column] = offset.x;
                y[column] = offset.y;
            }
        };
        if (map.kind == kernels::MapKind::table) {
            find(columns, [&](int column) { return arguments.offset_in_table(left + column, top + row); });
        } else {
            find(kernels::map_cell_side, [&](int column) { return map.offset(map.kind, column, row); });
        }
    }

    kernels::SourceOffset operator[](int column) const { return {x[column], y[column]}; }

    bool are_within(const kernels::InnerOffsets& inner) const {
        int outside = 0;
        for (int column = 0; column < kernels::map_cell_side; ++column)
            outside |= inner.has((*this)[column]) ? 0 : 1;
        return outside == 0;
    }
};

// A whole row of bytes whose taps are all inside the image. Each tap's pixel is gathered as one word, so that
// the arithmetic is vectorised.
template <class Mapper>
void map_inner_bytes(const kernels::MappedImage& image, kernels::Anchor anchor, const RowOffsets& offsets,
                     kernels::u8* pixels) {
    using kernels::u32;
    constexpr int count = kernels::map_cell_side;
    constexpr int taps = Mapper::taps;
    constexpr int channels = Mapper::channels;
    using Position = typename Mapper::Position;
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
            image.rows.row(anchor.y + (y[i] >> kernels::position_bits)) +
            std::ptrdiff_t{anchor.x + (x[i] >> kernels::position_bits)} * channels;
        for (int tap = 0; tap < taps * taps; ++tap)
            std::memcpy(&words[tap / taps][tap % taps][i],
                        first + tap / taps * image.rows.pitch + tap % taps * channels, sizeof(u32));
    }
    std::array<u32, count> results;
    for (int i = 0; i < count; ++i) {
        const auto weights = Mapper::Method::template weights<kernels::u8>(x[i] & Mapper::fraction_mask,
                                                                           y[i] & Mapper::fraction_mask);
        u32 result = 0;
        CUIMG_UNROLL_ON_CPU_TOO
        for (int c = 0; c < channels; ++c) {
            const auto at = [&](int column, int row) { return words[row][column][i] >> 8 * c & 0xFF; };
            result |= u32{Mapper::Method::template sample<kernels::u8>(weights, at)} << 8 * c;
        }
        results[i] = result;
    }
    // The next pixel overwrites the bytes that are too many.
    constexpr int wide = channels == 3 ? count - 1 : 0;
    for (int i = 0; i < wide; ++i) std::memcpy(pixels + i * channels, &results[i], sizeof(u32));
    for (int i = wide; i < count; ++i) std::memcpy(pixels + i * channels, &results[i], channels);
}

template <class T>
kernels::CellMap cell_map_for(const kernels::MappingArguments& arguments, int left, int top) {
    if (arguments.matrix.given.kind == kernels::MapKind::table)
        return {kernels::MapKind::table, {}, {}, {}, {}};
    kernels::CellMap map = arguments.cell_map(left, top);
    for (int corner = 0; corner < 4; ++corner) {
        if (!map.has_corner_within(corner, kernels::precise_reach<T>)) map.mark_as_far();
    }
    return map;
}

template <class Mapper>
void mapping_loop(const kernels::MappingArguments* given, Share cells) {
    using kernels::map_cell_side;
    using T = typename Mapper::Sample;
    const kernels::MappingArguments arguments = *given;
    const kernels::MappedImage& image = arguments.source;
    for (std::size_t cell = cells.first; cell < cells.end; ++cell) {
        const auto left = static_cast<int>(cell % arguments.cells_per_row) * map_cell_side;
        const auto top = static_cast<int>(cell / arguments.cells_per_row) * map_cell_side;
        const int columns = std::min(arguments.width - left, map_cell_side);
        const kernels::CellMap map = cell_map_for<T>(arguments, left, top);
        const kernels::InnerOffsets inner(image, map.anchor);
        for (int row = 0; row < std::min(arguments.height - top, map_cell_side); ++row) {
            T* pixel =
                reinterpret_cast<T*>(arguments.output.row(top + row)) + std::ptrdiff_t{left} * image.channels;
            const RowOffsets offsets(arguments, map, left, top, row, columns);
            if constexpr (Mapper::channels != 0 && Mapper::taps == 2) {
                if (columns == map_cell_side && offsets.are_within(inner)) {
                    map_inner_bytes<Mapper>(image, map.anchor, offsets, pixel);
                    continue;
                }
            }
            for (int column = 0; column < columns; ++column, pixel += image.channels) {
                inner.has(offsets[column])
                    ? Mapper::from_inside(image, map.anchor, offsets[column], pixel)
                    : Mapper::from_anywhere(image,
                                            map.is_far()
                                                ? arguments.position_in_doubles(left + column, top + row)
                                                : kernels::SourcePosition{map.anchor, offsets[column]},
                                            pixel);
            }
        }
    }
}

}  // namespace cuimg::cpu
