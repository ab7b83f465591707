// Compiled kernels on disk, a file each. Whatever goes wrong here only costs a compilation, so nothing is
// reported.
#pragma once

#include <optional>
#include <string>

namespace cuimg::jit {

std::optional<std::string> read_cached(const std::string& key);
void write_cached(const std::string& key, const std::string& code);

}  // namespace cuimg::jit
