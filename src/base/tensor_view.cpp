#include "src/base/tensor_view.hpp"

#include <algorithm>
#include <climits>

#include "src/base/fail.hpp"

namespace cuimg {

ImageView checked_bytes(const char* operation, const TensorView& tensor) {
    const Size size = tensor.size;
    check_format(operation, tensor.format);
    check_enum(operation, "layout", tensor.layout, TensorLayout::nhwc);
    if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > max_tensor_side) {
        fail(ErrorCode::invalid_argument, operation, "the tensor is ", size, "; accepted: sides from 1 to ",
             max_tensor_side);
    }
    if (tensor.batch < 0 || tensor.batch > INT_MAX / size.height) {
        fail(ErrorCode::invalid_argument, operation, "the tensor's batch is ", tensor.batch,
             "; accepted: 0 to ", INT_MAX / size.height);
    }
    try {
        return {tensor.data,
                {size.width, size.height * tensor.batch},
                size.width * pixel_bytes(tensor.format),
                tensor.format,
                tensor.memory};
    } catch (const Error& error) {
        fail(error.code(), operation, "the tensor is no sound ", error.what());
    }
}

}  // namespace cuimg
