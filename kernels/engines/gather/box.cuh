// The box: a rectangle of the resampling's input, which a block computes once into shared memory. It may
// reach past that image's edges, and then holds the border too.
#pragma once

#include "kernels/core/approximate.hpp"
#include "kernels/engines/gather/box_layout.cuh"
#include "kernels/engines/gather/patch.cuh"
#include "kernels/engines/gather/source.cuh"

namespace cuimg::kernels {

// How a block's threads share rows of some quads, one quad each.
struct RowSharing {
    static constexpr int reciprocal_bits = 20;

    u32 reciprocal;  // Of the quads in a row, in fixed point.
    u32 rows_at_once;

    CUIMG_DEVICE static RowSharing of(u32 quads) {
        // Any value from the exact one to 16 above it gives the right quotients for 256 threads.
        const auto reciprocal = static_cast<u32>(multiply_add(
            approximate_reciprocal(static_cast<float>(quads)), float{1 << reciprocal_bits}, 2.0F));
        return {reciprocal, blockDim.x * reciprocal >> reciprocal_bits};
    }

    CUIMG_DEVICE int row_of_thread() const {
        return static_cast<int>(threadIdx.x * reciprocal >> reciprocal_bits);
    }
};

// The threads go along the rows of the source's images, whichever way the moves then turn those. So the
// rectangles here are in those images, and their columns are whole quads.
struct alignas(vector_bytes) BoxPlan {
    u32 stride;  // In bytes. It is 0 if there is no box.
    u32 origin;  // The SharedAddress at which pixel (0, 0) of the resampling's input would be.
    RowSharing sharing;
    Bounds all;
    Bounds in_rows;  // The part that can be read InARow.

    CUIMG_DEVICE bool is_all_in_rows() const {
        return in_rows.rows() + in_rows.columns() == all.rows() + all.columns();
    }
};

// The column or row of the resampling's input that stands in for one of the box.
struct FoldedIndex {
    int index;  // Always one that the source can compute.
    bool is_constant;
};

// For a box whose taps are all readable. Only widening it to whole quads can add other pixels.
template <class Source>
struct WithoutBorder {
    const Source& source;

    CUIMG_DEVICE FoldedIndex column(int x) const {
        return {clamp(x, source.limits.readable.left, source.limits.readable.right - 1), false};
    }
    CUIMG_DEVICE FoldedIndex row(int y) const {
        return {clamp(y, source.limits.readable.top, source.limits.readable.bottom - 1), false};
    }
    CUIMG_DEVICE auto read(const Scattered& at, u32 /*constants*/) const { return source.read(at); }
};

// The same for a warp's input, with its border.
template <class Source>
struct WithBorder {
    using Element = typename Source::Element;

    const Source& source;
    const Surround& image;

    CUIMG_DEVICE FoldedIndex column(int x) const {
        return {WithoutBorder<Source>{source}.column(folded_index(x, image.width, image.rule)).index,
                image.is_constant({x, 0})};
    }
    CUIMG_DEVICE FoldedIndex row(int y) const {
        return {WithoutBorder<Source>{source}.row(folded_index(y, image.height, image.rule)).index,
                image.is_constant({0, y})};
    }

    CUIMG_DEVICE PixelWords<Element> constant() const { return leading_pixel<Element>(image.constant); }

    // Bit i of `constants` says that pixel i is the border's constant.
    CUIMG_DEVICE Quad<Element> read(const Scattered& at, u32 constants) const {
        Quad<Element> quad{};
        if (constants != all_of_quad) quad = source.read(at).apart();
        if (constants != 0) {
            CUIMG_UNROLL
            for (int i = 0; i < quad_pixels; ++i) {
                if ((constants >> i & 1) != 0) quad.pixels[i] = constant();
            }
        }
        return quad;
    }
};

// A thread has the same quad of every `step`-th row.
template <class Source>
struct BoxThread {
    decltype(typename Source::Chain{}.straight()) from_images;
    int row;
    int x;
    int step;

    // The block shares so many columns from `left` on.
    CUIMG_DEVICE BoxThread(const Source& source, int left, int columns, RowSharing sharing)
        : from_images(source.moves.straight().inverse()),
          row(sharing.row_of_thread()),
          x(left + static_cast<int>(threadIdx.x) * quad_pixels - row * columns),
          step(static_cast<int>(sharing.rows_at_once)) {}
    CUIMG_DEVICE BoxThread(const Source& source, const BoxPlan& plan)
        : BoxThread(source, plan.all.left, plan.all.columns(), plan.sharing) {}

    CUIMG_DEVICE bool is_used() const { return row < step; }

    // The part's end, if the thread has nothing of it.
    CUIMG_DEVICE int first_row_of(const Bounds& part) const {
        const bool has_column = static_cast<u32>(x - part.left) < static_cast<u32>(part.columns());
        return is_used() && has_column ? part.top + row : part.bottom;
    }

    // In the resampling's input.
    CUIMG_DEVICE Scattered places_in(int y) const {
        Scattered at;
        CUIMG_UNROLL
        for (int i = 0; i < quad_pixels; ++i) at.places[i] = from_images(PixelPlace{x + i, y});
        return at;
    }
};

// Brings most of a box's source into the L2 cache.
template <class Source>
CUIMG_DEVICE void prefetch_box(const Source& source, const BoxPlan& plan) {
    if constexpr (Source::has_rows) {
        const BoxThread<Source> thread(source, plan);
        CUIMG_KEEP_ROLLED
        for (int y = thread.first_row_of(plan.in_rows); y < plan.in_rows.bottom; y += thread.step)
            source.read(InARow<RowAccess::prefetch>{thread.places_in(y)});
    }
}

template <class Source>
CUIMG_DEVICE void wait_for_source(const Source& source, const BoxPlan& plan) {
    if (should_prefetch(source.limits)) prefetch_box(source, plan);
    start_reading(source.limits);
}

template <class Source, BoxUse Use>
class Box {
    using Element = typename Source::Element;
    using Layout = BoxLayout<Element, Use, Source::Chain::any>;

public:
    static constexpr int slot = Layout::slot;

    // For the box that holds these pixels of the resampling's input. `is_steep` is for BoxUse::any_direction.
    CUIMG_DEVICE static BoxPlan plan(const Source& source, const Bounds& taps, bool is_steep = false) {
        constexpr u32 longest_side = longest_box_side;
        if (static_cast<u32>(taps.right) - taps.left > longest_side ||
            static_cast<u32>(taps.bottom) - taps.top > longest_side)
            return {};
        const auto to_images = source.moves.straight();
        const Bounds all = in_whole_quads(to_images(taps));
        const Bounds held = to_images.inverse()(all);
        const u32 room = source.limits.box_room;
        const u32 stride = Layout::stride_for(held.columns(), held.rows(), room, is_steep);
        const u32 quads = static_cast<u32>(all.columns()) / quad_pixels;
        if (stride * held.rows() > room || quads > blockDim.x) return {};
        const u32 start = shared_address(shared_byte(0)).bits;
        return {stride, start - held.top * stride - static_cast<u32>(held.left) * slot, RowSharing::of(quads),
                all, part_in_rows(source, all)};
    }

    CUIMG_DEVICE explicit Box(const BoxPlan& plan) : stride_(plan.stride), origin_(plan.origin) {}

    CUIMG_DEVICE bool exists() const { return stride_ != 0; }
    CUIMG_DEVICE int stride() const { return static_cast<int>(stride_); }

    // Addresses wrap around, so one for a place far from the box can have bytes added that lead into it.
    CUIMG_DEVICE SharedAddress address_of(PixelPlace place) const {
        return {origin_ + static_cast<u32>(place.x) * slot + static_cast<u32>(place.y) * stride_};
    }
    // The pixel so many columns to the right of the one at the address.
    CUIMG_DEVICE static PixelWords<Element> at(SharedAddress address, int columns = 0) {
        return load_unit<slot>(shared_byte(address) + columns * slot);
    }

    // The whole block must call it. `border` is like WithoutBorder.
    template <class Border>
    CUIMG_DEVICE void fill(const Source& source, const BoxPlan& plan, const Border& border) const {
        if constexpr (Source::has_rows) {
            constexpr RowAccess if_aligned =
                Source::has_aligned_copy ? RowAccess::aligned : RowAccess::any_alignment;
            const BoxThread<Source> thread(source, plan);
            if (Source::has_aligned_copy && source.limits.is_aligned) {
                fill_in_rows<if_aligned>(source, thread, plan.in_rows);
            } else {
                fill_in_rows<RowAccess::any_alignment>(source, thread, plan.in_rows);
            }
        }
        if (!plan.is_all_in_rows()) fill_the_rest(source, plan, border);
        __syncthreads();
    }

private:
    // Several quads are all read before any is stored. Those past the end repeat the thread's last one: if
    // their stores were conditional, the compiler would move their loads there too.
    template <RowAccess Access>
    CUIMG_DEVICE void fill_in_rows(const Source& source, const BoxThread<Source>& thread,
                                   const Bounds& part) const {
        const int end = part.bottom;
        constexpr int at_once = Source::template quads_at_once<Access>();
        CUIMG_KEEP_ROLLED
        for (int y = thread.first_row_of(part); y < end; y += at_once * thread.step) {
            int rows[at_once];
            decltype(source.read(InARow<Access>{})) quads[at_once];
            CUIMG_UNROLL
            for (int i = 0; i < at_once; ++i) {
                rows[i] = y + i * thread.step;
                if (i > 0 && rows[i] >= end) rows[i] = rows[greater(i - 1, 0)];
                quads[i] = source.read(InARow<Access>{thread.places_in(rows[i])});
            }
            const auto put_all = [&](bool as_a_whole) CUIMG_ALWAYS_INLINE {
                CUIMG_UNROLL
                for (int i = 0; i < at_once; ++i)
                    Layout::put(*this, thread.places_in(rows[i]), quads[i], as_a_whole);
            };
            Layout::takes_whole_quads(stride_) ? put_all(true) : put_all(false);
        }
    }

    // A thread's four columns of the source's images are folded once, for all its rows.
    template <class Border>
    CUIMG_DEVICE void fill_the_rest(const Source& source, const BoxPlan& plan, const Border& border) const {
        constexpr bool transposes = Source::Chain::transposes;
        // If only some columns are left, all the threads share those. The few that had them so far would each
        // wait for memory row after row.
        const int filled = plan.in_rows.rows() == plan.all.rows() ? plan.in_rows.columns() : 0;
        const int unfilled = plan.all.columns() - filled;
        BoxThread<Source> thread(source, plan.all.left, unfilled,
                                 RowSharing::of(static_cast<u32>(unfilled) / quad_pixels));
        if (!thread.is_used()) return;
        if (thread.x >= plan.in_rows.left) thread.x += filled;

        int columns[quad_pixels];
        u32 constants = 0;
        CUIMG_UNROLL
        for (int i = 0; i < quad_pixels; ++i) {
            const PixelPlace place = thread.places_in(0).places[i];
            const FoldedIndex column = transposes ? border.row(place.y) : border.column(place.x);
            columns[i] = column.index;
            constants |= column.is_constant ? 1U << i : 0;
        }
        CUIMG_KEEP_ROLLED
        for (int y = plan.all.top + thread.row; y < plan.all.bottom; y += thread.step) {
            if (plan.in_rows.has({thread.x, y})) continue;
            const Scattered own = thread.places_in(y);
            const FoldedIndex row = transposes ? border.column(own.places[0].x) : border.row(own.places[0].y);
            Scattered at;
            CUIMG_UNROLL
            for (int i = 0; i < quad_pixels; ++i)
                at.places[i] =
                    transposes ? PixelPlace{row.index, columns[i]} : PixelPlace{columns[i], row.index};
            Layout::put(*this, own, border.read(at, row.is_constant ? all_of_quad : constants),
                        Layout::takes_whole_quads(stride_));
        }
    }

    u32 stride_;
    u32 origin_;
};

}  // namespace cuimg::kernels
