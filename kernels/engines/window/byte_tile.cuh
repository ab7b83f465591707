// Loads a tile of a byte image to shared memory as it is, with its border.
#pragma once

#include "kernels/engines/shared/staging.cuh"
#include "kernels/engines/window/images.hpp"

namespace cuimg::kernels {

// Four threads share a row. They copy its aligned vectors where those are inside the image, and put the rest
// together from single bytes.
class ByteTileLoader {
    static constexpr int threads_per_row = 4;

public:
    // The tile has what `output_bytes` bytes from `first_output_byte` on need of each row, after
    // WindowSource::lead_bytes(). `first_output_byte` is a multiple of a vector.
    CUIMG_DEVICE ByteTileLoader(const WindowImages& images, s64 first_output_byte, int output_bytes)
        : source_(images.source),
          first_(s64{source_.left} * source_.channels + first_output_byte - source_.lead_bytes()) {
        bytes_ =
            static_cast<int>(lesser<s64>(images.target.row_samples() - first_output_byte, output_bytes)) +
            source_.lead_bytes() + (images.columns - 1) * source_.channels;
        // A misaligned vector is loaded as the words around it.
        const int slack = is_aligned() ? 0 : word_bytes - 1;
        const int in_vectors = round_up(bytes_, vector_bytes);
        begin_ = round_up(static_cast<int>(clamp<s64>(slack - first_, 0, in_vectors)), vector_bytes);
        end_ = static_cast<int>(
                   clamp<s64>(s64{source_.width} * source_.channels - slack - first_, begin_, in_vectors)) &
               -vector_bytes;
    }

    // The tile's row 0 is the top of the window of output row `top`. `row_of(i)` is where its row i goes.
    // finish_vector_copies() and a barrier complete the load.
    template <class RowOf>
    CUIMG_DEVICE void start(s64 top, int rows, const RowOf& row_of) const {
        const int part = static_cast<int>(threadIdx.x % threads_per_row);
        CUIMG_KEEP_ROLLED
        for (int row = threadIdx.x / threads_per_row; row < rows; row += blockDim.x / threads_per_row) {
            const u8* const from = source_.row_at(source_.top + top + row);
            u8* const to = row_of(row);
            const int end = from == nullptr ? begin_ : end_;
            copy_vectors(from, to, begin_ + part * vector_bytes, end);
            const int bordered_bytes = begin_ + greater(bytes_ - end, 0);
            CUIMG_KEEP_ROLLED
            for (int byte = part * word_bytes; byte < bordered_bytes; byte += threads_per_row * word_bytes) {
                const int offset = byte < begin_ ? byte : byte + (end - begin_);
                store(to + offset, bordered_word(from, first_ + offset));
            }
        }
    }

    // Asks the L2 cache for rows that a later start() will load.
    CUIMG_DEVICE void prefetch(s64 top, int rows) const {
        constexpr int line_bytes = 128;
        const int row = static_cast<int>(threadIdx.x / threads_per_row);
        const s64 y = source_.top + top + row;
        const int offset =
            lesser(begin_ + static_cast<int>(threadIdx.x % threads_per_row) * line_bytes, end_ - 1);
        if (row < rows && y >= 0 && y < source_.height && end_ > begin_)
            prefetch_to_l2(source_.rows.row(static_cast<u32>(y)) + (first_ + offset));
    }

private:
    CUIMG_DEVICE bool is_aligned() const { return source_.rows.pitch % vector_bytes == 0; }

    CUIMG_DEVICE void copy_vectors(const u8* row, u8* to, int first, int end) const {
        constexpr int step = threads_per_row * vector_bytes;
        if (is_aligned()) {
            CUIMG_KEEP_ROLLED
            for (int offset = first; offset < end; offset += step)
                start_vector_copy(shared_address(to + offset), row + first_ + offset);
        } else {
            CUIMG_UNROLL_TWICE
            for (int offset = first; offset < end; offset += step)
                store(to + offset, load_unaligned<Vector>(row + first_ + offset));
        }
    }

    CUIMG_DEVICE u32 bordered_word(const u8* row, s64 first) const {
        SamplePlace place = place_of_sample(first, source_.channels);
        u8 bytes[word_bytes];
        CUIMG_UNROLL
        for (int i = 0; i < word_bytes; ++i) {
            const s64 x = border_index(place.x, source_.width, source_.borders.rule);
            bytes[i] = row == nullptr || x == outside ? static_cast<u8>(source_.borders.value(place.channel))
                                                      : row[x * source_.channels + place.channel];
            if (++place.channel == source_.channels) place = {place.x + 1, 0};
        }
        return pack_word(bytes);
    }

    const WindowSource& source_;
    s64 first_;  // The tile's first byte, in a row of the image.
    int bytes_;
    int begin_;  // Of the tile's bytes that are copied as vectors.
    int end_;
};

}  // namespace cuimg::kernels
