// The host's side of erosion and dilation by a large rectangle. On the GPU, bytes take the rectangle engine,
// and wider samples the line engine.
#pragma once

#include "kernels/functors/large_morphology.hpp"
#include "src/engines/window/job.hpp"

namespace cuimg {

// What launch_rectangle() needs in Call::scratch.
std::size_t rectangle_scratch_bytes(Window window, Size output, Format format);

// `Which` is one of kernels::Keeps.
template <class Which>
void launch_rectangle(const WindowJob& job);
template <class Which>
void run_rectangle_on_cpu(const WindowJob& job);

}  // namespace cuimg
