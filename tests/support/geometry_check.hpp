// References for operations that move pixels.
#pragma once

#include <cmath>
#include <functional>

#include "tests/support/backend.hpp"
#include "tests/support/filter_check.hpp"
#include "tests/support/random_choice.hpp"

namespace cuimg::test {

inline constexpr std::array blended_types{Type::u8, Type::u16, Type::s16, Type::f16, Type::f32};

// `sample(x, y, channel)` is rounded to the type.
inline Picture picture_from(Size size, Format format, const std::function<double(int, int, int)>& sample) {
    Picture picture = Picture::of(size, format, {0});
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            for (int c = 0; c < format.channels; ++c)
                picture.at(x, y, c) = nearest(format.type, sample(x, y, c));
        }
    }
    return picture;
}

// Keys' cubic.
inline double cubic_weight(double distance, double a) {
    const double t = std::abs(distance);
    if (t < 1) return ((a + 2) * t - (a + 3)) * t * t + 1;
    return t < 2 ? a * (((t - 5) * t + 8) * t - 4) : 0;
}

using MovePixels = std::function<void(ConstImageView src, ImageView dst)>;

// Both images are at random offsets and pitches.
inline testing::AssertionResult moves_into(const Picture& input, const Picture& expected, Memory memory,
                                           std::mt19937& random, const MovePixels& move,
                                           Tolerance tolerance = {}) {
    const PlacedImage src(input, memory, Placement::random(random), Surround::nothing);
    const PlacedImage dst(Picture::of(expected.size, expected.format, {1}), memory, Placement::random(random),
                          Surround::guard_bytes);
    move(src.view(), dst.view());
    const testing::AssertionResult intact = dst.guards_intact();
    return intact ? same(Picture::read(dst.view()), expected, tolerance) : intact;
}

inline Picture moved(const Picture& input, Size size, Memory memory, const MovePixels& move) {
    Image dst(size, input.format, memory);
    move(input.in(memory), dst);
    return Picture::read(dst);
}

// The result is near the reference, and on the GPU also equal to the CPU's.
inline testing::AssertionResult blends_into(const Picture& input, const Picture& expected, Memory memory,
                                            std::mt19937& random, const MovePixels& move,
                                            Tolerance tolerance) {
    const Picture on_cpu = moved(input, expected.size, Memory::host, move);
    const testing::AssertionResult close = same(on_cpu, expected, tolerance);
    return close ? moves_into(input, on_cpu, memory, random, move) : close;
}

}  // namespace cuimg::test
