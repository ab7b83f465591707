/// @file
/// How the library reports a failure.
#pragma once

#include <cuimg/detail/export.hpp>

#include <stdexcept>
#include <string>

namespace cuimg {

/// The kind of a failure.
enum class ErrorCode {
    invalid_argument,    ///< A parameter, or the description of a view, is outside what is accepted.
    size_mismatch,       ///< The images of one call differ in size.
    unsupported_format,  ///< The operation does not take this format, or this combination of formats.
    memory_mismatch,     ///< Some images of one call are on the GPU and some are not.
    overlap,             ///< An output shares bytes with another image of the call.
    out_of_memory,       ///< An allocation failed, on the host or on the GPU, which is still usable.
    no_gpu,              ///< There is no usable GPU or driver, or the library was built without CUDA.
    wrong_architecture,  ///< The library was built without code for this GPU.
    cuda,                ///< Any other error of the CUDA runtime, or a formula that finds no NVRTC.
};

/// The library's only exception. Its message names the operation, the argument and what is accepted.
class CUIMG_API Error : public std::runtime_error {
public:
    Error(ErrorCode code, const std::string& message);

    ErrorCode code() const noexcept { return code_; }

private:
    ErrorCode code_;
};

}  // namespace cuimg
