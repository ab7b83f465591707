// A resize with FourthChannel::alpha.
#pragma once

#include <memory>

#include "src/graph/nodes/node.hpp"
#include "src/operations/composite.hpp"

namespace cuimg {

// Runs `resize` between premultiplying and its inverse. Both nodes are unbound. A launch needs Call::scratch.
std::unique_ptr<Node> premultiplied_resize_node(std::unique_ptr<Node> resize, Unpremultiplied rounding);

}  // namespace cuimg
