/// @file
/// The library's version.
#pragma once

#include <cuimg/detail/export.hpp>

namespace cuimg {

/// The version of the linked library, as "major.minor.patch".
CUIMG_API const char* version() noexcept;

}  // namespace cuimg
