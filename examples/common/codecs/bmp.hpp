#pragma once

#include <string>

#include "examples/common/codecs/layout.hpp"

namespace examples {

FileContents decode_bmp(std::string bytes);
std::string encode_bmp(const FileContents& contents);

}  // namespace examples
