// Image files, through OpenCV and libtiff. Colour is BGR or BGRA. Failures are std::runtime_error, with one
// line that names the file.
#pragma once

#include <cuimg/image.hpp>

#include <filesystem>

namespace examples {

// A host image at the file's own depth, with its alpha, and upright if it is a photo.
cuimg::Image read_image(const std::filesystem::path& path);

bool has_image_extension(const std::filesystem::path& path);

// Throws if the folder, or the file that is there already, rules out writing it.
void check_writable(const std::filesystem::path& path);
// The same for an image, whose extension must also be known.
void check_output_path(const std::filesystem::path& path);

// Writes a host image in the format that the extension names, or throws if that would lose depth or alpha.
// The file is replaced whole or not at all.
void write_image(const std::filesystem::path& path, cuimg::ConstImageView image);

}  // namespace examples
