// Between interleaved bytes and planes of 32-bit numbers. Compilers vectorise a functor well on those, but
// not the shuffling and saturating that it takes to get there.
#pragma once

#include <cstddef>

#include "kernels/core/base.hpp"

namespace cuimg::cpu {

// The elements of each plane. All the planes of a loop stay in the first-level cache.
inline constexpr std::size_t lane_block = 192;

// `Work` is int or float.
template <class Work, int Channels>
struct ByteLanes {
    alignas(32) Work planes[Channels][lane_block];

    void read(const kernels::u8* pixels, std::size_t count);

    // Rounds and saturates.
    void write(kernels::u8* pixels, std::size_t count) const;
};

}  // namespace cuimg::cpu
