#include "tests/support/samples.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace cuimg::test {
namespace {

template <class T>
void put(T value, std::uint8_t* bytes) {
    std::memcpy(bytes, &value, sizeof value);
}

template <class T>
T get(const std::uint8_t* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

// The exponent of an f16's leading bit, or that of the subnormals.
int half_exponent(double value) {
    return value == 0 ? -14 : std::max(std::ilogb(value), -14);
}

double nearest_half(double value) {
    if (!std::isfinite(value)) return value;
    const double step = std::ldexp(1, half_exponent(value) - 10);
    const double rounded = std::nearbyint(value / step) * step;
    return std::abs(rounded) > 65504 ? std::copysign(infinity, value) : rounded;
}

std::uint16_t half_bits(double value) {
    if (std::isnan(value)) return 0x7E00;
    const int sign = std::signbit(value) ? 0x8000 : 0;
    if (std::isinf(value)) return static_cast<std::uint16_t>(sign + 0x7C00);
    const int exponent = half_exponent(value);
    return static_cast<std::uint16_t>(sign + (exponent + 14) * 1024 +
                                      static_cast<int>(std::ldexp(std::abs(value), 10 - exponent)));
}

double half_value(std::uint16_t bits) {
    const int exponent = bits >> 10 & 31;
    const int fraction = bits & 1023;
    double magnitude = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
    if (exponent == 31) magnitude = fraction == 0 ? infinity : not_a_number;
    return bits >> 15 != 0 ? -magnitude : magnitude;
}

double random_integer(Type type, std::mt19937& random) {
    const std::array corners{type_min(type),     type_min(type) + 1, -1.0, 0.0, 1.0, 2.0,
                             type_max(type) - 1, type_max(type)};
    const auto count = static_cast<std::uint64_t>(type_max(type) - type_min(type) + 1);
    const double anywhere = type_min(type) + static_cast<double>(random() % count);
    switch (random() % 8) {
        case 0: return corners.at(random() % corners.size());
        case 1: return static_cast<double>(random() % 256);
        case 2: return std::ldexp(anywhere, -static_cast<int>(random() % (8 * sample_bytes(type))));
        default: return anywhere;
    }
}

double random_float(Draw draw, std::mt19937& random) {
    const double unit = std::ldexp(static_cast<double>(random()), -32);
    if (draw == Draw::colors) return random() % 2 == 0 ? unit : std::floor(unit * 5) / 4;
    constexpr std::array corners{0.0,  -0.0,  1.0,  -1.0,  infinity, -infinity, not_a_number,
                                 1e10, -1e10, 1e-7, 1e-42, 3e38,     65519.9,   65520.0};
    switch (random() % 8) {
        case 0: return corners.at(random() % corners.size());
        case 1: return std::floor(unit * 600) / 2 - 20;  // Ties, when rounded to an integer.
        case 2: return unit;
        default: return std::ldexp(unit - 0.5, static_cast<int>(random() % 40) - 15);
    }
}

}  // namespace

std::vector<Format> all_formats() {
    std::vector<Format> formats;
    for (const Type type : all_types) {
        for (int channels = 1; channels <= max_channels; ++channels) formats.push_back({type, channels});
    }
    return formats;
}

double type_min(Type type) {
    return type == Type::u8 || type == Type::u16 ? 0 : -type_max(type) - 1;
}

double type_max(Type type) {
    if (type == Type::u8) return 255;
    if (type == Type::u16) return 65535;
    return type == Type::s16 ? 32767 : 2147483647;
}

double nearest(Type type, double value) {
    if (type == Type::f32) return static_cast<float>(value);
    if (type == Type::f16) return nearest_half(value);
    // Adding 0 turns -0 into 0.
    return std::isnan(value) ? 0 : std::clamp(std::nearbyint(value), type_min(type), type_max(type)) + 0.0;
}

void encode(Type type, double value, std::uint8_t* bytes) {
    switch (type) {
        case Type::u8: return put(static_cast<std::uint8_t>(value), bytes);
        case Type::u16: return put(static_cast<std::uint16_t>(value), bytes);
        case Type::s16: return put(static_cast<std::int16_t>(value), bytes);
        case Type::s32: return put(static_cast<std::int32_t>(value), bytes);
        case Type::f16: return put(half_bits(value), bytes);
        case Type::f32: return put(static_cast<float>(value), bytes);
    }
}

double decode(Type type, const std::uint8_t* bytes) {
    switch (type) {
        case Type::u8: return get<std::uint8_t>(bytes);
        case Type::u16: return get<std::uint16_t>(bytes);
        case Type::s16: return get<std::int16_t>(bytes);
        case Type::s32: return get<std::int32_t>(bytes);
        case Type::f16: return half_value(get<std::uint16_t>(bytes));
        default: return get<float>(bytes);
    }
}

double random_sample(Type type, Draw draw, std::mt19937& random) {
    return nearest(type, is_float(type) ? random_float(draw, random) : random_integer(type, random));
}

}  // namespace cuimg::test
