// The borders of warps, remaps and pads.
#pragma once

#include <cuimg/filter_options.hpp>

#include <cstdint>

#include "kernels/functors/parts/moves.hpp"
#include "src/base/call.hpp"

namespace cuimg {

// Without a size. Throws if the options do not suit the format.
kernels::Surround checked_surround(const char* operation, const PartOf<BorderOptions>& options,
                                   Format format);

// With the whole size of the call's input.
kernels::Surround around_input(kernels::Surround surround, const Call& call);

// Some taps along one axis. They may be anywhere.
struct TapRange {
    std::int64_t first;
    std::int64_t end;
};

// A rectangle that holds all the pixels that the border rule puts at these taps. It is never empty: for a
// constant border it has the nearest pixels.
Rect pixels_read_by(TapRange columns, TapRange rows, Size image, kernels::BorderRule rule);

}  // namespace cuimg
