// The text of Pipeline::explain().
#pragma once

#include <string>

#include "src/graph/plan/program.hpp"

namespace cuimg {

std::string explanation_of(const Program& program);

}  // namespace cuimg
