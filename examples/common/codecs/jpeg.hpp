#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "examples/common/codecs/layout.hpp"

namespace examples {

// `bytes` are those of the file at `path`.
FileContents decode_jpeg(const std::filesystem::path& path, std::string_view bytes);
std::string encode_jpeg(const FileContents& contents);

}  // namespace examples
