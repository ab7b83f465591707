// A cell's row of a bilinear warp or remap of bytes on the CPU. Each tap's pixel is gathered into a word
// first, so that the arithmetic is vectorised.
#pragma once

#include <cstring>

#include "src/engines/gather/cpu_images.hpp"
#include "src/engines/gather/warp_cells.hpp"
#include "src/runtime/instruction_set.hpp"

namespace cuimg::cpu {

// AxisTaps for each pixel of a cell's row.
struct RowTaps {
    CellRow<int> indices[2];
    CellRow<kernels::u32> fractions;
    CellRow<kernels::u32> constants;
};

// One axis of a warp's input, whose readable pixels are from `first` on and before `end`.
struct SourceAxis {
    int length;
    int first;
    int end;
    kernels::BorderRule rule;
};

// For NearOffsets.
inline void find_row_taps(const CellRow<float>* offsets, int anchor, SourceAxis axis, RowTaps* found) {
    using kernels::BorderRule;
    const auto find = [&](BorderRule rule) {
        CUIMG_INDEPENDENT_ITERATIONS
        for (int i = 0; i < kernels::map_cell_side; ++i) {
            const auto taps =
                kernels::AxisTaps<kernels::BilinearTaps>::nearby((*offsets)[i], anchor, axis.length, rule);
            for (int tap = 0; tap < 2; ++tap)
                found->indices[tap][i] = kernels::clamp(taps.indices[tap], axis.first, axis.end - 1);
            found->fractions[i] = taps.fraction;
            found->constants[i] = taps.constants;
        }
    };
    // The rules without a division are vectorised, if the compiler knows them.
    if (axis.rule == BorderRule::constant) return find(BorderRule::constant);
    axis.rule == BorderRule::replicate ? find(BorderRule::replicate) : find(axis.rule);
}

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
        CellRow<int> x;
        CellRow<int> y;
        for (int i = 0; i < count; ++i) {
            const kernels::TapPosition<Method> position(offsets[i]);
            x[i] = anchor.x + position.column();
            y[i] = anchor.y + position.row();
            x_fractions_[i] = position.x_fraction();
            y_fractions_[i] = position.y_fraction();
        }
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

    // For NearOffsets.
    void gather_with_border(const GatherImages& images, const kernels::Surround& image,
                            kernels::Anchor anchor, const RowOffsets& offsets) {
        const kernels::Bounds& readable = images.readable;
        RowTaps x;
        RowTaps y;
        vectorised<find_row_taps>(&offsets.x, anchor.x,
                                  SourceAxis{image.width, readable.left, readable.right, image.rule}, &x);
        vectorised<find_row_taps>(&offsets.y, anchor.y,
                                  SourceAxis{image.height, readable.top, readable.bottom, image.rule}, &y);
        x_fractions_ = x.fractions;
        y_fractions_ = y.fractions;
        for (int tap = 0; tap < taps * taps; ++tap) {
            const int row = tap / taps;
            const int column = tap % taps;
            CellRow<u32>& words = words_[row][column];
            for (int i = 0; i < count; ++i)
                words[i] = word_at(images.input.row(y.indices[row][i]) +
                                   std::ptrdiff_t{x.indices[column][i]} * Channels);
            for (int i = 0; i < count; ++i) {
                const bool is_constant = ((x.constants[i] >> column | y.constants[i] >> row) & 1) != 0;
                words[i] = is_constant ? image.constant[0] : words[i];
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
