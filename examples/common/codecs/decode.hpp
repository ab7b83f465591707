#pragma once

#include <opencv2/core.hpp>

#include <filesystem>

namespace examples {

// An image file's pixels as they are meant to be seen: upright, and gray, BGR or BGRA with straight alpha.
// Throws std::runtime_error with just the cause.
cv::Mat decode(const std::filesystem::path& path);

}  // namespace examples
