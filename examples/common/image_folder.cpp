#include "examples/common/image_folder.hpp"

#include <algorithm>
#include <iostream>
#include <map>
#include <stdexcept>
#include <string>
#include <utility>

#include "examples/common/image_file.hpp"

namespace examples {

namespace fs = std::filesystem;

namespace {

// The name with all its numbers padded to one length, so that they sort by value.
std::string with_padded_numbers(const std::string& name) {
    constexpr std::size_t padded_length = 24;
    std::string padded;
    for (std::size_t start = 0; start < name.size();) {
        const std::size_t digits = std::min(name.find_first_not_of("0123456789", start), name.size()) - start;
        if (digits > 0 && digits < padded_length) padded.append(padded_length - digits, '0');
        const std::size_t length = std::max<std::size_t>(digits, 1);
        padded.append(name, start, length);
        start += length;
    }
    return padded;
}

// Hidden files are left out: a Mac puts a "._photo.jpg" beside each photo that it copies.
std::vector<fs::path> sorted_entries(const fs::path& folder) {
    std::map<std::pair<std::string, std::string>, fs::path> by_name;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const std::string name = entry.path().filename().string();
        if (name.front() != '.') by_name.emplace(std::pair{with_padded_numbers(name), name}, entry.path());
    }
    std::vector<fs::path> paths;
    paths.reserve(by_name.size());
    for (const auto& [name, path] : by_name) paths.push_back(path);
    return paths;
}

}  // namespace

std::vector<fs::path> images_in(const fs::path& folder) {
    if (!fs::is_directory(folder)) throw std::runtime_error("there is no folder '" + folder.string() + "'");
    std::vector<fs::path> images;
    for (const fs::path& path : sorted_entries(folder)) {
        std::error_code unreadable;  // Reading it will say so.
        if (fs::is_directory(path, unreadable)) {
            std::cerr << "skipped '" << path.string() << "': it is a folder\n";
        } else if (!has_image_extension(path)) {
            std::cerr << "skipped '" << path.string()
                      << "': its extension is not that of a JPEG, PNG, BMP, TIFF, WebP or Netpbm image\n";
        } else {
            images.push_back(path);
        }
    }
    if (images.empty())
        throw std::runtime_error("there is no JPEG, PNG, BMP, TIFF, WebP or Netpbm file in '" +
                                 folder.string() + "'");
    return images;
}

std::vector<fs::path> outputs_for(const std::vector<fs::path>& images, const fs::path& folder) {
    std::vector<fs::path> outputs;
    for (const fs::path& image : images) {
        outputs.push_back(folder / image.filename());
        if (!has_writable_extension(image)) outputs.back() += ".png";
    }
    return outputs;
}

void make_output_folder(const fs::path& folder) {
    const auto cannot = [&](const std::string& cause) {
        return std::runtime_error("cannot write to '" + folder.string() + "': " + cause);
    };
    if (!fs::is_directory(folder) && (fs::exists(folder) || has_image_extension(folder))) {
        throw cannot("it must be a folder");
    }
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) throw cannot(error.message());
}

}  // namespace examples
