// Premultiplying and its inverse, for the resizes that are built on it.
#pragma once

#include "src/graph/nodes/pointwise_node.hpp"

namespace cuimg {

// How an integer colour is rounded when it is divided by alpha.
enum class Unpremultiplied { half_up, down };

PointwiseNode premultiply_node();
PointwiseNode unpremultiply_node(Unpremultiplied rounding);

}  // namespace cuimg
