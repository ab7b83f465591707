#pragma once

#include <string>
#include <string_view>

#include "examples/common/codecs/layout.hpp"

namespace examples {

FileContents decode_webp(std::string_view bytes);
// Lossless, with the colours of fully transparent pixels.
std::string encode_webp(const FileContents& contents);

}  // namespace examples
