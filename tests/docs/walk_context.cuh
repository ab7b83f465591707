// What the files in docs/adding-an-operation.md include.
#pragma once

#include "kernels/engines/pointwise.cuh"
#include "kernels/registry.cuh"
#include "src/dispatch/parameters.hpp"
#include "src/dispatch/pointwise.hpp"
#include "tests/support/operation_check.hpp"
