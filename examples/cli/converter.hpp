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
    Converter(std::vector<Step> steps, Processor processor, Explaining explaining,
              std::optional<BlobTable> blobs);

    void convert_file(const std::filesystem::path& input, const std::filesystem::path& output);

    // Goes on past a file that fails, and then throws at the end.
    void convert_folder(const std::filesystem::path& input, const std::filesystem::path& output);

private:
    void convert(const std::filesystem::path& input, const std::filesystem::path& output,
                 const std::string& progress);
    Job& job_for(const cuimg::Image& source);

    std::vector<Step> steps_;
    Processor processor_;
    Explaining explaining_;
    std::optional<BlobTable> blobs_;
    std::string processor_name_ = "CPU";
    std::optional<Job> job_;  // It serves the next file too, if that is alike.
};

}  // namespace examples
