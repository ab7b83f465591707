#pragma once

namespace cuimg::gpu {

// The id of a GPU's primary context, or 0 while it has none. Ids are never reused. After cudaDeviceReset an
// old handle is invalid, or may even refer to a new object, so its owner compares ids before using it.
unsigned long long context_id(int gpu) noexcept;

}  // namespace cuimg::gpu
