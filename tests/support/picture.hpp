// An image as plain numbers, for references to work on.
#pragma once

#include <gtest/gtest.h>
#include <cuimg/cuimg.hpp>

#include <array>
#include <vector>

#include "tests/support/samples.hpp"

namespace cuimg::test {

using Values = std::vector<double>;
using PixelValues = std::array<double, max_channels>;

// So many of the values, as a constant for an image of that many channels.
inline Scalar first(int channels, const PixelValues& values) {
    Scalar scalar;
    for (int c = 0; c < channels; ++c) scalar.push_back(values.at(c));
    return scalar;
}

struct Picture {
    Size size;
    Format format;
    Values values;

    // `pattern` repeats until the picture is full.
    static Picture of(Size size, Format format, const Values& pattern);
    static Picture row(Format format, const Values& values);
    static Picture random(Size size, Format format, std::mt19937& random, Draw draw = Draw::anything);
    // From any memory.
    static Picture read(ConstImageView image);

    void write(ImageView image) const;
    Image in(Memory memory) const;

    double& at(int x, int y, int channel) { return values[index(x, y, channel)]; }
    double at(int x, int y, int channel) const { return values[index(x, y, channel)]; }
    PixelValues pixel(int x, int y) const;

private:
    std::size_t index(int x, int y, int channel) const {
        return (static_cast<std::size_t>(y) * size.width + x) * format.channels + channel;
    }
};

inline Values values_of(ConstImageView image) {
    return Picture::read(image).values;
}

// How far a sample may be from the reference: the larger of the two.
struct Tolerance {
    double absolute = 0;
    double relative = 0;

    bool exact() const { return absolute == 0 && relative == 0; }
};

// Without a tolerance even the sign of 0 counts. Any NaN equals any other.
testing::AssertionResult same(const Picture& actual, const Picture& expected, Tolerance tolerance = {});

}  // namespace cuimg::test
