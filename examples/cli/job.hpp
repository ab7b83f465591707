// What the program does to images of one kind: one pipeline, with its further inputs and its
// result.
#pragma once

#include <vector>

#include "examples/cli/step.hpp"
#include "examples/common/image_file.hpp"

namespace examples {

// All that the steps depend on.
struct SourceKind {
    cuimg::Size size;
    cuimg::Format format;
    Traits traits;

    explicit SourceKind(const ImageFile& file);
    bool operator==(const SourceKind& other) const;
};

class Job {
public:
    Job(const SourceKind& source, const std::vector<Step>& steps, cuimg::Processor processor);

    bool takes(const SourceKind& source) const { return source == source_; }

    // What is still true of the result.
    Metadata metadata_from(const Metadata& source) const;

    std::string explain() const;
    // The result lasts until the next run.
    cuimg::ConstImageView run(cuimg::ConstImageView source);

private:
    void run_steps(const cuimg::Pipeline& steps, cuimg::ConstImageView source, std::size_t further_inputs,
                   const cuimg::OutputImages& outputs) const;

    SourceKind source_;
    cuimg::Processor processor_;
    Picture picture_;
    cuimg::Image result_;
};

}  // namespace examples
