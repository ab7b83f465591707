// The contrast engine's tables on the CPU, and their blending. See kernels/engines/contrast/layout.hpp.
#pragma once

#include <array>

#include "kernels/functors/contrast.hpp"

namespace cuimg::cpu {

std::array<kernels::u8, kernels::histogram_bins> equalizing_table(
    const kernels::ContrastArguments& arguments);

// It has tables of its own.
void clahe(const kernels::ContrastArguments& arguments, const kernels::ClippedEqualization& method);

}  // namespace cuimg::cpu
