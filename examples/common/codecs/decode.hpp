#pragma once

#include <filesystem>

#include "examples/common/codecs/layout.hpp"

namespace examples {

// Chooses the decoder by the first bytes of the file, whatever its name is.
FileContents decode(const std::filesystem::path& path);

}  // namespace examples
