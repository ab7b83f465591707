// to_tensor() with a cubic, Lanczos or Pillow interpolation. Each item goes through a pipeline of its own.
#pragma once

#include <cuimg/tensor.hpp>

namespace cuimg {

// Everything has been checked. `dst` is a tensor_item().
void write_two_pass_item(const BatchItem& item, const TensorShape& shape, const TensorOptions& options,
                         ImageView dst, StreamRef stream);

}  // namespace cuimg
