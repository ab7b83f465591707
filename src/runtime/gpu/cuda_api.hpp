// CUDA's headers. The library includes them only through this one.
#pragma once

// A parent project may define this for all its targets. It would turn the null stream into each thread's own.
#undef CUDA_API_PER_THREAD_DEFAULT_STREAM

#include <cuda.h>
#include <cuda_runtime_api.h>
