/// @file
/// Views of OpenCV's matrices. Opt-in: cuimg.hpp leaves it out, and it includes nothing of OpenCV's.
#pragma once

#include <cuimg/error.hpp>
#include <cuimg/image_view.hpp>

#include <string>
#include <type_traits>

namespace cuimg {
namespace detail {

// OpenCV's matrix classes are told apart by a member that only one of them has.
template <class Matrix, class = void>
inline constexpr bool is_cv_mat = false;
template <class Matrix>
inline constexpr bool is_cv_mat<Matrix, std::void_t<decltype(&Matrix::datalimit)>> = true;

template <class Matrix, class = void>
inline constexpr bool is_cv_host_mem = false;
template <class Matrix>
inline constexpr bool is_cv_host_mem<Matrix, std::void_t<decltype(&Matrix::alloc_type)>> = true;

inline Type type_of_cv_depth(int depth) {
    switch (depth) {
        case 0: return Type::u8;
        case 2: return Type::u16;
        case 3: return Type::s16;
        case 4: return Type::s32;
        case 5: return Type::f32;
        case 7: return Type::f16;
        default:
            throw Error(ErrorCode::unsupported_format,
                        "view_of: the matrix has depth " + std::to_string(depth) +
                            "; accepted: CV_8U, CV_16U, CV_16S, CV_32S, CV_16F, CV_32F");
    }
}

template <class Geometry, class = void>
inline constexpr bool is_cv_rect = false;
template <class Geometry>
inline constexpr bool is_cv_rect<Geometry, std::void_t<decltype(&Geometry::x)>> = true;

}  // namespace detail

/// A Size from a `cv::Size`, or a Rect from a `cv::Rect`.
template <class Geometry>
constexpr auto from_cv(const Geometry& geometry) {
    if constexpr (detail::is_cv_rect<Geometry>) {
        return Rect{geometry.x, geometry.y, geometry.width, geometry.height};
    } else {
        return Size{geometry.width, geometry.height};
    }
}

/// The other way: `to_cv<cv::Size>(image.size())`.
template <class CvSize>
CvSize to_cv(Size size) {
    return {size.width, size.height};
}
/// `to_cv<cv::Rect>(box)`.
template <class CvRect>
CvRect to_cv(Rect rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

/// Views a `cv::Mat` (host), `cv::cuda::HostMem` (pinned) or `cv::cuda::GpuMat` (device) without a copy.
///
/// A const matrix gives a ConstImageView, and any other an ImageView. The view does not keep the pixels
/// alive.
template <class Matrix>
auto view_of(Matrix&& matrix) {
    using Plain = std::decay_t<Matrix>;
    using View =
        std::conditional_t<std::is_const_v<std::remove_reference_t<Matrix>>, ConstImageView, ImageView>;

    Memory memory = detail::is_cv_host_mem<Plain> ? Memory::pinned : Memory::device;
    if constexpr (detail::is_cv_mat<Plain>) {
        memory = Memory::host;
        if (matrix.dims > 2) {
            throw Error(
                ErrorCode::invalid_argument,
                "view_of: the matrix has " + std::to_string(matrix.dims) + " dimensions; accepted: 2");
        }
    }
    const Format format{detail::type_of_cv_depth(matrix.depth()), matrix.channels()};
    if constexpr (detail::is_cv_mat<Plain>) {
        // OpenCV 5 makes a one-dimensional matrix of a vector. It is one row, and its step is a pixel's.
        if (matrix.dims < 2)
            return View(matrix.data, Size{matrix.cols, matrix.rows}, matrix.cols * pixel_bytes(format),
                        format, memory);
    }
    return View(matrix.data, Size{matrix.cols, matrix.rows}, static_cast<std::size_t>(matrix.step), format,
                memory);
}

}  // namespace cuimg
