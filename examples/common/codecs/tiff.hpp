#pragma once

#include <opencv2/core.hpp>

#include <filesystem>

namespace examples {

// Returns what decode() does, and throws as it does.
cv::Mat decode_tiff(const std::filesystem::path& path);

}  // namespace examples
