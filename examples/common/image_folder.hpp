// Folders of image files. Failures are std::runtime_error.
#pragma once

#include <filesystem>
#include <vector>

namespace examples {

// The paths of a folder's images, sorted with numbers by their value: 9.png comes before 10.png. There is at
// least one. Everything else in the folder is named on the standard error stream, unless it is hidden.
std::vector<std::filesystem::path> images_in(const std::filesystem::path& folder);

// For each image, a path in `folder` with the same name. One whose format cannot be written gets ".png"
// added.
std::vector<std::filesystem::path> outputs_for(const std::vector<std::filesystem::path>& images,
                                               const std::filesystem::path& folder);

// Creates the folder if need be.
void make_output_folder(const std::filesystem::path& folder);

}  // namespace examples
