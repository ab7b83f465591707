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

struct Folder {
    fs::path path;       // Empty if it cannot be used.
    std::string remark;  // Why not. There is none if the user has turned the cache off.
};

// Code from a file that others can write would run as this user.
std::string why_not_trusted(const fs::path& path) {
    const char* const fault = os::why_not_trusted(path);
    return fault == nullptr ? "" : path.u8string() + " " + fault;
}

Folder cache_folder() {
    const char* chosen = std::getenv("CUIMG_CACHE_DIR");
    const fs::path home = chosen != nullptr ? fs::path(chosen) : os::cache_home();
    if (home.empty())
        return {{}, chosen != nullptr ? "" : "there is no home folder for it; set CUIMG_CACHE_DIR"};
    const fs::path folder = home / "cuimg-kernels";
    std::error_code error;
    // A folder that the user has chosen may be for others to read too, as in a container.
    os::make_folder(folder, chosen != nullptr ? os::Readers::all : os::Readers::owner, error);
    if (error) return {{}, folder.u8string() + " can be neither opened nor made (" + error.message() + ")"};
    std::string remark = why_not_trusted(folder);
    return {remark.empty() ? folder : fs::path(), std::move(remark)};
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

CachedCode read_cached(const std::string& key) {
    const Folder folder = cache_folder();
    if (folder.path.empty()) return {"", folder.remark};
    const fs::path path = folder.path / hash_of(key);
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error == std::errc::no_such_file_or_directory) return {};
    if (error) return {"", path.u8string() + " cannot be read (" + error.message() + ")"};
    if (std::string remark = why_not_trusted(path); !remark.empty()) return {"", std::move(remark)};

    std::ifstream file(path, std::ios::binary);
    if (!file) return {"", path.u8string() + " cannot be read"};
    std::string bytes(std::min(size, most_file_bytes), '\0');
    file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    const std::size_t line_end = bytes.find('\n', key.size());
    std::string code = line_end == std::string::npos ? "" : bytes.substr(line_end + 1);
    if (code.empty() || bytes.compare(0, line_end, key + hash_of(code)) != 0)
        return {"", path.u8string() + " is damaged"};
    fs::last_write_time(path, fs::file_time_type::clock::now(), error);
    return {std::move(code), ""};
}

std::string write_cached(const std::string& key, const std::string& code) {
    const Folder folder = cache_folder();
    if (folder.path.empty()) return folder.remark;
    const fs::path path = folder.path / hash_of(key);
    // Other processes see the whole file or none.
    const fs::path unfinished = fs::path(path) += "." + std::to_string(std::random_device()());
    std::error_code error;
    std::ofstream file(unfinished, std::ios::binary);
    fs::permissions(
        unfinished,
        fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read | fs::perms::others_read,
        error);
    file << key << hash_of(code) << '\n' << code;
    file.close();
    if (file) fs::rename(unfinished, path, error);
    if (!file || error) {
        fs::remove(unfinished, error);
        return folder.path.u8string() + " lacks the kernel, and it cannot be written there";
    }
    prune(folder.path);
    return "";
}

}  // namespace cuimg::jit
