// What the program does to an image of one size and format: one pipeline, with its further inputs and its
// result.
#pragma once

#include <vector>

#include "examples/cli/step.hpp"

namespace examples {

class Job {
public:
    Job(const cuimg::ImageLayout& source, const std::vector<Step>& steps, cuimg::Processor processor);

    bool takes(const cuimg::ImageLayout& source) const {
        return source.size() == source_size_ && source.format() == picture_.steps.source().format();
    }

    std::string explain() const;
    // The result lasts until the next run.
    cuimg::ConstImageView run(cuimg::ConstImageView source);

private:
    cuimg::Size source_size_;
    cuimg::Processor processor_;
    Picture picture_;
    cuimg::Image result_;
};

}  // namespace examples
