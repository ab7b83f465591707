// The host's side of the line engine, which runs large separable filters in floats.
#pragma once

#include "kernels/functors/line_filters.hpp"
#include "src/engines/window/job.hpp"

namespace cuimg {

// What launch_lines() needs in Call::scratch.
inline std::size_t line_scratch_bytes(Window window, Size output, int channels) {
    return SeparatePasses::scratch_bytes(window, output, {Type::f32, channels});
}

void launch_line_kernel(const WindowJob& job, kernels::KernelAddress kernel, const void* filter);

template <class Filter>
void launch_lines(const WindowJob& job, const Filter& filter) {
    launch_line_kernel(job, kernel_among<kernels::LineEngine, Filter>(kernels::LineFilters{}), &filter);
}

void run_lines_on_cpu(const WindowJob& job, const kernels::WeightedLines& filter);
void run_lines_on_cpu(const WindowJob& job, const kernels::SummedLines& filter);

}  // namespace cuimg
