// The formats that OpenCV decodes. Each function makes up for what OpenCV would quietly get wrong in one of
// them. They return what decode() does, and throw as it does.
#pragma once

#include <opencv2/core.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace examples {

// OpenCV's own result.
cv::Mat decode_unchanged(std::string_view bytes);

cv::Mat decode_jpeg(const std::filesystem::path& path, std::string_view bytes);
cv::Mat decode_png(std::string_view bytes);
cv::Mat decode_webp(std::string_view bytes);
cv::Mat decode_bmp(std::string bytes);
// PBM, PGM, PPM and PAM.
cv::Mat decode_netpbm(std::string_view bytes);

}  // namespace examples
