#include "npp/request.hpp"

#include <cuimg/accumulate.hpp>

#include <cstdint>

namespace cuimg::npp {
namespace {

NppStatus status_of(ErrorCode code) {
    switch (code) {
        case ErrorCode::wrong_architecture: return NPP_NOT_SUFFICIENT_COMPUTE_CAPABILITY;
        case ErrorCode::no_gpu:
        case ErrorCode::out_of_memory:
        case ErrorCode::cuda: return NPP_CUDA_KERNEL_EXECUTION_ERROR;
        default: return NPP_BAD_ARGUMENT_ERROR;
    }
}

}  // namespace

Request::Request(Operation operation, Layout layout, NppiSize roi) noexcept
    : operation_(operation), layout_(layout), size_{roi.width, roi.height} {}

Request& Request::add_source(const Plane& plane) noexcept {
    sources_[source_count_++] = plane;
    return *this;
}

Request& Request::constant(double value) noexcept {
    constants_[0] = value;
    return *this;
}

Request& Request::mask(const Npp8u* data, int step) noexcept {
    mask_ = {data, step, Type::u8};
    return *this;
}

Request& Request::rounding(NppRoundMode mode) noexcept {
    mode_ = mode;
    return *this;
}

Request& Request::scale(int exponent) noexcept {
    scale_ = exponent;
    return *this;
}

Format Request::format_of(const Plane& plane) const noexcept {
    if (layout_ == Layout::C1) return {plane.type, 1};
    return {plane.type, layout_ == Layout::C3 ? 3 : 4};
}

ConstImageView Request::view_of(const Plane& plane) const {
    return {plane.data, size_, static_cast<std::size_t>(plane.step), format_of(plane), Memory::device};
}

// The library would refuse all this too, but with one code where NPP has several.
NppStatus Request::check(const Plane& plane) const noexcept {
    if (plane.data == nullptr) return NPP_NULL_POINTER_ERROR;
    if (size_.width < 0 || size_.height < 0) return NPP_SIZE_ERROR;
    if (size_.width == 0 || size_.height == 0) return NPP_SUCCESS;
    if (plane.step < 0 ||
        static_cast<std::size_t>(plane.step) < size_.width * pixel_bytes(format_of(plane))) {
        return NPP_STEP_ERROR;
    }
    if (plane.step % sample_bytes(plane.type) != 0) return NPP_NOT_EVEN_STEP_ERROR;
    return reinterpret_cast<std::uintptr_t>(plane.data) % sample_bytes(plane.type) == 0 ? NPP_SUCCESS
                                                                                        : NPP_ALIGNMENT_ERROR;
}

NppStatus Request::check() const noexcept {
    if (lacks_constants_) return NPP_NULL_POINTER_ERROR;
    NppStatus status = check(destination_);
    for (int i = 0; i < source_count_ && status == NPP_SUCCESS; ++i) status = check(sources_[i]);
    if (mask_ && status == NPP_SUCCESS) status = check(*mask_);
    if (status != NPP_SUCCESS) return status;
    if (mode_ < NPP_RND_NEAR || mode_ > NPP_RND_ZERO) return NPP_ROUND_MODE_NOT_SUPPORTED_ERROR;
    return scale_ < -max_scale || scale_ > max_scale ? NPP_SCALE_RANGE_ERROR : NPP_SUCCESS;
}

WriteOptions Request::write_options() const {
    WriteOptions options;
    if (layout_ == Layout::AC4) options.alpha = Alpha::leave;
    if (mask_) options.mask = view_of(*mask_);
    return options;
}

Rounding Request::quotient_rounding() const {
    // That NPP's 32-bit division truncates at scale 0 breaks its own rule, but programs rely on it.
    const bool divides = operation_ == Operation::Div || operation_ == Operation::DivC;
    if (mode_ == NPP_RND_ZERO || (divides && destination_.type == Type::s32 && scale_ == 0))
        return Rounding::toward_zero;
    return mode_ == NPP_RND_FINANCIAL ? Rounding::half_away_from_zero : Rounding::half_to_even;
}

void Request::launch(cudaStream_t stream) const {
    const WriteOptions unscaled = write_options();
    const ArithmeticOptions with{unscaled, Scale{scale_}};
    const ConstImageView first = view_of(sources_[0]);
    const ConstImageView second = source_count_ > 1 ? view_of(sources_[1]) : ConstImageView();
    const ImageView dst(output_, size_, static_cast<std::size_t>(destination_.step), format_of(destination_),
                        Memory::device);
    Scalar constant;
    for (int channel = 0; channel < dst.format().channels; ++channel) constant.push_back(constants_[channel]);

    switch (operation_) {
        case Operation::Add: return add(first, second, dst, with, stream);
        case Operation::Sub: return subtract(second, first, dst, with, stream);
        case Operation::Mul: return multiply(first, second, dst, with, stream);
        case Operation::Div:
        case Operation::Div_Round: return divide(second, first, dst, {with, quotient_rounding()}, stream);
        case Operation::MulScale: return multiply_scaled(first, second, dst, unscaled, stream);
        case Operation::AbsDiff: return absdiff(first, second, dst, with, stream);
        case Operation::AddC: return add(first, constant, dst, with, stream);
        case Operation::SubC: return subtract(first, constant, dst, with, stream);
        case Operation::MulC: return multiply(first, constant, dst, with, stream);
        case Operation::DivC: return divide(first, constant, dst, {with, quotient_rounding()}, stream);
        case Operation::MulCScale: return multiply_scaled(first, constant, dst, unscaled, stream);
        case Operation::AbsDiffC: return absdiff(first, constant, dst, with, stream);
        case Operation::Abs: return abs(first, dst, with, stream);
        case Operation::Sqr: return square(first, dst, with, stream);
        case Operation::Sqrt: return sqrt(first, dst, with, stream);
        case Operation::Ln: return log(first, dst, with, stream);
        case Operation::Exp: return exp(first, dst, with, stream);
        case Operation::AddWeighted: return accumulate_weighted(first, dst, constant[0], unscaled, stream);
        case Operation::AddSquare: return accumulate_square(first, dst, unscaled, stream);
        case Operation::AddProduct: return accumulate_product(first, second, dst, unscaled, stream);
    }
}

NppStatus Request::run(cudaStream_t stream) const noexcept try {
    const NppStatus status = check();
    if (status == NPP_SUCCESS) launch(stream);
    return status;
} catch (const Error& error) {
    return status_of(error.code());
} catch (...) {
    return NPP_ERROR;
}

}  // namespace cuimg::npp
