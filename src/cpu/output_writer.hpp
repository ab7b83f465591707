// Applies the mask and the alpha option on the CPU, so that the loops need not know of them.
#pragma once

#include <cuimg/format.hpp>

#include <array>
#include <cstddef>

#include "kernels/layout/selection.hpp"

namespace cuimg::cpu {

// The most pixels in a stretch of a row. Its results stay in the first-level cache.
inline constexpr std::size_t stretch_pixels = 768;

struct StretchPlace {
    std::size_t y;
    std::size_t x;
    std::size_t pixels;
};

// One output image. A loop writes a stretch to `target()`, and `commit()` moves what is selected on.
class OutputWriter {
public:
    void open(kernels::OutputRows output, Format format, const kernels::Selection& selection,
              kernels::InputRows first_input);

    // Then the target is the image itself, and a stretch may have any length.
    bool takes_everything() const;

    kernels::u8* target(const StretchPlace& place);
    void commit(const StretchPlace& place);

private:
    kernels::OutputRows output_{};
    Format format_;
    kernels::Selection selection_{};
    kernels::InputRows first_input_{};
    alignas(
        64) std::array<kernels::u8, stretch_pixels * pixel_bytes(Format{Type::f32, max_channels})> results_;
};

}  // namespace cuimg::cpu
