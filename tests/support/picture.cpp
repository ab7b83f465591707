#include "tests/support/picture.hpp"

#include <algorithm>
#include <cmath>

namespace cuimg::test {
namespace {

bool close(double actual, double expected, Tolerance tolerance) {
    if (std::isnan(actual) || std::isnan(expected)) return std::isnan(actual) && std::isnan(expected);
    if (tolerance.exact() || std::isinf(expected)) {
        return actual == expected && std::signbit(actual) == std::signbit(expected);
    }
    return std::abs(actual - expected) <=
           std::max(tolerance.absolute, tolerance.relative * std::abs(expected));
}

}  // namespace

Picture Picture::of(Size size, Format format, const Values& pattern) {
    Picture picture{size, format,
                    Values(static_cast<std::size_t>(size.width) * size.height * format.channels)};
    std::size_t next = 0;
    for (double& value : picture.values) {
        value = nearest(format.type, pattern[next]);
        if (++next == pattern.size()) next = 0;
    }
    return picture;
}

Picture Picture::row(Format format, const Values& values) {
    return of({static_cast<int>(values.size()) / format.channels, 1}, format, values);
}

Picture Picture::random(Size size, Format format, std::mt19937& random, Draw draw) {
    Picture picture = of(size, format, {0});
    for (double& value : picture.values) value = random_sample(format.type, draw, random);
    return picture;
}

Picture Picture::read(ConstImageView image) {
    const Image host = download(image);
    Picture picture = of(image.size(), image.format(), {0});
    const auto* bytes = host.row<std::uint8_t>(0);
    for (double& value : picture.values) {
        value = decode(image.format().type, bytes);
        bytes += sample_bytes(image.format().type);
    }
    return picture;
}

void Picture::write(ImageView image) const {
    Image host(size, format, Memory::host);
    auto* bytes = host.row<std::uint8_t>(0);
    for (const double value : values) {
        encode(format.type, value, bytes);
        bytes += sample_bytes(format.type);
    }
    copy(host, image);
}

Image Picture::in(Memory memory) const {
    Image image(size, format, memory);
    write(image);
    return image;
}

PixelValues Picture::pixel(int x, int y) const {
    PixelValues result{};
    std::copy_n(&values[index(x, y, 0)], format.channels, result.begin());
    return result;
}

testing::AssertionResult same(const Picture& actual, const Picture& expected, Tolerance tolerance) {
    if (actual.size != expected.size || actual.format != expected.format) {
        return testing::AssertionFailure() << "the size or format differs";
    }
    for (std::size_t i = 0; i < actual.values.size(); ++i) {
        if (close(actual.values[i], expected.values[i], tolerance)) continue;
        const std::size_t pixel = i / actual.format.channels;
        return testing::AssertionFailure()
               << "channel " << i % actual.format.channels << " at (" << pixel % actual.size.width << ", "
               << pixel / actual.size.width << ") is " << actual.values[i] << ", not " << expected.values[i];
    }
    return testing::AssertionSuccess();
}

}  // namespace cuimg::test
