#include "src/runtime/system.hpp"

#include <cerrno>
#include <cstdlib>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#include <pthread.h>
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
void make_folder(const fs::path& folder, Readers /*readers*/, std::error_code& error) {
    fs::create_directories(folder, error);
}

const char* why_not_trusted(const fs::path& /*path*/) {
    return nullptr;
}

// Windows ends the other threads before it unloads any library, so nothing needs to come first.
void before_exit(void (* /*function*/)()) {}

void around_fork(void (* /*before*/)(), void (* /*after*/)()) {}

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

// Root's cache is for all to read, as an image that root has built may run as any user.
void make_folder(const fs::path& folder, Readers readers, std::error_code& error) {
    if (fs::is_directory(folder, error)) return;
    fs::create_directories(folder.parent_path(), error);
    const mode_t of_others =
        readers == Readers::all || geteuid() == 0 ? S_IRGRP | S_IXGRP | S_IROTH | S_IXOTH : 0;
    if (!error && mkdir(folder.c_str(), S_IRWXU | of_others) != 0 && errno != EEXIST)
        error.assign(errno, std::generic_category());
}

const char* why_not_trusted(const fs::path& path) {
    struct stat status {};
    if (lstat(path.c_str(), &status) != 0) return "cannot be examined";
    if (S_ISLNK(status.st_mode)) return "is a symbolic link";
    if (status.st_uid != geteuid() && status.st_uid != 0) return "belongs to neither this user nor root";
    return (status.st_mode & (S_IWGRP | S_IWOTH)) != 0 ? "can be written by others than its owner" : nullptr;
}

// A function of std::atexit would run after the destructors of the static objects that were made later, such
// as NVRTC's. The thread-local objects of the thread that exits are destroyed before any of those. That is
// nearly always the main thread, and std::atexit stays for the others.
void before_exit(void (*function)()) {
    struct Caller {
        void (*function)();
        ~Caller() { function(); }
    };
    if (gettid() == getpid()) {
        thread_local const Caller caller{function};
    }
    std::atexit(function);
}

void around_fork(void (*before)(), void (*after)()) {
    pthread_atfork(before, after, after);
}

#endif

}  // namespace cuimg::os
