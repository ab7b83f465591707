// What a filter sees past an image's edge.
#pragma once

#include "kernels/core/base.hpp"

namespace cuimg::kernels {

// The same rules as cuimg::Border, which kernels cannot include.
enum class BorderRule { reflect101, replicate, reflect, wrap, constant };

struct Borders {
    BorderRule rule;
    // A constant border's value for each channel. A float holds any sample that a filter takes, and a
    // formula reads all samples as floats.
    float values[4];

    // Indexing a kernel's parameter by a run-time value would copy it to local memory.
    CUIMG_FN float value(int channel) const {
        const float first_two = channel == 0 ? values[0] : values[1];
        const float last_two = channel == 2 ? values[2] : values[3];
        return channel < 2 ? first_two : last_two;
    }
};

// Stands in for an index where the border is constant, and so no pixel of the image is meant.
inline constexpr int outside = -1;

// The index in [0, length) whose pixel the rule puts at `index`, or `outside`. With reflect101, -2 gives 2.
template <class Index>
CUIMG_FN Index border_index(Index index, int length, BorderRule rule) {
    // An image smaller than the filter is mirrored or repeated more than once.
    while (index < 0 || index >= length) {
        const Index edge = index < 0 ? 0 : length - 1;
        const Index inwards = index < 0 ? 1 : -1;
        if (rule == BorderRule::constant) return outside;
        if (rule == BorderRule::replicate || length == 1) return edge;
        index = rule == BorderRule::wrap ? index + inwards * length
                                         : 2 * edge - index - (rule == BorderRule::reflect ? inwards : 0);
    }
    return index;
}

// The same in bounded time, however far away the index is.
CUIMG_FN int far_border_index(s64 index, int length, BorderRule rule) {
    const s64 period = rule == BorderRule::reflect101 ? 2 * (s64{length} - 1) : 2 * s64{length};
    const bool repeats = rule != BorderRule::replicate && rule != BorderRule::constant && length > 1;
    if (repeats && absolute(index) > period) index %= period;
    return static_cast<int>(border_index(index, length, rule));
}

// As far_border_index() without a loop, and with the nearest pixel where the border is constant.
CUIMG_FN int folded_index(int index, int length, BorderRule rule) {
    const bool repeats = rule != BorderRule::constant && rule != BorderRule::replicate;
    if (repeats && static_cast<u32>(index) >= static_cast<u32>(length)) {
        // In arithmetic, as the compiler would make a copy of what follows for each branch.
        const auto skips_edge = static_cast<u32>(rule == BorderRule::reflect101);
        const auto mirrors = static_cast<u32>(rule != BorderRule::wrap);
        const u32 period = greater((length - skips_edge) << mirrors, 1U);
        const auto sign = static_cast<u32>(index >> 31);
        const u32 phase = ((index ^ sign) % period ^ sign) + (period & sign);
        index = static_cast<int>(lesser(phase, (period - 1 + skips_edge - phase) | (mirrors - 1)));
    }
    return clamp(index, 0, length - 1);
}

// The most pixels on a side of a filter's window.
inline constexpr int max_window = 31;

// A sample's place in a row: its pixel, which may be outside the row, and its channel.
struct SamplePlace {
    s64 x;
    int channel;
};

// `sample` counts from the row's start. With three channels, -1 is channel 2 of pixel -1.
template <int Channels>
CUIMG_FN SamplePlace place_of_sample(s64 sample) {
    constexpr s64 shift = 1 << 16;  // More pixels than any halo has. An unsigned division rounds down.
    const auto positive = static_cast<u64>(sample + shift * Channels);
    return {static_cast<s64>(positive / Channels) - shift, static_cast<int>(positive % Channels)};
}

// Dividing by a run-time value takes dozens of instructions, so each channel count has its own branch.
CUIMG_FN SamplePlace place_of_sample(s64 sample, int channels) {
    if (channels == 1) return place_of_sample<1>(sample);
    if (channels == 2) return place_of_sample<2>(sample);
    return channels == 3 ? place_of_sample<3>(sample) : place_of_sample<4>(sample);
}

// Where a filter gets a sample from.
struct BorderSample {
    s64 index;  // Of a sample in the row, or `outside`.
    int channel;
};

// `sample` counts from the row's start, and may be outside the row.
CUIMG_FN BorderSample border_sample(s64 sample, int width, int channels, BorderRule rule) {
    const SamplePlace place = place_of_sample(sample, channels);
    const s64 x = border_index(place.x, width, rule);
    return {x == outside ? outside : x * channels + place.channel, place.channel};
}

}  // namespace cuimg::kernels
