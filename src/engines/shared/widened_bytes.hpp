// Converts between interleaved bytes and planes of 32-bit numbers. Compilers vectorise a functor well on such
// planes, but do not find the shuffles and the saturation that it takes to get there and back.
#pragma once

#include <cstddef>

#include "kernels/core/base.hpp"

namespace cuimg::cpu {

// The numbers from the start of one plane to the next. A loop's planes then all fit in the L1 cache.
inline constexpr std::size_t plane_length = 192;

// `Work` is int or float. With one channel there is one plane, and `count` has no limit.
template <int Channels, class Work>
void widen_bytes(const kernels::u8* pixels, Work* planes, std::size_t count);

// Rounds and saturates.
template <int Channels, class Work>
void narrow_to_bytes(const Work* planes, kernels::u8* pixels, std::size_t count);

}  // namespace cuimg::cpu
