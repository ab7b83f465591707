#include "examples/common/image_folder.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "examples/common/image_file.hpp"

namespace examples {

namespace fs = std::filesystem;

// Hidden files are left out: a Mac puts a "._photo.jpg" beside each photo that it copies.
std::vector<fs::path> images_in(const fs::path& folder) {
    if (!fs::is_directory(folder)) throw std::runtime_error("there is no folder '" + folder.string() + "'");
    std::vector<fs::path> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const fs::path name = entry.path().filename();
        std::error_code unreadable;  // Reading it will say so.
        if (has_image_extension(name) && name.string().front() != '.' && !entry.is_directory(unreadable))
            names.push_back(name);
    }
    if (names.empty())
        throw std::runtime_error("there is no JPEG, PNG, BMP, TIFF or WebP file in '" + folder.string() +
                                 "'");
    std::sort(names.begin(), names.end(),
              [](const fs::path& a, const fs::path& b) { return strverscmp(a.c_str(), b.c_str()) < 0; });
    return names;
}

void make_output_folder(const fs::path& output, const fs::path& input) {
    const auto cannot = [&](const std::string& cause) {
        return std::runtime_error("cannot write to '" + output.string() + "': " + cause);
    };
    if (!fs::is_directory(output) && (fs::exists(output) || has_image_extension(output))) {
        throw cannot("it must be a folder");
    }
    std::error_code error;
    fs::create_directories(output, error);
    if (error) throw cannot(error.message());
    if (fs::equivalent(input, output, error))
        throw cannot("it is the input folder, and the originals would be lost");
}

}  // namespace examples
