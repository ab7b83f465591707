/// @file
/// How many threads work on the CPU.
#pragma once

#include <cuimg/detail/export.hpp>

namespace cuimg {

/// The most that set_cpu_threads() accepts.
inline constexpr int max_cpu_threads = 1024;

/// How many threads share an operation on the CPU. A small image is left to the calling thread.
CUIMG_API int cpu_threads() noexcept;

/// Sets that for the whole process. 0 restores the default, which is OpenMP's: one for each core, or
/// `OMP_NUM_THREADS`. No result depends on it.
CUIMG_API void set_cpu_threads(int count);

}  // namespace cuimg
