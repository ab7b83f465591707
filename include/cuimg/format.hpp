/// @file
/// What a pixel is made of.
#pragma once

#include <cuimg/detail/export.hpp>

#include <cstddef>
#include <string>

namespace cuimg {

/// The type of one sample: unsigned, signed or floating-point, and its bits.
enum class Type { u8, u16, s16, s32, f16, f32 };

/// The most channels that a pixel can have.
inline constexpr int max_channels = 4;

/// A pixel of 1 to 4 interleaved samples.
struct Format {
    Type type = Type::u8;
    int channels = 1;
};

constexpr bool operator==(Format a, Format b) noexcept {
    return a.type == b.type && a.channels == b.channels;
}
constexpr bool operator!=(Format a, Format b) noexcept {
    return !(a == b);
}

/// The size of one sample.
constexpr std::size_t sample_bytes(Type type) noexcept {
    if (type == Type::u8) return 1;
    return type == Type::s32 || type == Type::f32 ? 4 : 2;
}

/// The size of one pixel.
constexpr std::size_t pixel_bytes(Format format) noexcept {
    return sample_bytes(format.type) * static_cast<std::size_t>(format.channels);
}

/// A type's name, such as "u8".
CUIMG_API std::string to_string(Type type);

/// A format's name, such as "u8c3".
CUIMG_API std::string to_string(Format format);

}  // namespace cuimg
