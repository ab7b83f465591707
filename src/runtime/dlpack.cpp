#include <cuimg/dlpack.hpp>

#include <algorithm>
#include <array>
#include <climits>

#include "src/base/fail.hpp"
#include "src/base/tensor_view.hpp"
#include "src/runtime/gpu/runtime.hpp"

namespace cuimg::detail {
namespace {

constexpr const char* importing = "from_dlpack";

// DLPack's numbers.
enum DeviceType { cpu = 1, cuda = 2, cuda_host = 3, cuda_managed = 13 };
enum TypeCode { signed_integer = 0, unsigned_integer = 1, floating = 2, boolean = 6 };

struct TypeName {
    Type type;
    TypeCode code;
};
constexpr std::array<TypeName, 7> type_names{{{Type::u8, unsigned_integer},
                                              {Type::u16, unsigned_integer},
                                              {Type::s16, signed_integer},
                                              {Type::s32, signed_integer},
                                              {Type::f16, floating},
                                              {Type::f32, floating},
                                              {Type::u8, boolean}}};

int bits_of(Type type) {
    return static_cast<int>(8 * sample_bytes(type));
}

Type type_of(const DlpackFields& fields) {
    for (const TypeName& name : type_names) {
        if (fields.type_code == name.code && fields.bits == bits_of(name.type) && fields.lanes == 1)
            return name.type;
    }
    fail(ErrorCode::unsupported_format, importing, "dtype has code ", fields.type_code, ", ", fields.bits,
         " bits and ", fields.lanes, " lanes; accepted: uint8, uint16, int16, int32, float16, float32, bool");
}

Memory memory_of(const DlpackFields& fields) {
    if (fields.device_type == cpu) return Memory::host;
    if (fields.device_type == cuda_host) return Memory::pinned;
    if (fields.device_type == cuda_managed) return Memory::device;
    if (fields.device_type != cuda) {
        fail(ErrorCode::invalid_argument, importing, "device_type is ", fields.device_type,
             "; accepted: kDLCPU, kDLCUDA, kDLCUDAHost, kDLCUDAManaged");
    }
    if (fields.device_id != gpu::current_index(importing)) {
        fail(ErrorCode::memory_mismatch, importing, "the tensor is on GPU ", fields.device_id,
             ", but the current one is ", gpu::current_index(importing), "; call select_gpu first");
    }
    return Memory::device;
}

std::string listed(const std::int64_t* values, int count) {
    std::string text = "(";
    for (int i = 0; i < count; ++i) text += (i == 0 ? "" : ", ") + describe(values[i]);
    return text + ")";
}

// A tensor's dimensions. Past its last, they have length 1.
class Shape {
public:
    Shape(const DlpackFields& fields, const std::int64_t* lengths, const std::int64_t* strides)
        : count_(fields.dimensions), lengths_(lengths), strides_(strides) {
        if (lengths == nullptr) fail(ErrorCode::invalid_argument, importing, "shape is null");
        if (std::any_of(lengths, lengths + count_,
                        [](std::int64_t length) { return length < 0 || length > INT_MAX; })) {
            refuse("a length must be from 0 to 2^31 - 1");
        }
    }

    int length(int dimension) const { return dimension < count_ ? static_cast<int>(lengths_[dimension]) : 1; }

    // In samples. One that is left out, or never taken, is `packed`.
    std::int64_t stride(int dimension, std::int64_t packed) const {
        const bool is_empty = std::count(lengths_, lengths_ + count_, 0) > 0;
        return strides_ == nullptr || length(dimension) == 1 || is_empty ? packed : strides_[dimension];
    }

    [[noreturn]] void refuse(const char* reason) const {
        fail(ErrorCode::invalid_argument, importing, "the shape is ", listed(lengths_, count_),
             strides_ != nullptr ? " with strides " + listed(strides_, count_) : "", "; ", reason);
    }

private:
    int count_;
    const std::int64_t* lengths_;
    const std::int64_t* strides_;
};

// Pinned memory goes out as the CPU's, because PyTorch refuses kDLCUDAHost.
DlpackFields exported(void* data, Type type, Memory memory, int dimensions) {
    const auto* name = std::find_if(type_names.begin(), type_names.end(),
                                    [&](TypeName known) { return known.type == type; });
    return {data,
            memory == Memory::device ? cuda : cpu,
            memory == Memory::device ? gpu::current_index("to_dlpack") : 0,
            name->code,
            bits_of(type),
            1,
            dimensions};
}

void check_writable(const DlpackSource& source) {
    if (source.is_read_only)
        fail(ErrorCode::invalid_argument, importing,
             "the tensor is read-only; view an input with const_from_dlpack()");
}

ImageView image_of(const DlpackSource& source) {
    const DlpackFields& fields = source.fields;
    if (fields.dimensions < 2 || fields.dimensions > 4) {
        fail(ErrorCode::invalid_argument, importing, "ndim is ", fields.dimensions,
             "; accepted: (H, W), (H, W, C) or (1, H, W, C)");
    }
    const Shape all(fields, source.shape, source.strides);
    const int rows = fields.dimensions == 4 ? 1 : 0;
    if (rows == 1 && all.length(0) != 1) all.refuse("that is a batch, so take one item of it");
    const Size size{all.length(rows + 1), all.length(rows)};
    const Format format{type_of(fields), all.length(rows + 2)};
    if (format.channels < 1 || format.channels > max_channels)
        all.refuse("an image has its 1 to 4 channels last");
    if (all.stride(rows + 2, 1) != 1 || all.stride(rows + 1, format.channels) != format.channels) {
        all.refuse("a row must be interleaved pixels without gaps, so make the tensor contiguous");
    }
    const std::int64_t row_samples = std::int64_t{size.width} * format.channels;
    const std::int64_t pitch = all.stride(rows, row_samples);
    if (pitch < row_samples || pitch > static_cast<std::int64_t>(max_image_bytes)) {
        all.refuse("each row must come after the one before, so make the tensor contiguous");
    }
    return {fields.data, size, pitch * sample_bytes(format.type), format, memory_of(fields)};
}

}  // namespace

ConstImageView const_image_from_dlpack(const DlpackSource& source) {
    return image_of(source);
}

ImageView image_from_dlpack(const DlpackSource& source) {
    check_writable(source);
    return image_of(source);
}

TensorView tensor_from_dlpack(const DlpackSource& source, TensorLayout layout) {
    check_writable(source);
    const DlpackFields& fields = source.fields;
    if (fields.dimensions != 4)
        fail(ErrorCode::invalid_argument, importing, "ndim is ", fields.dimensions, "; a batch has 4");
    const Shape all(fields, source.shape, source.strides);
    const int rows = layout == TensorLayout::nchw ? 2 : 1;
    const TensorView tensor{fields.data,
                            all.length(0),
                            {all.length(rows + 1), all.length(rows)},
                            {type_of(fields), all.length(layout == TensorLayout::nchw ? 1 : 3)},
                            layout,
                            memory_of(fields)};
    checked_bytes(importing, tensor);
    const DlpackLayout packed = dlpack_layout(tensor);
    for (int dimension = 0; dimension < 4; ++dimension) {
        if (all.stride(dimension, packed.strides[dimension]) != packed.strides[dimension])
            all.refuse("a batch must be contiguous");
    }
    return tensor;
}

DlpackLayout dlpack_layout(ImageView image) {
    const Format format = image.format();
    return {exported(image.data(), format.type, image.memory(), 3),
            {image.height(), image.width(), format.channels},
            {static_cast<std::int64_t>(image.pitch() / sample_bytes(format.type)), format.channels, 1}};
}

DlpackLayout dlpack_layout(const TensorView& tensor) {
    checked_bytes("to_dlpack", tensor);
    DlpackLayout layout{exported(tensor.data, tensor.format.type, tensor.memory, 4),
                        {tensor.batch, tensor.size.height, tensor.size.width, tensor.format.channels},
                        {0, 0, 0, 1}};
    if (tensor.layout == TensorLayout::nchw)
        std::rotate(layout.shape + 1, layout.shape + 3, layout.shape + 4);
    for (int dimension = 3; dimension > 0; --dimension)
        layout.strides[dimension - 1] = layout.strides[dimension] * layout.shape[dimension];
    return layout;
}

}  // namespace cuimg::detail
