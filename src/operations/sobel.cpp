#include <cuimg/sobel.hpp>

#include "kernels/functors/sobel.hpp"
#include "src/core/fail.hpp"
#include "src/dispatch/stencil.hpp"

namespace cuimg {
namespace {

using kernels::Gradient;
using kernels::SobelFilters;

StencilOperation sobel_operation(Axis axis) {
    constexpr const char* name = "sobel";
    check_enum(name, "axis", axis, Axis::y);
    return axis == Axis::x ? stencil<SobelFilters<Gradient::x>>(name)
                           : stencil<SobelFilters<Gradient::y>>(name);
}

StencilOperation magnitude_operation(Norm norm) {
    constexpr const char* name = "sobel_magnitude";
    check_enum(name, "norm", norm, Norm::l2);
    return norm == Norm::l1 ? stencil<SobelFilters<Gradient::l1>>(name)
                            : stencil<SobelFilters<Gradient::l2>>(name);
}

}  // namespace

void sobel(ConstImageView src, ImageView dst, Axis axis, StreamRef stream) {
    sobel(src, dst, axis, FilterOptions(), stream);
}

void sobel(ConstImageView src, ImageView dst, Axis axis, const FilterOptions& options, StreamRef stream) {
    run(sobel_operation(axis), src, dst, options, stream);
}

void sobel_magnitude(ConstImageView src, ImageView dst, Norm norm, StreamRef stream) {
    sobel_magnitude(src, dst, norm, FilterOptions(), stream);
}

void sobel_magnitude(ConstImageView src, ImageView dst, Norm norm, const FilterOptions& options,
                     StreamRef stream) {
    run(magnitude_operation(norm), src, dst, options, stream);
}

}  // namespace cuimg
