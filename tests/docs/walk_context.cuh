// What the files in docs/adding-an-operation.md include.
#pragma once

#include "kernels/compile_ahead.cuh"
#include "src/base/number_check.hpp"
#include "src/graph/nodes/pointwise_node.hpp"
#include "tests/support/operation_check.hpp"
