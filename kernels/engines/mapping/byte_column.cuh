// Makes a lane's pixels of a cell, for an image of bytes. All the warp's lanes must take part.
#pragma once

#include "kernels/engines/mapping/byte_taps.cuh"
#include "kernels/engines/mapping/cell_box.cuh"
#include "kernels/engines/shared/pixel_column.cuh"

namespace cuimg::kernels {

template <class Mapper, class Lane>
class ByteColumn {
    using Position = typename Mapper::Position;
    static constexpr int channels = Mapper::channels;
    static constexpr int taps = Mapper::taps;
    using Rows = TapRow<taps, channels>[taps];

public:
    CUIMG_DEVICE explicit ByteColumn(const Lane& lane)
        : lane_(lane), target_(lane.arguments.output, lane.left, lane.arguments.width) {}

    CUIMG_DEVICE void sample_box(const SourceOffset (&offsets)[rows_per_mapping_lane],
                                 const LoadedBox& box) const {
        box.stride % word_bytes == 0 ? sample_rows<true>(offsets, box) : sample_rows<false>(offsets, box);
    }

    CUIMG_DEVICE void gather() const {
        constexpr int at_once = taps == 4 ? 2 : 4;
        const InnerOffsets inner(lane_.arguments.source, lane_.map.anchor);
        CUIMG_KEEP_ROLLED
        for (int row = lane_.first_row; row < lane_.end_row; row += at_once) {
            SourceOffset offsets[at_once];
            lane_.find_offsets(row, offsets);
            bool are_inside = true;
            CUIMG_UNROLL
            for (int i = 0; i < at_once; ++i) are_inside &= inner.has(offsets[i]);
            __all_sync(~0U, are_inside) ? gather_inside(row, offsets)
                                        : gather_anywhere(row, lesser(row + at_once, lane_.end_row));
        }
    }

    CUIMG_DEVICE void fill_with_border() const {
        u32 samples[channels];
        CUIMG_UNROLL
        for (int c = 0; c < channels; ++c) samples[c] = lane_.arguments.source.border_bits[c];
        CUIMG_KEEP_ROLLED
        for (int row = lane_.first_row; row < lane_.end_row; ++row)
            target_.store(lane_.top + row, pixel_word(samples));
    }

private:
    // With `InWords`, the stride is whole words, so a pixel's rows of taps are all misaligned alike.
    template <bool InWords>
    CUIMG_DEVICE void sample_rows(const SourceOffset (&offsets)[rows_per_mapping_lane],
                                  const LoadedBox& loaded) const {
        const u8* const box = shared_byte(0);
        const int stride = loaded.stride;
        u32 pixels[rows_per_mapping_lane];
        CUIMG_UNROLL
        for (int i = 0; i < rows_per_mapping_lane; ++i) {
            const Position position(offsets[i]);
            const u32 column_and_row = __byte_perm(position.x, position.y, 0x7632);
            const int first =
                signed_dot_with_byte_pair(column_and_row, channels | stride << 8, 0, loaded.anchor_offset);
            Rows rows;
            CUIMG_UNROLL
            for (int j = 0; j < taps; ++j) {
                const int byte = first + j * stride;
                rows[j] = InWords
                              ? load_tap_row<taps, channels>(box + (first & -word_bytes) + j * stride, first)
                              : load_tap_row<taps, channels>(box + (byte & -word_bytes), byte);
            }
            pixels[i] = pixel_of_rows<channels>(position.weights(), rows);
        }
        store(lane_.first_row, pixels);
    }

    template <int Count>
    CUIMG_DEVICE void gather_inside(int row, const SourceOffset (&offsets)[Count]) const {
        const InputRows& image = lane_.arguments.source.rows;
        const Anchor anchor = lane_.map.anchor;
        u32 pixels[Count];
        CUIMG_UNROLL
        for (int i = 0; i < Count; ++i) {
            const Position position(offsets[i]);
            const u8* first = image.row(static_cast<u32>(anchor.y + position.row())) +
                              u64{static_cast<u32>(anchor.x + position.column())} * channels;
            Rows rows;
            CUIMG_UNROLL
            for (int j = 0; j < taps; ++j, first += image.pitch) {
                const int skew = misalignment(first) % word_bytes;
                rows[j] = load_tap_row<taps, channels>(first - skew, skew);
            }
            pixels[i] = pixel_of_rows<channels>(position.weights(), rows);
        }
        store(row, pixels);
    }

    CUIMG_DEVICE void gather_anywhere(int first_row, int end_row) const {
        CUIMG_KEEP_ROLLED
        for (int row = first_row; row < end_row; ++row) {
            u8 pixel[channels];
            Mapper::from_anywhere(lane_.arguments.source, lane_.position_of(row), pixel);
            u32 samples[channels];
            CUIMG_UNROLL
            for (int c = 0; c < channels; ++c) samples[c] = pixel[c];
            target_.store(lane_.top + row, pixel_word(samples));
        }
    }

    template <int Count>
    CUIMG_DEVICE void store(int row, const u32 (&pixels)[Count]) const {
        target_.store(lane_.top + row, pixels, lane_.end_row - row);
    }

    const Lane& lane_;
    PixelColumn<channels> target_;
};

}  // namespace cuimg::kernels
