#pragma once

#include <filesystem>

#include "examples/common/codecs/layout.hpp"

namespace examples {

FileContents decode_tiff(const std::filesystem::path& path);

}  // namespace examples
