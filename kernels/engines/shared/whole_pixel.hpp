// Loads and stores for the engines in which a thread takes one pixel at a time.
#pragma once

#include "kernels/core/pixel.hpp"
#include "kernels/engines/shared/run.hpp"

namespace cuimg::kernels {

// A pixel of two or four channels is nearly always aligned to its whole size, and a GPU then moves it in one
// instruction. A CPU does that at any alignment.
template <class T, int Channels>
struct alignas(Channels % 2 == 0 ? sizeof(T) * Channels : sizeof(T)) WholePixel : Pixel<T, Channels> {
    static constexpr bool can_suit = is_gpu_code && Channels % 2 == 0;

    template <class Byte>
    CUIMG_FN static bool suits(const Rows<Byte>& image) {
        return can_suit && image.aligned_to(sizeof(WholePixel));
    }
};

}  // namespace cuimg::kernels
