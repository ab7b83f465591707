#pragma once

#include <string>
#include <string_view>

#include "examples/common/codecs/layout.hpp"

namespace examples {

FileContents decode_png(std::string_view bytes);
std::string encode_png(const FileContents& contents);

}  // namespace examples
