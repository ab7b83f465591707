// The file of the option --blobs.
#pragma once

#include <cuimg/cuimg.hpp>

#include <filesystem>
#include <string>

namespace examples {

// With a folder of images, each line starts with its file's name.
enum class FileColumn { without, with };

class BlobTable {
public:
    // Throws if the file could not be written.
    BlobTable(std::filesystem::path path, FileColumn file_column);

    const std::filesystem::path& path() const { return path_; }

    // The lines for the 8-connected patches of a host image that are neither black nor transparent.
    std::string lines_for(const std::filesystem::path& file, cuimg::ConstImageView image,
                          cuimg::Processor processor) const;

    void add(const std::string& lines) { text_ += lines; }

    // The file is replaced whole or not at all.
    void write() const;

private:
    std::filesystem::path path_;
    FileColumn file_column_;
    std::string text_;
};

}  // namespace examples
