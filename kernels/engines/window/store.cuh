// The window engines' stores, with the mask and the alpha option. They take any row inside the image, and
// drop what is past its right edge.
#pragma once

#include "kernels/engines/shared/staging.cuh"
#include "kernels/engines/window/images.hpp"

namespace cuimg::kernels {

template <class T>
CUIMG_DEVICE void store_selected(const WindowTarget& target, u32 y, s64 sample, T value) {
    if (sample >= target.row_samples() || !RunSelection(target.selection, y, sample).has(0)) return;
    const bool copies = target.selection.alpha == AlphaRule::copy && sample % 4 == 3;
    store(target.rows.row(y) + sample * size_of<T>,
          copies ? load<T>(target.under.row(y) + sample * size_of<T>) : value);
}

// Element `index` of an array in registers. Indexing it would put it in local memory.
template <class T, int Count>
CUIMG_DEVICE T picked(const T (&values)[Count], int index) {
    T value = values[0];
    CUIMG_UNROLL
    for (int i = 1; i < Count; ++i) value = i == index ? values[i] : value;
    return value;
}

// One sample of each row from `top` down, rounded and saturated to the target's type.
template <int Count>
CUIMG_DEVICE void store_column(const WindowTarget& target, int top, s64 sample,
                               const float (&values)[Count]) {
    const int rows = lesser(target.height - top, Count);
    with_sample(target.kind, [&](auto kind) {
        using T = decltype(kind);
        if (target.takes_everything() && sample < target.row_samples()) {
            u8* to = target.rows.row(static_cast<u32>(top)) + sample * size_of<T>;
            CUIMG_UNROLL
            for (int i = 0; i < Count; ++i, to += target.rows.pitch) {
                if (i < rows) store(to, narrow<T>(values[i]));
            }
            return;
        }
        CUIMG_KEEP_ROLLED
        for (int i = 0; i < rows; ++i) store_selected(target, top + i, sample, narrow<T>(picked(values, i)));
    });
}

// For bytes: a packet of every `Step`th row from `top` down. `byte` is a multiple of the packet's size.
template <int Step, int PacketWords, int Count>
CUIMG_DEVICE void store_packets(const WindowTarget& target, s64 top, s64 byte,
                                const Words<PacketWords> (&packets)[Count]) {
    constexpr int bytes = size_of<Words<PacketWords>>;
    const auto rows = static_cast<int>(lesser<s64>(target.height - top, Count * Step));
    const bool is_whole = target.takes_everything() && byte + bytes <= target.row_samples();
    u8* to = target.rows.row(static_cast<u32>(top)) + byte;
    if (is_whole && target.rows.aligned_to(bytes)) {
        CUIMG_UNROLL
        for (int i = 0; i < Count; ++i, to += Step * target.rows.pitch) {
            if (i * Step < rows) store(to, packets[i]);
        }
    } else if (is_whole) {
        CUIMG_UNROLL
        for (int i = 0; i < Count; ++i, to += Step * target.rows.pitch) {
            if (i * Step < rows) store_unaligned(to, packets[i]);
        }
    } else if (byte < target.row_samples()) {
        u32 words[Count * PacketWords];
        CUIMG_UNROLL
        for (int i = 0; i < Count * PacketWords; ++i) words[i] = packets[i / PacketWords][i % PacketWords];
        CUIMG_KEEP_ROLLED
        for (int i = 0; i < Count * bytes && i / bytes * Step < rows; ++i) {
            store_selected(target, static_cast<u32>(top) + i / bytes * Step, byte + i % bytes,
                           static_cast<u8>(picked(words, i / word_bytes) >> 8 * (i % word_bytes)));
        }
    }
}

}  // namespace cuimg::kernels
