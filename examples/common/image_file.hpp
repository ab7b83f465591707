// Image files. Colour is BGR or BGRA. Failures are std::runtime_error, with one line that names the file.
#pragma once

#include <cuimg/image.hpp>

#include <filesystem>

#include "examples/common/metadata.hpp"

namespace examples {

struct ImageFile {
    cuimg::Image image;  // On the host, at the file's own depth, with its alpha, and upright.
    Metadata metadata{};
};

ImageFile read_image(const std::filesystem::path& path);
// The same as 8-bit BGR, whatever the file holds.
ImageFile read_photo(const std::filesystem::path& path);

// Whether the extension is that of a format that can be written, or of one that can be read.
bool has_writable_extension(const std::filesystem::path& path);
bool has_image_extension(const std::filesystem::path& path);

// Throws if the folder, or the file that is there already, rules out writing it.
void check_writable(const std::filesystem::path& path);
// The same for an image, whose extension must also be known.
void check_output_path(const std::filesystem::path& path);

// Writes a host image in the format that the extension names, or throws if that would lose depth or alpha.
// Metadata is left out where the format cannot hold it, and a profile where it does not suit the channels.
// The file is replaced whole or not at all.
void write_image(const std::filesystem::path& path, cuimg::ConstImageView image, Metadata metadata);

}  // namespace examples
