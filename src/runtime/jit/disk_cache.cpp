// A file holds the whole key, the code's hash on a line, and the code. Its time is that of its last use.
#include "src/runtime/jit/disk_cache.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <random>
#include <vector>

#include "src/runtime/system.hpp"

namespace cuimg::jit {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t most_file_bytes = 64 << 20;
constexpr std::uintmax_t most_folder_bytes = 256 << 20;

std::string hash_of(std::string_view bytes) {
    return std::to_string(std::hash<std::string_view>()(bytes));
}

// Code from a folder that others can write would run as this user.
std::optional<fs::path> file_for(const std::string& key) {
    const char* chosen = std::getenv("CUIMG_CACHE_DIR");
    const fs::path home = chosen != nullptr ? fs::path(chosen) : os::cache_home();
    if (home.empty()) return std::nullopt;
    const fs::path folder = home / "cuimg-kernels";
    if (!os::make_private_folder(folder)) return std::nullopt;
    return folder / hash_of(key);
}

// Removes the files that have not been used for the longest, until the rest are within the limit. Another
// process may be doing the same, so any file may be gone at any moment.
void prune(const fs::path& folder) {
    struct File {
        fs::file_time_type used;
        std::uintmax_t bytes;
        fs::path path;
    };
    std::vector<File> files;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator();
         entry.increment(error)) {
        const fs::file_time_type used = entry->last_write_time(error);
        const std::uintmax_t bytes = entry->file_size(error);
        if (!error) files.push_back({used, bytes, entry->path()});
    }
    std::sort(files.begin(), files.end(), [](const File& a, const File& b) { return a.used > b.used; });
    std::uintmax_t total = 0;
    for (const File& file : files) {
        total += file.bytes;
        if (total > most_folder_bytes) fs::remove(file.path, error);
    }
}

}  // namespace

std::optional<std::string> read_cached(const std::string& key) {
    const auto path = file_for(key);
    if (!path) return std::nullopt;
    std::error_code error;
    const std::uintmax_t size = fs::file_size(*path, error);
    if (error || size <= key.size() || size > most_file_bytes) return std::nullopt;

    std::string bytes(size, '\0');
    std::ifstream(*path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size));
    const std::size_t line_end = bytes.find('\n', key.size());
    if (line_end == std::string::npos) return std::nullopt;
    std::string code = bytes.substr(line_end + 1);
    if (bytes.compare(0, line_end, key + hash_of(code)) != 0) return std::nullopt;
    fs::last_write_time(*path, fs::file_time_type::clock::now(), error);
    return code;
}

void write_cached(const std::string& key, const std::string& code) {
    const auto path = file_for(key);
    if (!path) return;
    // Other processes see the whole file or none.
    const fs::path unfinished = fs::path(*path) += "." + std::to_string(std::random_device()());
    std::ofstream file(unfinished, std::ios::binary);
    file << key << hash_of(code) << '\n' << code;
    file.close();
    std::error_code error;
    if (file) fs::rename(unfinished, *path, error);
    if (!file || error) fs::remove(unfinished, error);
    prune(path->parent_path());
}

}  // namespace cuimg::jit
