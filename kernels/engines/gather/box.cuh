// The box: a rectangle of the resampling's input, which a block computes once into shared memory. It may
// reach past that image's edges, and then holds the border too.
#pragma once

#include "kernels/engines/gather/source.cuh"

namespace cuimg::kernels {

// The threads go along the rows of the source's images, whichever way the moves then turn those. So the
// rectangles here are in those images, and their columns are whole quads.
struct BoxPlan {
    static constexpr int reciprocal_bits = 20;

    u32 stride;      // In bytes. It is 0 if there is no box.
    u32 origin;      // The offset in shared memory at which pixel (0, 0) of the resampling's input would be.
    u32 reciprocal;  // Of the quads in a row, in fixed point.
    u32 rows_at_once;
    Bounds all;
    Bounds in_rows;  // The part that can be read InARow.
};

// With `Crosswise`, neighbouring lanes may read from different rows of the box.
template <class Source, bool Crosswise>
class Box {
    using Element = typename Source::Element;

public:
    static constexpr int slot = slot_bytes(size_of<Element>);

    // For the box that holds these pixels of the resampling's input.
    CUIMG_DEVICE static BoxPlan plan(const Source& source, const Bounds& taps) {
        constexpr u32 longest_side = longest_box_side;
        if (source.limits.box_room == 0 || static_cast<u32>(taps.right) - taps.left > longest_side ||
            static_cast<u32>(taps.bottom) - taps.top > longest_side)
            return {};
        const auto to_images = source.moves.straight();
        Bounds all = to_images(taps);
        all.left &= -quad_pixels;
        all.right = (all.right + quad_pixels - 1) & -quad_pixels;
        const Bounds held = to_images.inverse()(all);
        const u32 stride = slot_stride(held.columns(), slot, stride_unit);
        const u32 quads = static_cast<u32>(all.columns()) / quad_pixels;
        if (stride * held.rows() > static_cast<u32>(source.limits.box_room) || quads > blockDim.x) return {};

        const u32 reciprocal =
            static_cast<u32>((1 << BoxPlan::reciprocal_bits) / static_cast<float>(quads)) + 1;
        return {stride,     0 - held.top * stride - static_cast<u32>(held.left) * slot,
                reciprocal, blockDim.x * reciprocal >> BoxPlan::reciprocal_bits,
                all,        part_in_rows(source, all)};
    }

    CUIMG_DEVICE explicit Box(const BoxPlan& plan) : stride_(plan.stride), origin_(plan.origin) {}

    CUIMG_DEVICE bool exists() const { return stride_ != 0; }
    CUIMG_DEVICE u32 stride() const { return stride_; }

    // Offsets wrap around, so one for a place far from the box can have a step added that leads into it.
    CUIMG_DEVICE u32 offset_of(PixelPlace place) const { return origin_ + step_by(place.x, place.y); }
    CUIMG_DEVICE u32 step_by(u32 columns, u32 rows) const { return rows * stride_ + columns * slot; }
    CUIMG_DEVICE static PixelWords<Element> at(u32 offset) {
        return load_unit<slot>(shared_byte(static_cast<int>(offset)));
    }

    // The whole block must call it. `read_anywhere` takes Scattered places that may be outside the limits.
    template <class ReadAnywhere>
    CUIMG_DEVICE void fill(const Source& source, const BoxPlan& plan,
                           const ReadAnywhere& read_anywhere) const {
        const u32 row = threadIdx.x * plan.reciprocal >> BoxPlan::reciprocal_bits;
        const int x = plan.all.left + static_cast<int>(threadIdx.x * quad_pixels - row * plan.all.columns());
        const auto step = static_cast<int>(plan.rows_at_once);
        const auto from_images = source.moves.straight().inverse();
        const auto places_in = [&](int y) {
            Scattered at;
            CUIMG_UNROLL
            for (int i = 0; i < quad_pixels; ++i) at.places[i] = from_images(PixelPlace{x + i, y});
            return at;
        };
        const Bounds& in_rows = plan.in_rows;
        const bool has_column = x >= in_rows.left && x < in_rows.right;
        if (row < plan.rows_at_once) {
            if constexpr (Source::has_rows) {
                if (has_column)
                    fill_in_rows(source, places_in, in_rows.top + static_cast<int>(row), in_rows.bottom,
                                 step);
            }
            if (!has_column || in_rows.rows() != plan.all.rows()) {
                CUIMG_KEEP_ROLLED
                for (int y = plan.all.top + static_cast<int>(row); y < plan.all.bottom; y += step) {
                    if (!in_rows.has({x, y})) put(places_in(y), read_anywhere(places_in(y)));
                }
            }
        }
        __syncthreads();
    }

    // The same for taps that are all readable. Only widening the box to whole quads can add others.
    CUIMG_DEVICE void fill_within_limits(const Source& source, const BoxPlan& plan) const {
        fill(source, plan, [&](Scattered at) CUIMG_ALWAYS_INLINE {
            CUIMG_UNROLL
            for (PixelPlace& place : at.places) place = source.limits.readable.nearest(place);
            return source.read(at);
        });
    }

private:
    // A quad of word-sized slots in one vector would make the stride a multiple of four banks.
    static constexpr bool stores_whole_quads = !Source::Chain::any && (slot < word_bytes || !Crosswise);
    static constexpr int stride_unit =
        stores_whole_quads ? alignof(Words<slot>) : alignof(PixelWords<Element>);

    CUIMG_DEVICE static Bounds part_in_rows(const Source& source, const Bounds& all) {
        if (!Source::has_rows) return {};
        const SourceLimits& limits = source.limits;
        const Bounds inside = source.moves.without_borders(limits.readable);
        const Bounds part = all.within(
            {(inside.left + limits.margin_columns + quad_pixels - 1) & -quad_pixels,
             inside.top + limits.margin_rows, (inside.right - limits.margin_columns) & -quad_pixels,
             inside.bottom - limits.margin_rows});
        return part.is_empty() ? Bounds{} : part;
    }

    // Several quads are all read before any is stored. Those past the end repeat the last row.
    template <class PlacesIn>
    CUIMG_DEVICE void fill_in_rows(const Source& source, const PlacesIn& places_in, int y, int end,
                                   int step) const {
        constexpr int at_once = Source::quads_at_once;
        CUIMG_KEEP_ROLLED
        for (; y < end; y += at_once * step) {
            decltype(source.read(InARow{})) quads[at_once];
            CUIMG_UNROLL
            for (int i = 0; i < at_once; ++i)
                quads[i] = source.read(InARow{places_in(i == 0 ? y : lesser(y + i * step, end - 1))});
            CUIMG_UNROLL
            for (int i = 0; i < at_once; ++i) {
                if (i == 0 || y + i * step < end) put(places_in(y + i * step), quads[i]);
            }
        }
    }

    template <class AnyQuad>
    CUIMG_DEVICE void put(const Scattered& at, const AnyQuad& quad) const {
        const auto target = [&](int i) { return shared_byte(static_cast<int>(offset_of(at.places[i]))); };
        if constexpr (stores_whole_quads && slot == size_of<Element>) {
            store(target(0), quad.packet());
        } else if constexpr (stores_whole_quads) {
            store(target(0), bit_cast<Words<slot>>(quad.apart()));
        } else {
            const Quad<Element> pixels = quad.apart();
            CUIMG_UNROLL
            for (int i = 0; i < quad_pixels; ++i) store_unit<slot>(target(i), pixels.pixels[i]);
        }
    }

    u32 stride_;
    u32 origin_;
};

}  // namespace cuimg::kernels
