#include "src/runtime/system.hpp"

#include <cstdlib>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace cuimg::os {
namespace {

namespace fs = std::filesystem;

fs::path folder_in(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && fs::path(value).is_absolute() ? value : "";
}

}  // namespace

#ifdef _WIN32

void* open_library(const std::string& path) {
    return LoadLibraryA(path.c_str());
}

void* find_symbol(void* library, const char* name) {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

fs::path cache_home() {
    return folder_in("LOCALAPPDATA");
}

// A folder inherits its access from the one it is in, and the user's profile is private.
bool make_private_folder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    return fs::is_directory(folder, error);
}

#else

void* open_library(const std::string& path) {
    return dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
}

void* find_symbol(void* library, const char* name) {
    return dlsym(library, name);
}

fs::path cache_home() {
    fs::path chosen = folder_in("XDG_CACHE_HOME");
    if (!chosen.empty()) return chosen;
    const fs::path home = folder_in("HOME");
    return home.empty() ? home : home / ".cache";
}

bool make_private_folder(const fs::path& folder) {
    std::error_code ignored;
    fs::create_directories(folder.parent_path(), ignored);
    mkdir(folder.c_str(), S_IRWXU);
    struct stat status {};
    return lstat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
           (status.st_mode & (S_IRWXG | S_IRWXO)) == 0;
}

#endif

}  // namespace cuimg::os
