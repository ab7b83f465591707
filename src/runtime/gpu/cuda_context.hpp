// Which context a resource belongs to, and whether that context still exists.
//
// A context goes away with cudaDeviceReset or cuCtxDestroy, and takes its resources with it. Their handles
// are then invalid, or even refer to new objects. Context ids are never reused, so an owner remembers the id.
#pragma once

#include <cuimg/detail/resource.hpp>

#include "src/runtime/gpu/runtime.hpp"

namespace cuimg::gpu {

// For a resource that was just made in the current context. Each call needs a leave_context() later.
detail::Origin join_current_context(const char* operation, detail::Origin::Kind kind);
void leave_context(detail::Origin origin) noexcept;

// The context that the resource was made in. Its handle is null if it is gone.
Context context_of(detail::Origin origin) noexcept;

}  // namespace cuimg::gpu
