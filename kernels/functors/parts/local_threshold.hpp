#pragma once

#include "kernels/core/byte_words.hpp"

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

}  // namespace cuimg::kernels
