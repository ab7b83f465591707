// The host's side of the shape engine.
#pragma once

#include <functional>

#include "kernels/engines/shape/layout.hpp"
#include "kernels/functors/large_morphology.hpp"
#include "src/engines/window/job.hpp"

namespace cuimg {

// `has(x, y)` says whether the shape has that pixel of the window.
kernels::ShapeLookUps look_ups_of(Window window, const std::function<bool(int x, int y)>& has);

// `Which` is one of kernels::Keeps.
template <class Which>
void launch_shape(const WindowJob& job, const kernels::ShapeLookUps& shape);
template <class Which>
void run_shape_on_cpu(const WindowJob& job, const kernels::ShapeLookUps& shape);

}  // namespace cuimg
