// The kernels for erosion and dilation by large rectangles of bytes, and by large shapes.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/core/type_list.hpp"
#include "kernels/functors/parts/extreme.hpp"

namespace cuimg::kernels {

using BothExtremes = TypeList<Keeps::Least, Keeps::Greatest>;
CUIMG_COMPILE_AHEAD(RectangleEngine, BothExtremes);
CUIMG_COMPILE_AHEAD(ShapeEngine, BothExtremes);

}  // namespace cuimg::kernels
