#pragma once

#include <string>

#include "examples/common/codecs/layout.hpp"

namespace examples {

std::string encode_tiff(const FileContents& contents);

}  // namespace examples
