// The resizes from Interpolation::cubic on.
#pragma once

#include <cuimg/resize.hpp>

#include <memory>

#include "src/graph/nodes/node.hpp"

namespace cuimg {

// `scratch` is a direct call's, and may be null.
std::unique_ptr<Node> two_pass_resize_node(Interpolation interpolation, Scratch* scratch);

}  // namespace cuimg
