#pragma once

#include "kernels/core/byte_words.hpp"
#include "kernels/core/records.hpp"

namespace cuimg::kernels {

// The end of an adaptive threshold.
struct LocalThreshold {
    int offset;  // From -255 to 256.
    u8 above;
    u8 otherwise;

    CUIMG_FN u8 operator()(u8 mean, u8 pixel) const { return pixel + offset > mean ? above : otherwise; }

    // The same for four samples.
    CUIMG_FN u32 of_words(u32 means, u32 pixels) const {
        const u32 are_above = offset > 0
                                  ? ~bytes_above(means, saturated_sums(pixels, in_each_byte(offset - 1)))
                                  : bytes_above(pixels, saturated_sums(means, in_each_byte(-offset)));
        return (in_each_byte(above) & are_above) | (in_each_byte(otherwise) & ~are_above);
    }
};

// The records are the offset and the value.
struct LocalThresholdSetup : ScalarSetup<2> {
    bool is_inverted;

    CUIMG_FN void operator()(LocalThreshold& threshold, int /*channels*/, const ScalarRecord* records) const {
        // Between whole numbers, pixel > mean - 2.5 is pixel + 3 > mean.
        const int offset = clamp(round_to_integer<s32>(-round_down(-records[0].values[0])), -255, 256);
        const u8 value = narrow<u8>(records[1].values[0]);
        threshold = is_inverted ? LocalThreshold{offset, 0, value} : LocalThreshold{offset, value, 0};
    }
};

}  // namespace cuimg::kernels
