// Makes a lane's pixels of a cell, for samples wider than a byte. The number of channels is a run-time value,
// and only the innermost loop has a version for each.
#pragma once

#include "kernels/engines/mapping/cell_box.cuh"
#include "kernels/engines/shared/whole_pixel.hpp"

namespace cuimg::kernels {

template <class Mapper, class Lane>
class WideColumn {
    using T = typename Mapper::Sample;
    using Method = typename Mapper::Method;

public:
    CUIMG_DEVICE explicit WideColumn(const Lane& lane) : lane_(lane), image_(lane.arguments.source) {}

    // Shared and global memory are read with generic loads, so that one loop serves both.
    CUIMG_DEVICE void sample(bool has_box, const LoadedBox& box) const {
        if (is_past_the_edge()) return;
        const Anchor anchor = lane_.map.anchor;
        const auto pitch = static_cast<s64>(image_.rows.pitch);
        const s64 in_image = anchor.y * pitch + s64{anchor.x} * Mapper::pixel_bytes_of(image_);
        const Source source = has_box ? Source{shared_byte(0), box.anchor_offset, box.stride,
                                               box.crosses_an_edge ? Store::bordered_box : Store::inner_box}
                                      : Source{image_.rows.data, in_image, pitch, Store::image};
        u32 rows_left = ~0U;
        if (image_.channels == 1) rows_left = sample_inner_rows<1>(source);
        if (image_.channels == 2 && has_whole_pixels<2>()) rows_left = sample_inner_rows<2>(source);
        if (image_.channels == 3) rows_left = sample_inner_rows<3>(source);
        if (image_.channels == 4 && has_whole_pixels<4>()) rows_left = sample_inner_rows<4>(source);
        CUIMG_KEEP_ROLLED
        for (int row = lane_.first_row; row < lane_.end_row && rows_left != 0; ++row) {
            if ((rows_left >> row & 1) != 0)
                Mapper::from_anywhere(image_, lane_.position_of(row), target(row));
        }
    }

    CUIMG_DEVICE void fill_with_border() const {
        if (is_past_the_edge()) return;
        CUIMG_KEEP_ROLLED
        for (int row = lane_.first_row; row < lane_.end_row; ++row) {
            CUIMG_KEEP_ROLLED
            for (int c = 0; c < image_.channels; ++c) target(row)[c] = image_.template border<T>(c);
        }
    }

private:
    enum class Store { image, inner_box, bordered_box };

    // Where the taps are read.
    struct Source {
        const u8* data;
        s64 anchor_offset;
        s64 pitch;
        Store store;
    };

    // Returns a bit for each row of the cell that it has left out, as a tap may be outside the image.
    template <int Channels>
    CUIMG_DEVICE u32 sample_inner_rows(const Source& source) const {
        using Whole = WholePixel<T, Channels>;
        const InnerOffsets inner(image_, lane_.map.anchor);
        u32 left_out = 0;
        CUIMG_KEEP_ROLLED
        for (int row = lane_.first_row; row < lane_.end_row; ++row) {
            const SourceOffset offset = lane_.offset_of(row);
            if (source.store == Store::image && !inner.has(offset)) {
                left_out |= 1U << row;
                continue;
            }
            const typename Mapper::Position position(offset);
            const u8* from = source.data + (source.anchor_offset + position.row() * source.pitch +
                                            position.column() * size_of<Whole>);
            Whole taps[Mapper::taps][Mapper::taps];
            CUIMG_UNROLL
            for (int j = 0; j < Mapper::taps; ++j, from += source.pitch) {
                CUIMG_UNROLL
                for (int i = 0; i < Mapper::taps; ++i) taps[j][i] = load<Whole>(from + i * size_of<Whole>);
            }
            const auto weights = position.weights();
            Whole pixel;
            CUIMG_UNROLL
            for (int c = 0; c < Channels; ++c)
                pixel[c] = Method::template sample<T>(weights, [&](int i, int j) { return taps[j][i][c]; });
            // Blending floats that are all the border's constant could miss it by a rounding error.
            if (is_float<T> && source.store == Store::bordered_box && has_only_constant_taps(position)) {
                CUIMG_UNROLL
                for (int c = 0; c < Channels; ++c) pixel[c] = image_.template border<T>(c);
            }
            reinterpret_cast<Whole*>(output_row(row))[lane_.left + lane_index()] = pixel;
        }
        return left_out;
    }

    CUIMG_DEVICE bool has_only_constant_taps(const typename Mapper::Position& position) const {
        const int x = lane_.map.anchor.x + position.column();
        const int y = lane_.map.anchor.y + position.row();
        return image_.rule == BorderRule::constant &&
               (x <= -Mapper::taps || x >= image_.width || y <= -Mapper::taps || y >= image_.height);
    }

    // A box's rows are aligned as the image's are.
    template <int Channels>
    CUIMG_DEVICE bool has_whole_pixels() const {
        using Whole = WholePixel<T, Channels>;
        return Whole::suits(image_.rows) && Whole::suits(lane_.arguments.output);
    }

    CUIMG_DEVICE bool is_past_the_edge() const { return lane_index() >= lane_.arguments.width - lane_.left; }
    CUIMG_DEVICE u8* output_row(int row) const {
        return lane_.arguments.output.row(static_cast<u32>(lane_.top + row));
    }
    CUIMG_DEVICE T* target(int row) const {
        return reinterpret_cast<T*>(output_row(row)) + s64{lane_.left + lane_index()} * image_.channels;
    }

    const Lane& lane_;
    const MappedImage& image_;
};

}  // namespace cuimg::kernels
