// Writes a formula as a functor. kernels/engines/formula/packets.cuh says how it is called.
#pragma once

#include <string>

#include "src/engines/formula/formula.hpp"

namespace cuimg {

// The functor's members are `float constants[]`, with at least one, and if it reads any, `float values[]`.
// The text depends on the formula's shape, and never on a constant's value.
std::string formula_source(const Formula& formula, const std::string& type_name);

// About how many GPU instructions it takes for each pixel.
int instructions_of(const Formula& formula);

}  // namespace cuimg
