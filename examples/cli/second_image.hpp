// An image that a step names: a file, or with @NAME, what keep:NAME has kept.
#pragma once

#include <memory>
#include <string>

#include "examples/cli/picture.hpp"

namespace examples {

class SecondImage {
public:
    // Reads the file now, so that a bad one is reported before any work.
    explicit SecondImage(std::string text);

    // As it is. Throws if its size differs from the picture's.
    Input beside(Picture& picture) const;
    // The same in the picture's format. If only it has colour, the picture gets that too.
    Input as_partner_of(Picture& picture) const;

private:
    std::string text_;
    std::shared_ptr<const cuimg::Image> file_;  // Null for @NAME, unless a file is called so too.
};

}  // namespace examples
