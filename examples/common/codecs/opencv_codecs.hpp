#pragma once

#include <string_view>

#include "examples/common/codecs/layout.hpp"

namespace examples {

// OpenCV's own result, without the lines that it prints about a bad file.
cv::Mat decode_with_opencv(std::string_view bytes);

}  // namespace examples
