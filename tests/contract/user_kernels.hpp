// Kernels as a user's program might put them before and after the library's.
#pragma once

#include <cuimg/image_view.hpp>
#include <cuimg/stream.hpp>

#include <cstdint>

namespace cuimg::test {

// Whether a kernel tells CUDA at its start that a dependent kernel may be scheduled.
enum class Signal { at_exit, at_start };

// Both take contiguous u8 images. They idle for about 100 microseconds before they touch memory, so a kernel
// that does not wait for them overtakes them.
void fill_late(ImageView image, std::uint8_t value, Signal signal, const Stream& stream);
void copy_late(ConstImageView src, ImageView dst, Signal signal, const Stream& stream);

// This one starts at the image's end, which the kernel before it writes last.
void copy_backwards(ConstImageView src, ImageView dst, const Stream& stream);

}  // namespace cuimg::test
