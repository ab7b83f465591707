// What a filter sees past an image's edge.
#pragma once

#include "kernels/core/base.hpp"

namespace cuimg::kernels {

enum class BorderRule { reflect101, replicate, reflect, wrap, constant };

struct Borders {
    BorderRule rule;
    float values[4];  // Of a constant border, for each channel. A float holds any sample that a filter takes.

    // Indexing a kernel's parameter by a run-time value would copy them all to local memory.
    CUIMG_FN float value(int channel) const {
        const float first_two = channel == 0 ? values[0] : values[1];
        const float last_two = channel == 2 ? values[2] : values[3];
        return channel < 2 ? first_two : last_two;
    }
};

// The index of a pixel or sample of a constant border.
inline constexpr s64 outside = -1;

// The index in [0, length) that stands in for `index`, or `outside`.
CUIMG_FN s64 border_index(s64 index, s64 length, BorderRule rule) {
    // An image smaller than the filter is mirrored or repeated more than once.
    while (static_cast<u64>(index) >= static_cast<u64>(length)) {
        const s64 edge = index < 0 ? 0 : length - 1;
        const s64 inwards = index < 0 ? 1 : -1;
        if (rule == BorderRule::constant) return outside;
        if (rule == BorderRule::replicate || length == 1) return edge;
        index = rule == BorderRule::wrap ? index + inwards * length
                                         : 2 * edge - index - (rule == BorderRule::reflect ? inwards : 0);
    }
    return index;
}

// The most pixels on a side of a filter's window.
inline constexpr int max_window = 31;

// Where a sample of a row comes from.
struct BorderSample {
    s64 index;  // Or `outside`.
    int channel;
};

// `sample` counts from the row's start, and may be up to a window outside the row.
template <int Channels>
CUIMG_FN BorderSample border_sample(s64 sample, int width, BorderRule rule) {
    const auto positive = static_cast<u64>(sample + s64{max_window} * Channels);
    const auto channel = static_cast<int>(positive % Channels);
    const s64 x = border_index(static_cast<s64>(positive / Channels) - max_window, width, rule);
    return {x == outside ? outside : x * Channels + channel, channel};
}

CUIMG_FN BorderSample border_sample(s64 sample, int width, int channels, BorderRule rule) {
    if (channels == 1) return border_sample<1>(sample, width, rule);
    if (channels == 2) return border_sample<2>(sample, width, rule);
    return channels == 3 ? border_sample<3>(sample, width, rule) : border_sample<4>(sample, width, rule);
}

}  // namespace cuimg::kernels
