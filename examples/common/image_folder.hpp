// Folders of image files. Failures are std::runtime_error.
#pragma once

#include <filesystem>
#include <vector>

namespace examples {

// The names of its images, sorted with numbers by their value: 9.png comes before 10.png. There is at least
// one.
std::vector<std::filesystem::path> images_in(const std::filesystem::path& folder);

// Creates it if need be. It must not be the folder that the images come from, if there is one.
void make_output_folder(const std::filesystem::path& output, const std::filesystem::path& input);

}  // namespace examples
