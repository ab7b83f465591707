// What both of the band engine's kernels put into their products, and make of the sums.
#pragma once

#include "kernels/engines/band/layout.hpp"
#include "kernels/engines/shared/pixel_column.cuh"

namespace cuimg::kernels {

// The entries of the bands. `distance` is from an output's place in the tile to an input's. The weight is 0
// outside the window, and for another channel.
template <class Blur>
CUIMG_DEVICE u32 weight_across(const Blur& blur, const WindowImages& images, int distance) {
    const SamplePlace tap = place_of_sample(distance - images.source.lead_bytes(), images.source.channels);
    if (tap.channel != 0 || static_cast<u32>(tap.x) >= static_cast<u32>(images.columns)) return 0;
    return blur.weight_across(static_cast<int>(tap.x));
}

template <class Blur>
CUIMG_DEVICE u32 weight_down(const Blur& blur, const WindowImages& images, int distance) {
    return static_cast<u32>(distance) < static_cast<u32>(images.rows) ? blur.weight_down(distance) : 0;
}

// The sums of two sets of products, of which the second's count 256 times as much.
//
// The members have no initialisers: in an array of arrays, nvcc 13.0 would run those only for the first row.
struct SplitSums {
    u32 low[4];
    u32 high[4];

    CUIMG_DEVICE u32 total(int i) const { return low[i] + (high[i] << 8); }
};

// Four middle samples of a column, split into their low bytes and their high bytes.
struct MiddleWord {
    u32 low;
    u32 high;
};

// From elements `first` and `first + 1` of both sums of the first pass.
template <class Blur>
CUIMG_DEVICE MiddleWord middle_word(const Blur& blur, const SplitSums& a, const SplitSums& b, int first) {
    const auto pair = [&](const SplitSums& sums) {
        if constexpr (Blur::weight_bytes == 2) {
            return __byte_perm(blur.middle_on_top(sums.total(first)),
                               blur.middle_on_top(sums.total(first + 1)), 0x7632);
        } else {
            return sums.low[first] + (sums.low[first + 1] << 16);
        }
    };
    return {__byte_perm(pair(a), pair(b), 0x6420), __byte_perm(pair(a), pair(b), 0x7531)};
}

// Four blurred bytes, from elements `first` and `first + 1` of both sums of the second pass.
template <class Blur>
CUIMG_DEVICE u32 result_word(const Blur& blur, const SplitSums (&sums)[2], int first) {
    u32 results[word_bytes];
    CUIMG_UNROLL
    for (int i = 0; i < word_bytes; ++i) {
        const u32 total = sums[i / 2].total(first + i % 2);
        if constexpr (Blur::weight_bytes == 2) {
            results[i] = blur.result_on_top(total);
        } else {
            results[i] = blur.of_sum(total);
        }
    }
    constexpr int byte = Blur::weight_bytes == 2 ? 3 : 0;
    return pixel_word<byte>(results);
}

// The source's bytes under the packets that store_packets() would write.
template <int Step, int PacketWords, int Count>
CUIMG_DEVICE void load_source_packets(const WindowTarget& target, s64 top, s64 byte,
                                      Words<PacketWords> (&packets)[Count]) {
    constexpr int packet_bytes = size_of<Words<PacketWords>>;
    const s64 bytes = target.row_samples() - byte;
    const bool is_whole = bytes >= packet_bytes && target.under.aligned_to(packet_bytes);
    CUIMG_UNROLL
    for (int i = 0; i < Count; ++i) {
        const u8* const from =
            target.under.row(static_cast<u32>(lesser<s64>(top + Step * i, target.height - 1))) + byte;
        packets[i] = is_whole ? load<Words<PacketWords>>(from) : load_some_bytes<PacketWords>(from, bytes);
    }
}

// Replaces blurred bytes with the result of comparing them with the source's.
template <int PacketWords, int Count>
CUIMG_DEVICE void apply_threshold(const LocalThreshold& threshold, const Words<PacketWords> (&source)[Count],
                                  Words<PacketWords> (&blurred)[Count]) {
    CUIMG_UNROLL
    for (int i = 0; i < Count * PacketWords; ++i) {
        u32& word = blurred[i / PacketWords][i % PacketWords];
        word = threshold.of_words(word, source[i / PacketWords][i % PacketWords]);
    }
}

}  // namespace cuimg::kernels
