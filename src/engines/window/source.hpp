// A filter's source, as the kernels take it, and as the CPU reads it.
#pragma once

#include <cstddef>

#include "kernels/engines/window/images.hpp"
#include "src/base/call.hpp"
#include "src/base/sample_type.hpp"

namespace cuimg {

// `corner` is where the first output pixel's window starts in the image.
kernels::WindowSource window_source(ConstImageView image, const kernels::Borders& borders, Offset corner);

namespace cpu {

// Copies `pixels` pixels of a row, which may reach past the image on either side, or be outside it. `x` and
// `y` count from the source's corner. `Value` is int or float, or for a source of bytes also u8.
template <class Value>
void read_bordered(const kernels::WindowSource& source, kernels::s64 x, kernels::s64 y, std::size_t pixels,
                   Value* values);

// Rounds and saturates float or double results into samples of this kind.
template <class Result>
void narrow_samples(const Result* results, kernels::SampleKind kind, void* samples, std::size_t count);

}  // namespace cpu
}  // namespace cuimg
