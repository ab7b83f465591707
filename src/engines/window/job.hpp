// What the host sides of the window engines share. See kernels/engines/window/images.hpp.
#pragma once

#include <cuimg/filter_options.hpp>

#include <cstddef>

#include "src/engines/shared/kernel_table.hpp"
#include "src/engines/window/source.hpp"
#include "src/runtime/gpu/runtime.hpp"

namespace cuimg {

// A checked call with one output, and its images as the kernels take them.
struct WindowJob {
    const Call& call;
    kernels::WindowImages images;

    // `anchor` is the output pixel's place in the window.
    static WindowJob of(const Call& call, Window window, Offset anchor, const kernels::Borders& borders);

    void launch(kernels::KernelAddress kernel, const gpu::Launch& launch) const {
        gpu::launch(call.operation, kernel, launch, call.stream);
    }
};

// Past 31 pixels, a tile would be mostly halo. A separable filter then takes one launch for each axis, with a
// *middle* image in Call::scratch between them.
struct SeparatePasses {
    kernels::WindowImages across;
    kernels::WindowImages down;

    // Of the middle image, and 0 if one launch does it all.
    static std::size_t scratch_bytes(Window window, Size output, Format middle);

    static bool are_needed(const kernels::WindowImages& images);
    static SeparatePasses of(const WindowJob& job, Type middle_type);
};

}  // namespace cuimg
