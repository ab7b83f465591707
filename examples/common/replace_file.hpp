#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

namespace examples {

// The absolute path that a name leads to through all its symbolic links. The file need not exist.
std::filesystem::path resolved_path(const std::filesystem::path& name);

// Gives the file these contents. After a failure or an interrupt it has either those or its old ones, and no
// other file is left behind. A link stays a link, and permissions are kept.
std::error_code replace_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace examples
