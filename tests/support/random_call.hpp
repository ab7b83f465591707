// A sound call of any pointwise operation or filter, whose images lie among each other in one buffer.
#pragma once

#include <optional>

#include "tests/support/picture.hpp"
#include "tests/support/random_parameters.hpp"

namespace cuimg::test {

class RandomCall {
public:
    RandomCall(const Operation& operation, Size size, Memory memory, std::mt19937& random);

    const Operation& operation() const { return operation_; }
    const CallArguments& arguments() const { return arguments_; }

    // Any format at any place in the buffer. The rows of all views take turns, so two may or may not overlap.
    ImageView view_at(std::size_t offset, Size size, Format format);
    std::size_t offset_of(ConstImageView view) const;

    struct Outcome {
        std::optional<ErrorCode> error;
        std::string buffer;
    };

    // Each starts from the same buffer.
    Outcome run(const CallArguments& arguments);
    const std::string& untouched() const { return untouched_; }

private:
    const Operation& operation_;
    std::size_t pitch_;
    Image buffer_;
    std::string untouched_;
    CallArguments arguments_;
};

}  // namespace cuimg::test
