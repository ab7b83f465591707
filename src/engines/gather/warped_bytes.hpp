// A cell's row of a bilinear warp or remap of bytes on the CPU. Each tap's pixel is gathered into a word
// first, so that the arithmetic is vectorised.
#pragma once

#include <cstring>

#include "src/engines/gather/border_piece.hpp"
#include "src/engines/gather/cpu_images.hpp"

namespace cuimg::cpu {

template <int Channels>
class WarpedBytes {
    using u8 = kernels::u8;
    using u32 = kernels::u32;
    using Method = kernels::BilinearTaps;
    static constexpr int count = kernels::map_cell_side;
    static constexpr int taps = Method::taps;

public:
    // For InnerOffsets.
    void gather_inside(const kernels::InputRows& input, kernels::Anchor anchor, const RowOffsets& offsets) {
        const auto [x, y] = find_taps(RowPieces::inside(anchor), offsets);
        // With one or two channels, a word has both taps of a row.
        constexpr int loads_per_row = Channels <= 2 ? 1 : taps;
        for (int i = 0; i < count; ++i) {
            const u8* const first = input.row(y[i]) + std::ptrdiff_t{x[i]} * Channels;
            for (int row = 0; row < taps; ++row) {
                for (int tap = 0; tap < loads_per_row; ++tap)
                    std::memcpy(&words_[row][tap][i], first + row * input.pitch + tap * Channels,
                                sizeof(u32));
            }
        }
        if constexpr (loads_per_row == 1) {
            for (auto& row : words_) {
                for (int i = 0; i < count; ++i) row[1][i] = row[0][i] >> 8 * Channels;
            }
        }
    }

    // The same in the border or beside it, where a whole word might reach past the image.
    void gather_in_pieces(const kernels::InputRows& input, const RowPieces& pieces,
                          const RowOffsets& offsets) {
        const auto [x, y] = find_taps(pieces, offsets);
        const std::ptrdiff_t across = pieces.x.step * Channels;
        const std::ptrdiff_t down = pieces.y.step * static_cast<std::ptrdiff_t>(input.pitch);
        for (int i = 0; i < count; ++i) {
            const u8* const first = input.row(y[i]) + std::ptrdiff_t{x[i]} * Channels;
            for (int row = 0; row < taps; ++row) {
                for (int tap = 0; tap < taps; ++tap)
                    words_[row][tap][i] = word_at(first + row * down + tap * across);
            }
        }
    }

    // Blends what was gathered. `pixels` is where the column `first` goes.
    void write(int first, int end, u8* pixels) const {
        CellRow<u32> results;
        for (int i = 0; i < count; ++i) {
            const auto weights = Method::weights<u8>(x_fractions_[i], y_fractions_[i]);
            u32 result = 0;
            CUIMG_UNROLL_ON_CPU_TOO
            for (int c = 0; c < Channels; ++c) {
                const auto at = [&](int column, int row) { return words_[row][column][i] >> 8 * c & 0xFF; };
                result |= u32{Method::sample<u8>(weights, at)} << 8 * c;
            }
            results[i] = result;
        }
        const auto put = [&](int from, int to) {
            // The next pixel overwrites the bytes that are too many.
            const int wide = Channels == 3 ? to - 1 : from;
            for (int i = from; i < wide; ++i, pixels += Channels)
                std::memcpy(pixels, &results[i], sizeof(u32));
            for (int i = wide; i < to; ++i, pixels += Channels) std::memcpy(pixels, &results[i], Channels);
        };
        end - first == count ? put(0, count) : put(first, end);
    }

private:
    // The pixel of each column's first tap.
    struct FirstTaps {
        CellRow<int> x;
        CellRow<int> y;
    };

    // Also sets the fractions.
    FirstTaps find_taps(const RowPieces& pieces, const RowOffsets& offsets) {
        FirstTaps found;
        for (int i = 0; i < count; ++i) {
            const kernels::TapPosition<Method> position(offsets[i]);
            found.x[i] = pieces.x.pixel_of(position.column());
            found.y[i] = pieces.y.pixel_of(position.row());
            x_fractions_[i] = position.x_fraction();
            y_fractions_[i] = position.y_fraction();
        }
        return found;
    }

    // It reads no other pixel's bytes.
    static u32 word_at(const u8* pixel) {
        u32 word = 0;
        for (int c = 0; c < Channels; ++c) word |= u32{pixel[c]} << 8 * c;
        return word;
    }

    CellRow<u32> x_fractions_;
    CellRow<u32> y_fractions_;
    CellRow<u32> words_[taps][taps];  // By the tap's row and column.
};

}  // namespace cuimg::cpu
