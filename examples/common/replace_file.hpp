#pragma once

#include <filesystem>
#include <system_error>
#include <vector>

namespace examples {

// Gives the file these contents. After a failure or an interrupt it has either those or its old ones, and no
// other file is left behind. A link stays a link, and permissions are kept.
std::error_code replace_file(const std::filesystem::path& path, const std::vector<unsigned char>& bytes);

}  // namespace examples
