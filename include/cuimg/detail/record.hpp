// A parameter's value, of any of the types that a parameter can have.
#pragma once

#include <cuimg/color.hpp>
#include <cuimg/geometry.hpp>
#include <cuimg/options.hpp>
#include <cuimg/orientation.hpp>
#include <cuimg/per_channel.hpp>
#include <cuimg/transforms.hpp>

#include <cstring>
#include <type_traits>

namespace cuimg::detail {

enum class RecordType { number, scalar, color_matrix, affine_matrix, homography, rect, flip };

template <class T>
inline constexpr bool is_record =
    is_one_of<T, double, Scalar, ColorMatrix, AffineMatrix, Homography, Rect, Flip>;

template <class T>
constexpr RecordType record_type() {
    static_assert(is_record<T>,
                  "accepted: double, Scalar, ColorMatrix, AffineMatrix, Homography, Rect and Flip");
    if (std::is_same_v<T, Scalar>) return RecordType::scalar;
    if (std::is_same_v<T, ColorMatrix>) return RecordType::color_matrix;
    if (std::is_same_v<T, AffineMatrix>) return RecordType::affine_matrix;
    if (std::is_same_v<T, Homography>) return RecordType::homography;
    if (std::is_same_v<T, Rect>) return RecordType::rect;
    return std::is_same_v<T, Flip> ? RecordType::flip : RecordType::number;
}

struct Record {
    RecordType type = RecordType::number;
    // The value's own bytes. A number is kept as a Scalar of one value, which starts with that number.
    alignas(double) unsigned char bytes[sizeof(ColorMatrix)] = {};

    template <class T>
    static Record of(const T& value) {
        Record record{record_type<T>()};
        const std::conditional_t<std::is_same_v<T, double>, Scalar, T> kept(value);
        std::memcpy(record.bytes, &kept, sizeof kept);
        return record;
    }

    template <class T>
    T as() const {
        T value{};
        std::memcpy(static_cast<void*>(&value), bytes, sizeof value);
        return value;
    }
};

}  // namespace cuimg::detail
