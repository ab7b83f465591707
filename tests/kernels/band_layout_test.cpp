// The index arithmetic of the band engine's register kernel, checked without a GPU.
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "kernels/engines/band/register_layout.hpp"

namespace cuimg::kernels {
namespace {

// `width` output pixels from `left` on, of an aligned image of `parent_width`.
WindowImages images_of(int parent_width, int left, int width, int channels, int side, BorderRule rule) {
    WindowImages images{};
    images.source.width = parent_width;
    images.source.channels = images.target.selection.channels = channels;
    images.source.borders.rule = rule;
    images.source.left = left - side / 2;
    images.target.width = width;
    images.columns = side;
    return images;
}

// Fills a slice's row as the kernel does, with each byte's index in the image's row in place of its value.
// Every access must stay in the row, and every tap must then hold the byte that the border rule asks for.
bool fills_slice_row(const WindowImages& images, s64 tile_left) {
    const WindowSource& source = images.source;
    const int capacity = RegisterBandShape::of(images).input_bytes();
    const SliceRow slice = SliceRow::of(images, tile_left);
    if (slice.image_begin % vector_bytes != 0 || slice.image_begin >= slice.image_end ||
        slice.image_end > capacity)
        return false;
    if (slice.first + slice.image_begin < 0 ||
        slice.first + slice.image_end > s64{source.width} * source.channels)
        return false;
    if (slice.border_bytes > RegisterBandShape::warps * warp_size) return false;  // A thread lists one copy.

    std::vector<int> row(capacity, -1);
    std::iota(row.begin() + slice.image_begin, row.begin() + slice.image_end,
              static_cast<int>(slice.first + slice.image_begin));
    for (int i = 0; i < slice.border_bytes; ++i) {
        const BorderCopy copy = slice.border_copy(source, i);
        if (copy.to >= capacity || row[copy.to] != -1 || copy.from < slice.image_begin ||
            copy.from >= slice.image_end)
            return false;
        row[copy.to] = row[copy.from];
    }

    // The tile's first and last pixel have the outermost taps of each channel.
    const auto outputs =
        static_cast<int>(lesser<s64>(images.target.row_samples() - tile_left, RegisterBandShape::tile_bytes));
    for (int output = 0; output < outputs; ++output) {
        if (output == source.channels) output = greater(output, outputs - source.channels);
        const s64 byte = tile_left + output;
        for (int tap = 0; tap < images.columns; ++tap) {
            const s64 x =
                border_index(source.left + byte / source.channels + tap, source.width, source.borders.rule);
            if (row[slice.first_tap + output + tap * source.channels] !=
                x * source.channels + byte % source.channels)
                return false;
        }
    }
    return true;
}

bool has_a_register_kernel(const WindowImages& images) {
    return std::any_of(std::begin(register_band_shapes), std::end(register_band_shapes),
                       [&](const RegisterBandShape& shape) {
                           return shape.spans_across >= RegisterBandShape::of(images).spans_across;
                       });
}

// As a whole image, and as a region with `margin` pixels of its parent on each side.
void expect_every_width_filled(int channels, int side, BorderRule rule, int margin) {
    for (int width = 1; width * channels <= 3 * RegisterBandShape::tile_bytes + 2 * vector_bytes; ++width) {
        const WindowImages images = images_of(width + 2 * margin, margin, width, channels, side, rule);
        if (!has_a_register_kernel(images)) return;
        for (s64 left = 0; left < images.target.row_samples(); left += RegisterBandShape::tile_bytes) {
            ASSERT_TRUE(fills_slice_row(images, left))
                << width << " pixels of " << channels << " channels, side " << side << ", border "
                << static_cast<int>(rule) << ", margin " << margin << ", tile at " << left;
        }
    }
}

TEST(SliceRow, HoldsEveryTapAtEveryWidth) {
    for (int channels = 1; channels <= 4; ++channels) {
        for (int side = 1; side <= 129 && !HasFailure(); side += 2) {
            for (const BorderRule rule :
                 {BorderRule::reflect101, BorderRule::replicate, BorderRule::reflect}) {
                expect_every_width_filled(channels, side, rule, 0);
                expect_every_width_filled(channels, side, rule, 1 + side % 7);
            }
        }
    }
}

}  // namespace
}  // namespace cuimg::kernels
