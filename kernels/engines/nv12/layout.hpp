// How the NV12 engine divides an image among warps: a run of two rows each, which share their chroma.
#pragma once

#include "kernels/engines/pointwise/layout.hpp"

namespace cuimg::kernels {

CUIMG_FN constexpr int nv12_lane_pixels(int channels) {
    return PointwiseTuning::packet_bytes / channels;
}

template <class Color, class Planes>
struct Nv12Arguments {
    RunGrid grid;  // Each of its rows is a pair of image rows.
    u32 height;
    Color color;
    Planes luma;
    Planes chroma;

    // Where the height is odd, the last pair has one row twice.
    CUIMG_FN u32 row_of(u32 pair, int which) const { return lesser(2 * pair + which, height - 1); }
};
using FromNv12Arguments = Nv12Arguments<OutputRows, InputRows>;
using ToNv12Arguments = Nv12Arguments<InputRows, OutputRows>;

}  // namespace cuimg::kernels
