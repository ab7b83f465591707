// Streams a tile through shared memory, a slice at a time. See register_layout.hpp. In both directions 16
// threads share a row, and each moves one vector of it.
#pragma once

#include "kernels/engines/band/register_layout.hpp"
#include "kernels/engines/band/sums.cuh"
#include "kernels/engines/window/store.cuh"

namespace cuimg::kernels {

inline constexpr int slice_row_threads = RegisterBandShape::tile_bytes / vector_bytes;

CUIMG_DEVICE int slice_row_of_thread() {
    return static_cast<int>(threadIdx.x / slice_row_threads);
}
CUIMG_DEVICE int slice_byte_of_thread() {
    return static_cast<int>(threadIdx.x % slice_row_threads) * vector_bytes;
}

// A row's first few threads also copy a vector of its halo.
template <int Pitch>
class SliceLoader {
    static constexpr int halo_offset = RegisterBandShape::tile_bytes;

public:
    // Lists the tile's border in `copies`, which needs a barrier before complete().
    CUIMG_DEVICE SliceLoader(const WindowImages& images, const WindowTile& tile, u8* slices,
                             BorderCopy* copies)
        : source_(images.source), slices_(slices), copies_(copies), top_(s64{source_.top} + tile.top) {
        const SliceRow row = SliceRow::of(images, tile.left);
        image_end_ = row.image_end;
        column_ = {source_.rows.data + (row.first + slice_byte_of_thread()), source_.rows.pitch};
        CUIMG_UNROLL
        for (int i = 0; i < 2; ++i) {
            const int byte = slice_byte_of_thread() + i * halo_offset;
            copies_vector_[i] = byte >= row.image_begin && byte + vector_bytes <= image_end_;
        }
        thread_y_ = static_cast<u32>(top_) + slice_row_of_thread();
        to_ = shared_address(slices + slice_row_of_thread() * Pitch + slice_byte_of_thread());
        keep_in_registers(thread_y_);
        keep_in_registers(to_.bits);

        border_bytes_ = row.border_bytes;
        is_at_edge_ = border_bytes_ > 0 || image_end_ % vector_bytes != 0;
        if (const int i = static_cast<int>(threadIdx.x); i < border_bytes_)
            copies[i] = row.border_copy(source_, i);
    }

    CUIMG_DEVICE void prefetch(int slice) const {
        const u32 y = thread_y_ + slice * band_span;
        if (y < static_cast<u32>(source_.height) && copies_vector_[0]) prefetch_to_l2(column_.row(y));
    }

    // `place` is the slice's offset in shared memory.
    CUIMG_DEVICE void start(int slice, int place) const {
        const u8* const from = column_of(slice);
        CUIMG_UNROLL
        for (int i = 0; i < 2; ++i) {
            if (copies_vector_[i]) start_vector_copy(to_ + (place + i * halo_offset), from + i * halo_offset);
        }
    }

    // Where the image's rows end inside a vector, each thread loads one byte of that fringe.
    CUIMG_DEVICE void start_fringe(int slice) {
        if (fringe_offset() < image_end_)
            fringe_ = column_of(slice)[fringe_offset() - slice_byte_of_thread()];
    }

    // Gives a slice that has arrived its fringe and its border, and starts the next slice's fringe.
    CUIMG_DEVICE void complete(int slice, int place) {
        if (!is_at_edge_) return;
        u8* const row = slices_ + place + slice_row_of_thread() * Pitch;
        if (fringe_offset() < image_end_) row[fringe_offset()] = fringe_;
        start_fringe(slice + 1);
        __syncwarp();
        CUIMG_KEEP_ROLLED
        for (int i = threadIdx.x % slice_row_threads; i < border_bytes_; i += slice_row_threads)
            row[copies_[i].to] = row[copies_[i].from];
    }

private:
    // The thread's first vector of a slice.
    CUIMG_DEVICE const u8* column_of(int slice) const {
        u32 y = thread_y_ + slice * band_span;
        if (y >= static_cast<u32>(source_.height)) {
            y = static_cast<u32>(border_index(top_ + slice_row_of_thread() + slice * band_span,
                                              source_.height, source_.borders.rule));
        }
        return column_.row(y);
    }

    CUIMG_DEVICE int fringe_offset() const {
        return (image_end_ & -vector_bytes) + static_cast<int>(threadIdx.x % slice_row_threads);
    }

    const WindowSource& source_;
    u8* slices_;
    const BorderCopy* copies_;
    s64 top_;           // The image's row of the tile's first input.
    u32 thread_y_;      // That of the thread's first input. Above the image, it has wrapped around.
    InputRows column_;  // The thread's first vector of each row.
    SharedAddress to_;
    bool copies_vector_[2];
    int image_end_;  // Of the bytes of a slice's row that come from the image.
    int border_bytes_;
    bool is_at_edge_;
    u8 fringe_ = 0;
};

// Stores a slice of blurred bytes, or for an adaptive threshold what comes of them.
class SliceWriter {
public:
    CUIMG_DEVICE SliceWriter(const BandArguments& arguments, const WindowTile& tile)
        : arguments_(arguments),
          top_(static_cast<u32>(tile.top) + slice_row_of_thread()),
          byte_(tile.left + slice_byte_of_thread()) {
        const WindowTarget& target = arguments.images.target;
        const bool is_plain = target.takes_everything() && byte_ + vector_bytes <= target.row_samples() &&
                              target.rows.aligned_to(vector_bytes) &&
                              (!arguments.thresholds || target.under.aligned_to(vector_bytes));
        plain_rows_ = is_plain ? target.height : 0;
        keep_in_registers(top_);
        keep_in_registers(plain_rows_);
    }

    // Starts to load the source's bytes, if finish() will need them.
    CUIMG_DEVICE void start(int slice) {
        const u32 y = top_ + slice * band_span;
        if (arguments_.thresholds && y < plain_rows_)
            source_[0] = load<Vector>(arguments_.images.target.under.row(y) + byte_);
    }

    CUIMG_DEVICE void finish(int slice, const Vector& blurred) {
        const WindowTarget& target = arguments_.images.target;
        const u32 y = top_ + slice * band_span;
        Vector results[]{blurred};
        if (arguments_.thresholds) {
            if (y >= plain_rows_) load_source_packets<1>(target, y, byte_, source_);
            apply_threshold(arguments_.threshold, source_, results);
        }
        if (y < plain_rows_) return store(target.rows.row(y) + byte_, results[0]);
        store_packets<1>(target, y, byte_, results);
    }

private:
    const BandArguments& arguments_;
    u32 top_;
    s64 byte_;
    u32 plain_rows_;  // The image's, if the thread can write whole aligned vectors, and otherwise none.
    Vector source_[1];
};

}  // namespace cuimg::kernels
