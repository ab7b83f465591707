// A packet is one lane's share of a run: consecutive samples, packed in registers.
#pragma once

#include "kernels/core/pixel.hpp"
#include "kernels/engines/shared/run.hpp"

namespace cuimg::kernels {

// As aligned as its size allows, so that copying one takes the widest instructions.
template <int Count>
struct alignas(Count % 4 == 0 ? 16 : (Count % 2 == 0 ? 8 : 4)) Words {
    static constexpr int count = Count;
    u32 words[Count];

    CUIMG_DEVICE u32& operator[](int index) { return words[index]; }
    CUIMG_DEVICE u32 operator[](int index) const { return words[index]; }
};

using Vector = Words<vector_bytes / word_bytes>;

template <class Sample, int Samples>
using Packet = Words<Samples * size_of<Stored<Sample>> / word_bytes>;

template <class Sample>
inline constexpr int samples_per_word = word_bytes / size_of<Stored<Sample>>;

template <class T>
CUIMG_DEVICE T load(const u8* address) {
    return *reinterpret_cast<const T*>(address);
}

template <class T>
CUIMG_DEVICE void store(u8* address, const T& value) {
    *reinterpret_cast<T*>(address) = value;
}

// One byte of the word plus 2^23: it goes straight into that number's significand. With the constant as the
// second operand, the compiler would often load the selector into a register for each byte.
CUIMG_DEVICE float raised_byte(u32 word, int byte) {
    return bit_cast<float>(__byte_perm(bit_cast<u32>(0x1p23F), word, 0x3004 + byte));
}

// `index` must be known at compile time, here and below: registers cannot be indexed.
template <class Sample, int Count>
CUIMG_DEVICE Sample unpack(const Words<Count>& packet, int index) {
    const u32 word = packet[index / samples_per_word<Sample>];
    const int part = index % samples_per_word<Sample>;
    if constexpr (is_same<Sample, As<float, u8>>) {
        return raised_byte(word, part) - 0x1p23F;  // The conversion unit is four times as slow.
    } else if constexpr (is_same<Sample, As<float, u16>> || is_same<Sample, As<float, s16>>) {
        constexpr u32 bias = -lowest<Stored<Sample>>;
        return bit_cast<float>(
                   __byte_perm(word ^ bias * 0x10001U, bit_cast<u32>(0x1p23F), 0x7410 + 0x22 * part)) -
               (0x1p23F + bias);
    } else if constexpr (is_same<Sample, As<int, u8>>) {
#if __CUDA_ARCH__ >= 610
        // Integer functors are bound by the unit that permutes, and a dot product runs on another. On an
        // H100, to_hsv fused with in_range is 10% faster for it.
        // It is in PTX because NVRTC has __dp4a only from 12.3 on.
        if (part < 3) {
            int byte;
            asm("dp4a.u32.u32 %0, %1, %2, 0;" : "=r"(byte) : "r"(word), "r"(1U << 8 * part));
            return byte;
        }
#endif
        return static_cast<int>(__byte_perm(word, 0, 0x4440 + part));
    } else if constexpr (is_same<Stored<Sample>, u8>) {
        // One instruction, where a shift and a mask are two. The compiler has to be told the result's range.
        const u32 byte = __byte_perm(word, 0, 0x4440 + part);
        __builtin_assume(byte <= 0xFF);
        return Conversion<Sample>::load(static_cast<u8>(byte));
    } else {
        return Conversion<Sample>::load(from_bits<Stored<Sample>>(word >> (part * 16)));
    }
}

template <class Sample>
CUIMG_DEVICE u32 pack_word(const Sample* samples) {
    const auto bits = [&](int part) { return to_bits(Conversion<Sample>::store(samples[part])); };
    if constexpr (samples_per_word<Sample> == 4) {
        return __byte_perm(__byte_perm(bits(0), bits(1), 0x40), __byte_perm(bits(2), bits(3), 0x40), 0x5410);
    } else if constexpr (samples_per_word<Sample> == 2) {
        return __byte_perm(bits(0), bits(1), 0x5410);
    } else {
        return bits(0);
    }
}

#if __CUDA_ARCH__ >= 750
// One instruction saturates and packs two bytes, and on recent GPUs rounds them too.
CUIMG_DEVICE u32 pack_word(const As<int, u8>* samples) {
    u32 word = 0;
    CUIMG_UNROLL
    for (int part = 2; part >= 0; part -= 2) {
        asm("cvt.pack.sat.u8.s32.b32 %0, %1, %2, %0;"
            : "+r"(word)
            : "r"(samples[part + 1].value), "r"(samples[part].value));
    }
    return word;
}

CUIMG_DEVICE u32 pack_word(const As<float, u8>* samples) {
    const As<int, u8> rounded[]{__float2int_rn(samples[0]), __float2int_rn(samples[1]),
                                __float2int_rn(samples[2]), __float2int_rn(samples[3])};
    return pack_word(rounded);
}
#endif

template <class Sample, int Samples>
CUIMG_DEVICE Packet<Sample, Samples> pack(const Sample (&samples)[Samples]) {
    Packet<Sample, Samples> packet;
    CUIMG_UNROLL
    for (int word = 0; word < packet.count; ++word) {
        packet[word] = pack_word(samples + word * samples_per_word<Sample>);
    }
    return packet;
}

// Of a 4x4 matrix of bytes, whose rows are the words.
CUIMG_DEVICE Vector transposed_bytes(const Vector& rows) {
    const u32 left[]{__byte_perm(rows[0], rows[1], 0x5140), __byte_perm(rows[2], rows[3], 0x5140)};
    const u32 right[]{__byte_perm(rows[0], rows[1], 0x7362), __byte_perm(rows[2], rows[3], 0x7362)};
    return {__byte_perm(left[0], left[1], 0x5410), __byte_perm(left[0], left[1], 0x7632),
            __byte_perm(right[0], right[1], 0x5410), __byte_perm(right[0], right[1], 0x7632)};
}

// Sample i comes from `chosen` if bit i is set, and otherwise from `other`.
template <class Sample, int Count>
CUIMG_DEVICE Words<Count> select(u64 bits, const Words<Count>& chosen, const Words<Count>& other) {
    Words<Count> result;
    CUIMG_UNROLL
    for (int word = 0; word < Count; ++word) {
        const u32 mine = bits >> (word * samples_per_word<Sample>)&((1U << samples_per_word<Sample>)-1);
        // The first product moves each bit to the start of its sample, and the second fills the sample.
        u32 mask = 0 - mine;
        if constexpr (sizeof(Sample) == 1) mask = (mine * 0x00204081U & 0x01010101U) * 0xFFU;
        if constexpr (sizeof(Sample) == 2) mask = (mine * 0x00008001U & 0x00010001U) * 0xFFFFU;
        result[word] = (chosen[word] & mask) | (other[word] & ~mask);
    }
    return result;
}

// Gives `result` every fourth sample of `source`. Both start with a pixel.
template <class Sample, int Count>
CUIMG_DEVICE void copy_alpha(const Words<Count>& source, Words<Count>& result) {
    result = select<Sample>(0x8888888888888888ULL, source, result);
}

// The words that start `skew` bytes after an aligned address. It may read up to a word past them.
template <class Result>
CUIMG_DEVICE Result load_skewed(const u8* aligned, int skew) {
    aligned += skew & -word_bytes;
    Result result;
    u32 low = load<u32>(aligned);
    CUIMG_UNROLL
    for (int i = 0; i < Result::count; ++i) {
        const u32 high = load<u32>(aligned + (i + 1) * word_bytes);
        result[i] = __funnelshift_r(low, high, 8 * skew);
        low = high;
    }
    return result;
}

// The first `bytes` bytes from an address, and zeros.
template <int Count>
CUIMG_DEVICE Words<Count> load_some_bytes(const u8* address, s64 bytes) {
    u8 all[Count * word_bytes];
    CUIMG_UNROLL
    for (int i = 0; i < Count * word_bytes; ++i) all[i] = i < bytes ? address[i] : 0;
    return pack(all);
}

// The words from any address on, loaded as the aligned words that hold them.
template <class Result>
CUIMG_DEVICE Result load_unaligned(const u8* address) {
    const int skew = misalignment(address) % word_bytes;
    const auto* aligned = reinterpret_cast<const u32*>(address - skew);
    Result result;
    u32 next = aligned[0];
    CUIMG_UNROLL
    for (int i = 0; i < Result::count; ++i) {
        const u32 word = next;
        if (i + 1 < Result::count || skew != 0) next = aligned[i + 1];
        result[i] = __funnelshift_r(word, next, 8 * skew);
    }
    return result;
}

// Stores the aligned words among these bytes whole, and only the ends in smaller parts. A store of part of a
// word costs the L2 cache as much as one of a whole word.
template <int Count>
CUIMG_DEVICE void store_unaligned(u8* address, const Words<Count>& words) {
    const int head = -misalignment(address) & (word_bytes - 1);
    if ((head & 1) != 0) store(address, static_cast<u8>(words[0]));
    if ((head & 2) != 0) store(address + (head & 1), static_cast<u16>(words[0] >> 8 * (head & 1)));
    address += head;
    CUIMG_UNROLL
    for (int i = 0; i + 1 < Count; ++i, address += word_bytes)
        store(address, __funnelshift_r(words[i], words[i + 1], 8 * head));
    const int tail = word_bytes - head;
    const u32 last = words[Count - 1] >> 8 * head;
    if (tail == word_bytes) store(address, last);
    if ((tail & 2) != 0) store(address, static_cast<u16>(last));
    if ((tail & 1) != 0) store(address + (tail & 2), static_cast<u8>(last >> 8 * (tail & 2)));
}

}  // namespace cuimg::kernels
