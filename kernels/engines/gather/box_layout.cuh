// How a box's pixels lie in shared memory, so that a warp's loads seldom meet in a bank.
#pragma once

#include "kernels/engines/gather/quad.cuh"

namespace cuimg::kernels {

// Where neighbouring lanes read.
enum class BoxUse {
    along_rows,
    down_columns,
    any_direction,  // Each box is told whether that is closer to its columns, or *steep*.
};

// With `IsMoved`, the pixels of a quad may lie in any order, at any column, and down a column.
template <class Element, BoxUse Use, bool IsMoved>
struct BoxLayout {
    static constexpr int slot = slot_bytes(size_of<Element>);

    CUIMG_DEVICE static u32 stride_for(u32 columns, u32 rows, u32 room, bool is_steep) {
        if constexpr (Use == BoxUse::any_direction && slot >= word_bytes && !IsMoved) {
            const u32 wide = round_up<u32>(columns * slot, all_banks_bytes);
            if (!is_steep && wide * rows <= room) return wide;
        }
        return slot_stride(columns, slot,
                           always_stores_quads ? alignof(Words<slot>) : alignof(PixelWords<Element>));
    }

    CUIMG_DEVICE static bool takes_whole_quads(u32 stride) {
        return always_stores_quads ||
               (Use == BoxUse::any_direction && !IsMoved && stride % vector_bytes == 0);
    }

    // `as_a_whole` needs takes_whole_quads().
    template <class Box, class AnyQuad>
    CUIMG_DEVICE static void put(const Box& box, const Scattered& at, const AnyQuad& quad, bool as_a_whole) {
        u8* const first = shared_byte(box.address_of(at.places[0]));
        if (as_a_whole) {
            if constexpr (slot == size_of<Element>) {
                store(first, quad.packet());
            } else {
                store(first, bit_cast<Words<slot>>(quad.apart()));
            }
        } else {
            const Quad<Element> pixels = quad.apart();
            CUIMG_UNROLL
            for (int i = 0; i < quad_pixels; ++i)
                store_unit<slot>(IsMoved ? shared_byte(box.address_of(at.places[i])) : first + i * slot,
                                 pixels.pixels[i]);
        }
    }

private:
    // A quad of word-sized slots in one vector makes the stride a multiple of four banks.
    static constexpr bool always_stores_quads = !IsMoved && (slot < word_bytes || Use == BoxUse::along_rows);
};

}  // namespace cuimg::kernels
