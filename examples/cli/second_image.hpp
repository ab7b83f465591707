// An image that a step names: a file, or with @NAME, what keep:NAME has kept.
#pragma once

#include <memory>
#include <string>

#include "examples/cli/picture.hpp"

namespace examples {

class SecondImage {
public:
    // As it is. Throws if its size differs from the picture's.
    Input beside(Picture& picture) const;
    // The same in the picture's format. If only it has colour, the picture gets that too.
    Input as_partner_of(Picture& picture) const;

private:
    // Steps get one from StepArguments::image(), which notes its file, so that no output replaces that.
    friend class StepArguments;
    // Reads the file now, so that a bad one is reported before any work.
    explicit SecondImage(std::string text);
    bool is_a_file() const { return file_ != nullptr; }

    std::string text_;
    std::shared_ptr<const cuimg::Image> file_;  // Null for @NAME, unless a file is called so too.
};

}  // namespace examples
