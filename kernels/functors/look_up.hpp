#pragma once

#include "kernels/core/pixel.hpp"
#include "kernels/core/registry.hpp"

namespace cuimg::kernels {

struct ByteTable {
    static constexpr int entries = 256;
    u32 words[entries / 4];

    // Constant memory serves one address at a time, so lanes that look up different entries would be
    // serialised. Each lane therefore holds 8 entries in registers, and a look-up is a shuffle. All lanes
    // must take part.
    CUIMG_FN u8 operator[](u32 x) const {
#ifdef __CUDA_ARCH__
        const u32 mine = threadIdx.x % 32 * 2;
        return static_cast<u8>(__byte_perm(__shfl_sync(~0U, words[mine], x / 8),
                                           __shfl_sync(~0U, words[mine + 1], x / 8), x % 8));
#else
        return reinterpret_cast<const u8*>(words)[x];
#endif
    }
};

// The same bytes, once a block has copied them to shared memory. There a look-up is one load.
struct SharedByteTable {
    u8 bytes[ByteTable::entries];

    CUIMG_FN u8 operator[](u32 x) const { return bytes[x]; }
};

template <class Table>
struct LookUpIn {
    using InSharedMemory = LookUpIn<SharedByteTable>;
    static constexpr int instructions = 6;
    Table table;

    CUIMG_FN u8 operator()(u8 x) const { return table[x]; }
};
using LookUp = LookUpIn<ByteTable>;
using LookUpFunctors = TypeList<LookUp>;

// With one input channel, it indexes every table.
template <int InChannels, int Channels, class Table = ByteTable>
struct LookUpByChannel {
    using InSharedMemory = LookUpByChannel<InChannels, Channels, SharedByteTable>;
    static constexpr int instructions = 6 * Channels;
    Table tables[Channels];

    CUIMG_FN Pixel<u8, Channels> operator()(Pixel<u8, InChannels> pixel) const {
        Pixel<u8, Channels> result;
        for (int c = 0; c < Channels; ++c) result[c] = tables[c][pixel[c % InChannels]];
        return result;
    }
};
using ChannelTableFunctors = TypeList<LookUpByChannel<2, 2>, LookUpByChannel<3, 3>, LookUpByChannel<4, 4>,
                                      LookUpByChannel<1, 2>, LookUpByChannel<1, 3>, LookUpByChannel<1, 4>>;

// A palette so short that each lane can hold one whole colour, with a channel in each byte. Then a pixel
// takes one shuffle, where a ByteTable takes two for each channel.
struct ColorTable {
    static constexpr int entries = 32;
    static constexpr int most_colors = entries - 1;  // The last entry is for all the values that have none.
    u32 colors[entries];

    CUIMG_FN u32 operator[](u32 x) const {
#ifdef __CUDA_ARCH__
        return __shfl_sync(~0U, colors[threadIdx.x % entries], x);
#else
        return colors[x];
#endif
    }
};

struct SharedColorTable {
    u32 colors[ColorTable::entries];

    CUIMG_FN u32 operator[](u32 x) const { return colors[x]; }
};

template <int Channels, class Table = ColorTable>
struct LookUpColor {
    using InSharedMemory = LookUpColor<Channels, SharedColorTable>;
    static constexpr int instructions = 3 + Channels;
    Table table;

    CUIMG_FN Pixel<u8, Channels> operator()(Pixel<u8, 1> pixel) const {
        const u32 color = table[lesser<u32>(pixel[0], ColorTable::most_colors)];
        Pixel<u8, Channels> result;
        for (int c = 0; c < Channels; ++c) result[c] = static_cast<u8>(color >> 8 * c);
        return result;
    }
};
using ShortPaletteFunctors = TypeList<LookUpColor<2>, LookUpColor<3>, LookUpColor<4>>;

template <class Entry>
struct LookUpInMemory {
    const Entry* entries;
    u32 last;

    CUIMG_FN Entry operator()(u16 x) const { return entries[lesser<u32>(x, last)]; }
};
using TableImageFunctors = ForEach<LookUpInMemory, TypeList<u8, u16, f32>>;

CUIMG_COMPILE_AHEAD(PointwiseEngine, LookUpFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, ChannelTableFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, ShortPaletteFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, TableImageFunctors);

}  // namespace cuimg::kernels
