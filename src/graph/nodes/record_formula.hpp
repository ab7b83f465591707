// The step that computes a record from other records, for a number such as `mean[0] + 2 * deviation[0]`.
#pragma once

#include <vector>

#include "src/graph/nodes/step.hpp"

namespace cuimg {

// The step gives one record, with a value for each formula. Errors name the `operation` and its `parameter`.
Step record_formula_step(const char* operation, const char* parameter, const std::vector<Expr>& channels);

}  // namespace cuimg
