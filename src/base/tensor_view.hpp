#pragma once

#include <cuimg/tensor.hpp>

namespace cuimg {

// Checks a tensor, and gives its bytes as one tall image.
ImageView checked_bytes(const char* operation, const TensorView& tensor);

}  // namespace cuimg
