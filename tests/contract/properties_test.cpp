// What must hold whatever the exact result is. These need no reference, and so cannot share a mistake with
// one.
#include <algorithm>
#include <functional>
#include <thread>

#include "tests/support/filter_check.hpp"
#include "tests/support/random_choice.hpp"
#include "tests/support/rounds.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Properties);

using Unary = std::function<void(ConstImageView, ImageView)>;

Picture result_of(const Unary& operation, const Picture& input, Memory memory) {
    Image dst(input.size, input.format, memory);
    operation(input.in(memory), dst);
    return Picture::read(dst);
}

// A float window that lies wholly past the edge gives NaN, which is above nothing.
bool is_nowhere_above(const Picture& lower, const Picture& upper) {
    return std::equal(lower.values.begin(), lower.values.end(), upper.values.begin(),
                      std::not_fn(std::greater<>()));
}

Format any_filter_format(std::mt19937& random) {
    return {filter_types.at(random() % filter_types.size()), between(random, 1, max_channels)};
}

// Even, lopsided and large ones too, and ones that leave out their own centre.
StructuringElement any_element(std::mt19937& random) {
    const int most = one_of(random, {3, 7, 40});
    const Window window{between(random, 1, most), between(random, 1, most)};
    if (chance(random, 3)) return window;
    if (chance(random, 2)) return StructuringElement::ellipse(window);
    Picture shape = Picture::of({window.width, window.height}, u8c1, {0});
    for (int i = between(random, 1, 6); i > 0; --i) shape.values[random() % shape.values.size()] = 1;
    return StructuringElement::from_mask(shape.in(Memory::host));
}

TEST_P(Properties, OpeningNeverBrightensClosingNeverDarkensAndBothAreIdempotent) {
    std::mt19937 random = next_generator();
    for (int trial = 0; trial < 60 * rounds() && !HasFailure(); ++trial) {
        SCOPED_TRACE(trial);
        const StructuringElement element = any_element(random);
        const Picture input = Picture::random({between(random, 1, 70), between(random, 1, 50)},
                                              any_filter_format(random), random, Draw::colors);
        const Unary opening = [&](ConstImageView src, ImageView dst) { open(src, dst, element); };
        const Unary closing = [&](ConstImageView src, ImageView dst) { close(src, dst, element); };
        const Picture opened = result_of(opening, input, memory());
        const Picture closed = result_of(closing, input, memory());
        EXPECT_TRUE(is_nowhere_above(opened, input));
        EXPECT_TRUE(is_nowhere_above(input, closed));
        EXPECT_TRUE(same(result_of(opening, opened, memory()), opened));
        EXPECT_TRUE(same(result_of(closing, closed, memory()), closed));
    }
}

Picture flat(Size size, Format format, std::mt19937& random) {
    return Picture::of(size, format, Picture::random({1, 1}, format, random, Draw::colors).values);
}

// Floats may be off by a few roundings.
Tolerance flatness_of(Format format) {
    return is_float(format.type) ? Tolerance{0, 1e-5} : Tolerance{};
}

TEST_P(Properties, AFlatImageStaysFlatUnderEveryFilterAndWarp) {
    std::mt19937 random = next_generator();
    for (int trial = 0; trial < 10 * rounds() && !HasFailure(); ++trial) {
        const auto odd_up_to = [&](int most) {
            return between(random, 1, std::min(one_of(random, {7, 31, 255}), most)) | 1;
        };
        const Interpolation interpolation = one_of(random, {Interpolation::bilinear, Interpolation::cubic});
        const std::vector<Unary> operations{
            [&](auto src, auto dst) { gaussian_blur(src, dst, odd_up_to(max_gaussian_window)); },
            [&](auto src, auto dst) { box_blur(src, dst, odd_up_to(max_box_window)); },
            [&](auto src, auto dst) { median(src, dst, odd_up_to(max_wide_median_window)); },
            [&](auto src, auto dst) {
                bilateral(src, dst, {odd_up_to(9), 30, 2});
            },
            [&](auto src, auto dst) { erode(src, dst, odd_up_to(max_rectangle_window)); },
            [&](auto src, auto dst) {
                dilate(src, dst, StructuringElement::cross(odd_up_to(max_shape_window)));
            },
            [&](auto src, auto dst) {
                warp_affine(src, dst, rotation_about({3, 4}, 33), {interpolation, Border::reflect});
            }};
        const Picture input =
            flat({between(random, 1, 90), between(random, 1, 60)}, any_filter_format(random), random);
        for (std::size_t i = 0; i < operations.size(); ++i) {
            EXPECT_TRUE(same(result_of(operations[i], input, memory()), input, flatness_of(input.format)))
                << "operation " << i << " of " << to_string(input.format);
        }
    }
}

TEST_P(Properties, AFlatImageStaysFlatAtAnySize) {
    std::mt19937 random = next_generator();
    const auto side = [&] { return between(random, 1, one_of(random, {5, 150})); };
    for (int trial = 0; trial < 80 * rounds() && !HasFailure(); ++trial) {
        const Interpolation interpolation = up_to(random, Interpolation::pillow_lanczos);
        const Picture input = flat({side(), side()}, any_filter_format(random), random);
        Image dst({side(), side()}, input.format, memory());
        resize(input.in(memory()), dst, interpolation, FourthChannel::other);
        EXPECT_TRUE(
            same(Picture::read(dst),
                 Picture::of(dst.size(), input.format,
                             Values(input.values.begin(), input.values.begin() + input.format.channels)),
                 flatness_of(input.format)))
            << "interpolation " << static_cast<int>(interpolation) << " of " << to_string(input.format);
    }
}

// Each output is then a sum of 100,000 terms.
TEST_P(Properties, AFlatImageStaysFlatWhenItShrinksVeryMuch) {
    for (const Size size : {Size{3, 100000}, Size{100000, 3}}) {
        for (const Interpolation interpolation :
             {Interpolation::area, Interpolation::pillow_bilinear, Interpolation::pillow_cubic,
              Interpolation::pillow_lanczos}) {
            for (const double value : {65535, 60001, 12345}) {
                Image dst({2, 2}, u16c1, memory());
                resize(Picture::of(size, u16c1, {value}).in(memory()), dst, interpolation);
                EXPECT_EQ(values_of(dst), Values(4, value)) << static_cast<int>(interpolation);
            }
        }
    }
}

TEST_P(Properties, TwoInversionsGiveTheInput) {
    std::mt19937 random = next_generator();
    const Unary inversion = [](ConstImageView src, ImageView dst) { invert(src, dst); };
    for (const Format format : all_formats()) {
        if (is_float(format.type)) continue;  // 1 - x rounds.
        const Picture input = Picture::random({97, 5}, format, random);
        const Picture inverted = result_of(inversion, input, memory());
        EXPECT_FALSE(same(inverted, input));
        EXPECT_TRUE(same(result_of(inversion, inverted, memory()), input)) << to_string(format);
    }
}

// Each thread counts up in its own pixels, which lie between the other's. A store of the other's lets a count
// slip.
TEST_P(Properties, TwoThreadsMayWriteOneImageUnderDisjointMasks) {
    constexpr int additions = 100;
    const Size size{1001, 60};
    for (const Format format : {u8c1, u8c3, f32c1}) {
        Image counts = Picture::of(size, format, {0}).in(memory());
        const auto count_under = [&](const Values& pattern) {
            const Image mask = Picture::of(size, u8c1, pattern).in(memory());
            const std::optional<Stream> own =
                backend() == Backend::gpu ? std::optional<Stream>(std::in_place) : std::nullopt;
            const StreamRef stream = own ? StreamRef(*own) : StreamRef();
            for (int i = 0; i < additions; ++i) add(counts, 1, counts, Mask{mask}, stream);
            if (own) own->synchronize();
        };
        std::thread other(count_under, Values{255, 0});
        count_under({0, 255});
        other.join();
        EXPECT_TRUE(same(Picture::read(counts), Picture::of(size, format, {additions}))) << to_string(format);
    }
}

}  // namespace
}  // namespace cuimg::test
