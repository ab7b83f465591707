// Samples as doubles, which hold every type exactly. Nothing here shares code with the library.
#pragma once

#include <cuimg/color.hpp>
#include <cuimg/format.hpp>

#include <array>
#include <cstdint>
#include <limits>
#include <random>
#include <vector>

namespace cuimg::test {

inline constexpr std::array all_types{Type::u8, Type::u16, Type::s16, Type::s32, Type::f16, Type::f32};
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

inline constexpr Format u8c1{Type::u8, 1};
inline constexpr Format u8c3{Type::u8, 3};
inline constexpr Format u8c4{Type::u8, 4};
inline constexpr Format s16c1{Type::s16, 1};
inline constexpr Format f32c1{Type::f32, 1};
inline constexpr Format f32c3{Type::f32, 3};
inline constexpr ChannelOrder rgb = ChannelOrder::rgb;

std::vector<Format> all_formats();

constexpr bool is_float(Type type) {
    return type == Type::f16 || type == Type::f32;
}

// Of an integer type.
double type_min(Type type);
double type_max(Type type);

// The nearest sample: ties to even, integers saturated, and NaN as an integer 0.
double nearest(Type type, double value);

// `value` must be a sample of the type.
void encode(Type type, double value, std::uint8_t* bytes);
double decode(Type type, const std::uint8_t* bytes);

enum class Draw {
    anything,  // The whole range, with its corners; for floats, infinities, NaN and subnormals too.
    colors,    // The same for integers, but floats in 0..1, with many equal.
};

double random_sample(Type type, Draw draw, std::mt19937& random);

}  // namespace cuimg::test
