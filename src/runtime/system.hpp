// All that the library asks of the operating system.
#pragma once

#include <filesystem>
#include <string>

namespace cuimg::os {

// Both are null if there is none.
void* open_library(const std::string& path);
void* find_symbol(void* library, const char* name);

// Where the user's programs keep caches; empty if that is not known.
std::filesystem::path cache_home();

// Creates the folder if it is missing. True if it now exists, and is this user's alone.
bool make_private_folder(const std::filesystem::path& folder);

}  // namespace cuimg::os
