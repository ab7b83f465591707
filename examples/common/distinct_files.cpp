#include "examples/common/distinct_files.hpp"

#include <map>
#include <optional>
#include <stdexcept>
#include <utility>

#include "examples/common/replace_file.hpp"

namespace examples {
namespace {

namespace fs = std::filesystem;

// A set of files that knows each under all its names, whether it exists yet or not.
class FileSet {
public:
    void add(const fs::path& name) {
        const fs::path path = resolved_path(name);
        names_by_path_.emplace(path, name);
        if (const auto stamp = stamp_of(path)) paths_by_stamp_.emplace(*stamp, path);
    }

    // The name under which the same file was added.
    std::optional<fs::path> find(const fs::path& name) const {
        const fs::path path = resolved_path(name);
        if (const auto found = names_by_path_.find(path); found != names_by_path_.end()) return found->second;
        const std::optional<Stamp> stamp = stamp_of(path);
        if (!stamp) return std::nullopt;
        for (auto [alike, end] = paths_by_stamp_.equal_range(*stamp); alike != end; ++alike) {
            std::error_code vanished;
            if (fs::equivalent(alike->second, path, vanished)) return names_by_path_.at(alike->second);
        }
        return std::nullopt;
    }

private:
    // All names of a file share its size and its time, so a large folder needs no comparison of every pair.
    using Stamp = std::pair<std::uintmax_t, fs::file_time_type>;

    static std::optional<Stamp> stamp_of(const fs::path& path) {
        std::error_code no_file;
        const std::uintmax_t size = fs::file_size(path, no_file);
        if (no_file) return std::nullopt;
        return Stamp{size, fs::last_write_time(path, no_file)};
    }

    std::map<fs::path, fs::path> names_by_path_;
    std::multimap<Stamp, fs::path> paths_by_stamp_;
};

}  // namespace

void check_outputs_are_distinct(const std::vector<fs::path>& inputs, const std::vector<fs::path>& outputs) {
    FileSet read;
    for (const fs::path& input : inputs) read.add(input);
    FileSet written;
    for (const fs::path& output : outputs) {
        const std::string cannot = "cannot write '" + output.string() + "': it is ";
        if (const auto input = read.find(output))
            throw std::runtime_error(cannot + "the input '" + input->string() +
                                     "', and the original would be lost");
        if (const auto other = written.find(output))
            throw std::runtime_error(cannot + "the same file as the output '" + other->string() + "'");
        written.add(output);
    }
}

}  // namespace examples
