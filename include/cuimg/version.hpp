/// @file
/// The library's version. The macros describe the headers, and version() the library that is linked.
#pragma once

#include <cuimg/detail/export.hpp>

// NOLINTBEGIN(modernize-macro-to-enum): they are for #if.
#define CUIMG_VERSION_MAJOR 0
#define CUIMG_VERSION_MINOR 2
#define CUIMG_VERSION_PATCH 0
// NOLINTEND(modernize-macro-to-enum)

/// The version as one number: 1.2.3 is 10203.
#define CUIMG_VERSION (CUIMG_VERSION_MAJOR * 10000 + CUIMG_VERSION_MINOR * 100 + CUIMG_VERSION_PATCH)

namespace cuimg {

/// The version of the linked library, as "major.minor.patch".
CUIMG_API const char* version() noexcept;

}  // namespace cuimg
