// Samples as doubles, which hold every type exactly. Nothing here shares code with the library.
#pragma once

#include <cuimg/format.hpp>

#include <array>
#include <cstdint>
#include <limits>
#include <random>
#include <vector>

#include "tests/catalogue/short_names.hpp"

namespace cuimg::test {

using namespace short_names;

inline constexpr std::array all_types{Type::u8, Type::u16, Type::s16, Type::s32, Type::f16, Type::f32};
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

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
