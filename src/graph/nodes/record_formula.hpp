// The step that computes a record from other records, for a number such as `mean[0] + 2 * deviation[0]`.
#pragma once

#include <vector>

#include "src/graph/nodes/step.hpp"

namespace cuimg {

// It gives one record, with a value for each formula. `operation` and `parameter` are what that is for.
Step record_formula_step(const char* operation, const char* parameter, const std::vector<Expr>& channels);

}  // namespace cuimg
