// What resize and to_tensor share.
#pragma once

#include <cuimg/resize.hpp>

#include "kernels/functors/parts/interpolation.hpp"
#include "src/base/fail.hpp"

namespace cuimg {

// Calls `visit` with the kernels' type for an interpolation.
template <class Visit>
auto with_method(const char* operation, Interpolation interpolation, Visit visit) {
    check_enum(operation, "interpolation", interpolation, Interpolation::area);
    if (interpolation == Interpolation::nearest) return visit(kernels::Nearest{});
    return interpolation == Interpolation::bilinear ? visit(kernels::Bilinear{}) : visit(kernels::Area{});
}

}  // namespace cuimg
