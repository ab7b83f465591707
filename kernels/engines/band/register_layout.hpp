// The band engine's faster kernel, for the usual windows on an aligned image. It makes the same sums as the
// general one (layout.hpp), but the band matrices and the middle samples never leave the registers.
//
// A warp slides down 32 bytes of the output, a *slice* of 16 rows at a time. In either pass, 16 outputs need
// a few *spans* of 16 inputs. How many is fixed for a kernel, and a smaller window is padded with zeros.
#pragma once

#include "kernels/engines/band/layout.hpp"

namespace cuimg::kernels {

inline constexpr int band_span = 16;

struct RegisterBandShape {
    static constexpr int warps = 8;
    static constexpr int tile_bytes = warps * band_side;
    static constexpr int stages = 5;  // The slices of the input that shared memory holds.
    static constexpr int result_pitch = byte_tile_pitch(tile_bytes);

    // Both are odd.
    int spans_across;
    int spans_down;

    // The least that a window needs.
    CUIMG_FN static RegisterBandShape of(const WindowImages& images) {
        const int reach = images.source.lead_bytes() + (images.columns - 1) * images.source.channels;
        return {divide_rounding_up(reach, band_span) + 1, divide_rounding_up(images.rows - 1, band_span) + 1};
    }

    CUIMG_FN constexpr int input_bytes() const { return tile_bytes + (spans_across - 1) * band_span; }
    CUIMG_FN constexpr int pitch() const { return byte_tile_pitch(input_bytes()); }
    // As many as the registers allow.
    CUIMG_FN constexpr int blocks_per_multiprocessor() const { return spans_down > 5 ? 1 : 2; }
};

// A kernel is compiled for each, and a blur takes the first that is large enough. They suit one channel up to
// 31x31, three or four up to 15x15, three up to 31x31, and one up to 63x63 and 127x127.
inline constexpr RegisterBandShape register_band_shapes[]{{3, 3}, {5, 3}, {7, 3}, {5, 5}, {9, 9}};

// KernelTable::gpu_kernel takes this plus an index of register_band_shapes in place of the channels.
inline constexpr int first_register_band = 2;

// The kernel copies only aligned vectors, and takes the border from the pixels that it has copied.
CUIMG_FN bool suits_register_band(const WindowSource& source) {
    return source.rows.aligned_to(vector_bytes) && source.borders.rule != BorderRule::wrap &&
           source.borders.rule != BorderRule::constant;
}

// A byte of the border, and the byte that it repeats. Both count from the start of a slice's row.
struct BorderCopy {
    u16 to;
    u16 from;
};

// Where the bytes of a slice's row come from, for the tile whose first output byte is `tile_left`.
struct SliceRow {
    s64 first;        // The image's byte at the start of the row. It is negative in the left border.
    int image_begin;  // Of the row's bytes that come from the image.
    int image_end;
    int first_tap;     // The byte at which the first output's window starts.
    int left_border;   // In bytes.
    int border_bytes;  // On both sides.

    CUIMG_FN static SliceRow of(const WindowImages& images, s64 tile_left) {
        const WindowSource& source = images.source;
        const int lead = source.lead_bytes();
        const s64 first = s64{source.left} * source.channels + tile_left - lead;
        const auto outputs = static_cast<int>(
            lesser<s64>(images.target.row_samples() - tile_left, RegisterBandShape::tile_bytes));
        const int end = lead + outputs + (images.columns - 1) * source.channels;
        const auto begin = static_cast<int>(clamp<s64>(-first, 0, end));
        const auto image_end = static_cast<int>(
            clamp<s64>(s64{source.width} * source.channels - first, 0, round_up(end, vector_bytes)));
        const int left_border = greater(begin - lead, 0);
        return {first, begin, image_end, lead, left_border, left_border + greater(end - image_end, 0)};
    }

    // For an index below border_bytes. A tile that starts inside the last pixel has no taps in that pixel's
    // earlier channels, so what their border repeats may lie before the row. Any byte will do for those.
    CUIMG_FN BorderCopy border_copy(const WindowSource& source, int index) const {
        const int to = index < left_border ? first_tap + index : image_end + index - left_border;
        const BorderSample from =
            border_sample(first + to, source.width, source.channels, source.borders.rule);
        return {static_cast<u16>(to),
                static_cast<u16>(clamp<s64>(from.index - first, image_begin, image_end - 1))};
    }
};

}  // namespace cuimg::kernels
