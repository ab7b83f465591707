// What a recipe asks of the images of a run. It is worked out once, as every run is checked against it.
#pragma once

#include <string>
#include <vector>

#include "src/graph/recipe.hpp"

namespace cuimg {

class ImageRules {
public:
    explicit ImageRules(const Recipe& recipe);

    // Checks the images' number, sizes, formats and overlaps. They may be in any kinds of memory.
    void check(const char* caller, const std::vector<ConstImageView>& inputs,
               const OutputImages& outputs) const;

private:
    struct Rule {
        std::string name;
        Format format;
        InPlace as_output = InPlace::refused;
    };

    std::size_t inputs_;
    std::vector<Rule> rules_;  // The inputs', and then the outputs'.
};

}  // namespace cuimg
