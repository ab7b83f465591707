// How the YUV engine divides an image among warps: a run of two rows each, which may share their chroma.
#pragma once

#include "kernels/engines/pointwise/layout.hpp"

namespace cuimg::kernels {

inline constexpr int max_yuv_planes = 3;

// About PointwiseTuning::packet_bytes of colour. A chroma plane of one byte a pixel needs a multiple of 8 to
// fill words.
CUIMG_FN constexpr int yuv_lane_pixels(int color_bytes, int planes) {
    return round_up(PointwiseTuning::packet_bytes / color_bytes, planes == max_yuv_planes ? 8 : pixel_group);
}

template <class Color, class Plane>
struct YuvArguments {
    RunGrid grid;  // Each of its rows is a pair of image rows.
    u32 height;
    Color color;
    Plane planes[max_yuv_planes];

    // Where the height is odd, the last pair has one row twice.
    CUIMG_FN u32 row_of(u32 pair, int which) const { return lesser(2 * pair + which, height - 1); }
};
using DecodingArguments = YuvArguments<OutputRows, InputRows>;
using EncodingArguments = YuvArguments<InputRows, OutputRows>;

}  // namespace cuimg::kernels
