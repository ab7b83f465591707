// Runs the steps on a file, or on a folder of them, and says how it goes.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "examples/cli/blob_table.hpp"
#include "examples/cli/job.hpp"

namespace examples {

using cuimg::Processor;

enum class Explaining { off, on };

class Converter {
public:
    Converter(StepList steps, Processor processor, Explaining explaining, std::optional<BlobTable> blobs);

    void convert_file(const std::filesystem::path& input, const std::filesystem::path& output);

    // Goes on past a file that fails, and then throws at the end.
    void convert_folder(const std::filesystem::path& input, const std::filesystem::path& output);

private:
    void convert(const std::filesystem::path& input, const std::filesystem::path& output,
                 const std::string& progress);
    Job& job_for(const SourceKind& source);
    // Adds the steps' files and the table of blobs, and throws if a file is both read and written, or written
    // twice.
    void check_files(std::vector<std::filesystem::path> inputs,
                     std::vector<std::filesystem::path> outputs) const;

    StepList steps_;
    Processor processor_;
    Explaining explaining_;
    std::optional<BlobTable> blobs_;
    std::string processor_name_ = "CPU";
    std::optional<Job> job_;  // Serves the next file too, if that is alike.
};

}  // namespace examples
