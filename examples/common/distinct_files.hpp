#pragma once

#include <filesystem>
#include <vector>

namespace examples {

// Throws std::runtime_error if an output is one of the inputs or another output, under any name: through a
// symbolic or a hard link, or by another spelling of its path.
void check_outputs_are_distinct(const std::vector<std::filesystem::path>& inputs,
                                const std::vector<std::filesystem::path>& outputs);

}  // namespace examples
