#pragma once

#include <cstdlib>
#include <string_view>

namespace cuimg::test {

// The exit status that ctest takes for a skipped test.
inline constexpr int skipped = 77;

// Whether a test that needs a GPU fails without one, where it would otherwise be skipped.
inline bool gpu_is_required() {
    const char* setting = std::getenv("CUIMG_REQUIRE_GPU");
    return setting != nullptr && std::string_view(setting) == "1";
}

// The exit status of a test program that finds no GPU.
inline int status_without_gpu() {
    return gpu_is_required() ? EXIT_FAILURE : skipped;
}

}  // namespace cuimg::test
