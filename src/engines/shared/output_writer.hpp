// Applies the mask and the alpha option on the CPU, so that the loops need not know of them.
#pragma once

#include <cuimg/format.hpp>

#include <array>
#include <cstddef>
#include <memory>

#include "kernels/engines/shared/selection.hpp"

namespace cuimg::cpu {

// The CPU's loops take a row a segment at a time. The results of this many pixels stay in the L1 cache.
inline constexpr std::size_t segment_pixels = 768;

struct Segment {
    std::size_t y;
    std::size_t x;
    std::size_t pixels;
};

// Writes one output image. A loop writes a segment's results to target(), and then commit() copies the
// selected samples from there to the image.
class OutputWriter {
public:
    void open(kernels::OutputRows output, Format format, const kernels::Selection& selection,
              kernels::InputRows first_input);

    // If so, target() is the image itself, and a segment may have any length.
    bool takes_everything() const;

    kernels::u8* target(const Segment& place);
    void commit(const Segment& place);

private:
    kernels::OutputRows output_{};
    Format format_;
    kernels::Selection selection_{};
    kernels::InputRows first_input_{};
    // Only if it does not take everything. It is not on the stack, which may be small.
    struct alignas(64) Results {
        std::array<kernels::u8, segment_pixels * pixel_bytes(Format{Type::f32, max_channels})> bytes;
    };
    std::unique_ptr<Results> results_;
};

}  // namespace cuimg::cpu
