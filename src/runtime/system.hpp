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

enum class Readers { owner, all };

// Creates the folder if it is missing. Only its owner can write there.
void make_folder(const std::filesystem::path& folder, Readers readers, std::error_code& error);

// Null if only this user and the administrator can change the file or folder. Otherwise the rest of a
// sentence that starts with its name.
const char* why_not_trusted(const std::filesystem::path& path);

// Has the process call this as it starts to exit. It may call it several times. There can be one such
// function.
void before_exit(void (*function)());

// `after` runs in the parent and in the child.
void around_fork(void (*before)(), void (*after)());

}  // namespace cuimg::os
