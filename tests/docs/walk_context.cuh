// What the files in docs/adding-an-operation.md include.
#pragma once

#include "kernels/compile_ahead.cuh"
#include "src/base/parameters.hpp"
#include "src/graph/pointwise_node.hpp"
#include "tests/support/operation_check.hpp"
