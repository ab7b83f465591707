/// @file
/// Views to and from DLPack tensors, as PyTorch, CuPy and CV-CUDA exchange them. Nothing is copied. Opt-in:
/// cuimg.hpp leaves it out, and it includes nothing of DLPack's, so it works with your copy of that header.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/image.hpp>
#include <cuimg/tensor.hpp>

#include <cstdint>
#include <type_traits>
#include <utility>

namespace cuimg {
namespace detail {

// A DLTensor's fields, apart from its arrays.
struct DlpackFields {
    void* data;
    int device_type;
    int device_id;
    int type_code;
    int bits;
    int lanes;
    int dimensions;
};

struct DlpackLayout {
    DlpackFields fields;
    std::int64_t shape[4];
    std::int64_t strides[4];
};

// A tensor to be viewed.
struct DlpackSource {
    DlpackFields fields;
    const std::int64_t* shape;
    const std::int64_t* strides;
    bool is_read_only;
};

CUIMG_API ConstImageView const_image_from_dlpack(const DlpackSource& source);
CUIMG_API ImageView image_from_dlpack(const DlpackSource& source);
CUIMG_API TensorView tensor_from_dlpack(const DlpackSource& source, TensorLayout layout);
CUIMG_API DlpackLayout dlpack_layout(ImageView image);
CUIMG_API DlpackLayout dlpack_layout(const TensorView& tensor);

template <class Managed, class = void>
inline constexpr bool is_managed = false;
template <class Managed>
inline constexpr bool is_managed<Managed, std::void_t<decltype(Managed::dl_tensor)>> = true;

template <class Managed, class = void>
inline constexpr bool has_version = false;
template <class Managed>
inline constexpr bool has_version<Managed, std::void_t<decltype(Managed::version)>> = true;

inline constexpr std::uint64_t dlpack_read_only_flag = 1;

template <class Tensor>
DlpackSource source_of(const Tensor& tensor) {
    if constexpr (is_managed<Tensor>) {
        DlpackSource source = source_of(tensor.dl_tensor);
        if constexpr (has_version<Tensor>) source.is_read_only = (tensor.flags & dlpack_read_only_flag) != 0;
        return source;
    } else {
        return {{tensor.data != nullptr ? static_cast<char*>(tensor.data) + tensor.byte_offset : nullptr,
                 static_cast<int>(tensor.device.device_type), tensor.device.device_id, tensor.dtype.code,
                 tensor.dtype.bits, tensor.dtype.lanes, tensor.ndim},
                tensor.shape,
                tensor.strides,
                false};
    }
}

template <class Managed>
Managed* managed_tensor(const DlpackLayout& layout, Image owner) {
    struct Context {
        DlpackLayout layout;
        Image owner;
        Managed managed;
    };
    // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): the device is set below.
    auto* context = new Context{layout, std::move(owner), {}};
    Managed& managed = context->managed;
    managed.manager_ctx = context;
    managed.deleter = [](Managed* self) { delete static_cast<Context*>(self->manager_ctx); };
    if constexpr (has_version<Managed>) managed.version = {1, 0};

    auto& tensor = managed.dl_tensor;
    const DlpackFields& fields = layout.fields;
    tensor.data = fields.data;
    tensor.device = {static_cast<decltype(tensor.device.device_type)>(fields.device_type), fields.device_id};
    tensor.ndim = fields.dimensions;
    tensor.dtype = {static_cast<std::uint8_t>(fields.type_code), static_cast<std::uint8_t>(fields.bits), 1};
    tensor.shape = context->layout.shape;
    tensor.strides = context->layout.strides;
    return &managed;
}

}  // namespace detail

/// Views a tensor of shape (H, W), (H, W, C) or (1, H, W, C). Its rows may have gaps, but its pixels may not.
/// Booleans count as u8. A tensor on a GPU must be on the current one.
///
/// It takes a `DLManagedTensorVersioned`, a `DLManagedTensor` or a `DLTensor`. Pass the first whole, and not
/// its `dl_tensor`, as only it says whether it is read-only.
/// @throws Error if it is read-only or cannot be viewed, and says why.
template <class Tensor>
ImageView from_dlpack(const Tensor& tensor) {
    return detail::image_from_dlpack(detail::source_of(tensor));
}

/// The same for an input, which may be read-only.
template <class Tensor>
ConstImageView const_from_dlpack(const Tensor& tensor) {
    return detail::const_image_from_dlpack(detail::source_of(tensor));
}

/// Views a contiguous, writable tensor of four dimensions, for to_tensor() to fill.
template <class Tensor>
TensorView from_dlpack(const Tensor& tensor, TensorLayout layout) {
    return detail::tensor_from_dlpack(detail::source_of(tensor), layout);
}

/// A new `DLManagedTensor` or `DLManagedTensorVersioned` of shape (H, W, C), for whoever gets it to delete:
/// `to_dlpack<DLManagedTensor>(view)`. The pixels must outlive it. Device memory is taken to be the current
/// GPU's.
template <class Managed>
Managed* to_dlpack(ImageView image) {
    return detail::managed_tensor<Managed>(detail::dlpack_layout(image), Image());
}

/// The same, but the tensor owns the pixels.
template <class Managed>
Managed* to_dlpack(Image&& image) {
    const detail::DlpackLayout layout = detail::dlpack_layout(image);
    return detail::managed_tensor<Managed>(layout, std::move(image));
}

/// The same for a batch.
template <class Managed>
Managed* to_dlpack(const TensorView& tensor) {
    return detail::managed_tensor<Managed>(detail::dlpack_layout(tensor), Image());
}

}  // namespace cuimg
