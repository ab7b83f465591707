#pragma once

namespace cuimg::gpu {

// Names the runtime's context on a GPU, and is never reused; 0 while there is none. After cudaDeviceReset an
// old handle is invalid, or worse, names something new, and this is how its owner can tell.
unsigned long long context_id(int gpu) noexcept;

}  // namespace cuimg::gpu
