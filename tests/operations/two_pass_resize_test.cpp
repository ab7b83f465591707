// The resizes from Interpolation::cubic on.
#include <algorithm>

#include "tests/support/geometry_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(TwoPassResizes);

constexpr std::array methods{Interpolation::cubic, Interpolation::lanczos, Interpolation::pillow_bilinear,
                             Interpolation::pillow_cubic, Interpolation::pillow_lanczos};

double lanczos_weight(double distance, double lobes) {
    const auto sinc = [pi = std::acos(-1.0)](double t) { return t == 0 ? 1 : std::sin(pi * t) / (pi * t); };
    return std::abs(distance) < lobes ? sinc(distance) * sinc(distance / lobes) : 0;
}

double weight_of(Interpolation method, double distance) {
    switch (method) {
        case Interpolation::cubic: return cubic_weight(distance, -0.75);
        case Interpolation::lanczos: return lanczos_weight(distance, 4);
        case Interpolation::pillow_cubic: return cubic_weight(distance, -0.5);
        case Interpolation::pillow_lanczos: return lanczos_weight(distance, 3);
        default: return std::max(0.0, 1 - std::abs(distance));
    }
}

bool is_pillows(Interpolation method) {
    return method >= Interpolation::pillow_bilinear;
}

struct Tap {
    int index;
    double weight;
};

// OpenCV repeats the pixel at an edge, and Pillow leaves out the taps past it.
std::vector<Tap> taps_of(Interpolation method, int output, int from, int to) {
    const double scale = static_cast<double>(from) / to;
    const double width = is_pillows(method) ? std::max(scale, 1.0) : 1;
    const double centre = (output + 0.5) * scale;
    std::vector<Tap> taps;
    double total = 0;
    for (int j = static_cast<int>(centre - 5 * width); j < centre + 5 * width; ++j) {
        const double weight = weight_of(method, (j - centre + 0.5) * (1 / width));
        if (weight == 0 || (is_pillows(method) && (j < 0 || j >= from))) continue;
        taps.push_back({std::clamp(j, 0, from - 1), weight});
        total += weight;
    }
    for (Tap& tap : taps) tap.weight /= total;
    return taps;
}

// Resizes along the rows, and transposes. On bytes, Pillow has weights of 22 bits and rounds after each pass.
Picture one_pass(const Picture& input, int length, Interpolation method) {
    const bool in_bytes = is_pillows(method) && input.format.type == Type::u8;
    Picture output = Picture::of({input.size.height, length}, input.format, {0});
    for (int x = 0; x < length; ++x) {
        const std::vector<Tap> taps = taps_of(method, x, input.size.width, length);
        for (int y = 0; y < input.size.height; ++y) {
            for (int c = 0; c < input.format.channels; ++c) {
                double sum = 0;
                for (const Tap tap : taps)
                    sum += input.at(tap.index, y, c) *
                           (in_bytes ? std::round(tap.weight * 0x1p22) / 0x1p22 : tap.weight);
                output.at(y, x, c) = in_bytes ? std::clamp(std::floor(sum + 0.5), 0.0, 255.0) : sum;
            }
        }
    }
    return output;
}

testing::AssertionResult resizes(const Picture& input, Size size, Interpolation method, Memory memory,
                                 std::mt19937& random) {
    const Type type = input.format.type;
    Picture expected = one_pass(one_pass(input, size.width, method), size.height, method);
    for (double& value : expected.values) value = nearest(type, value);
    Tolerance tolerance{type == Type::u8 && is_pillows(method) ? 0.0 : 1.0};
    if (is_float(type)) tolerance = {type == Type::f16 ? 1e-3 : 1e-5};
    return blends_into(
               input, expected, memory, random,
               [&](auto src, auto dst) { resize(src, dst, method, FourthChannel::other); }, tolerance)
           << "; " << input.size.width << "x" << input.size.height << " to " << size.width << "x"
           << size.height << " by method " << static_cast<int>(method);
}

TEST_P(TwoPassResizes, FollowTheirDefinitionsOnAnyView) {
    std::mt19937 random(1);
    const auto side = [&] { return between(random, 1, one_of(random, {4, 60, 200})); };
    for (int round = 0; round < 200; ++round) {
        const Format format{round < 100 ? blended_types.at(round / 20) : Type::u8, round % 4 + 1};
        const Picture input = Picture::random({side(), side()}, format, random, Draw::colors);
        ASSERT_TRUE(resizes(input, {side(), side()}, methods.at(round % 5), memory(), random));
    }
}

TEST_P(TwoPassResizes, ShrinkAndStretchByAnyFactor) {
    std::mt19937 random(2);
    const std::vector<std::pair<Size, Size>> sizes{{{7680, 9}, {224, 5}}, {{20000, 2}, {3, 2}},
                                                   {{1900, 6}, {37, 6}},  {{3, 9000}, {3, 2}},
                                                   {{2, 3}, {3000, 3}},   {{1024, 64}, {512, 32}}};
    for (const auto& [from, to] : sizes) {
        for (const Interpolation method : methods)
            ASSERT_TRUE(resizes(Picture::random(from, u8c3, random), to, method, memory(), random));
    }
}

// Shared memory then holds only some of a patch's source rows at once.
TEST_P(TwoPassResizes, ShrinkTheRowsOfATallImage) {
    std::mt19937 random(3);
    for (const Format format : {u8c3, f32c1, f32c3}) {
        for (const Interpolation method : {Interpolation::cubic, Interpolation::pillow_lanczos}) {
            const Picture input = Picture::random({500, 70}, format, random, Draw::colors);
            ASSERT_TRUE(resizes(input, {40, 50}, method, memory(), random));
        }
    }
}

TEST_P(TwoPassResizes, OvershootAndAntialiasAsOpenCvAndPillowDo) {
    const auto resized = [&](const Values& row, int width, Interpolation method) {
        return moved(Picture::row(u8c1, row), {width, 1}, memory(),
                     [&](auto src, auto dst) { resize(src, dst, method); })
            .values;
    };
    const Values edge{0, 0, 255, 255};
    EXPECT_EQ(resized(edge, 8, Interpolation::cubic), (Values{0, 0, 0, 58, 197, 255, 255, 255}));
    EXPECT_EQ(resized(edge, 8, Interpolation::pillow_cubic), (Values{0, 0, 0, 52, 203, 255, 255, 255}));
    const Values line{0, 0, 0, 255, 0, 0, 0, 0};
    EXPECT_EQ(resized(line, 2, Interpolation::pillow_bilinear), (Values{46, 27}));
    EXPECT_EQ(resized(line, 2, Interpolation::pillow_cubic), (Values{50, 27}));
    EXPECT_EQ(resized(line, 2, Interpolation::pillow_lanczos), (Values{51, 29}));
}

// The expected bytes are those of Pillow's `RGBA`.
TEST_P(TwoPassResizes, GiveTransparentPixelsNoWeight) {
    const Image src = Picture::row(u8c4, {255, 0, 0, 255, 0, 255, 0, 0}).in(memory());
    Image dst({1, 1}, u8c4, memory());
    constexpr Interpolation method = Interpolation::pillow_bilinear;
    EXPECT_TRUE(fails(invalid, "give the option FourthChannel::alpha", [&] { resize(src, dst, method); }));
    EXPECT_TRUE(fails(invalid, "FourthChannel::alpha", [&] { Pipeline(u8c4).resize(dst.size(), method); }));
    resize(src, dst, method, FourthChannel::other);
    EXPECT_EQ(values_of(dst), (Values{128, 128, 0, 128}));
    resize(src, dst, method, FourthChannel::alpha);
    EXPECT_EQ(values_of(dst), (Values{255, 0, 0, 128}));
    resize(src, dst, Interpolation::area, FourthChannel::alpha);
    EXPECT_EQ(values_of(dst), (Values{255, 0, 0, 128}));

    const Image glassy = Picture::row(u8c4, {200, 100, 50, 77, 10, 20, 250, 3, 90, 90, 9, 180}).in(memory());
    Image two({2, 1}, u8c4, memory());
    Pipeline(u8c4).resize(two.size(), Interpolation::pillow_cubic, FourthChannel::alpha).run(glassy, two);
    EXPECT_EQ(values_of(two), (Values{208, 98, 63, 44, 86, 88, 8, 115}));

    const Image gray_and_alpha = Picture::row({Type::u8, 2}, {255, 255, 0, 0}).in(memory());
    Image one({1, 1}, gray_and_alpha.format(), memory());
    EXPECT_TRUE(fails(ErrorCode::unsupported_format, "no fourth channel",
                      [&] { resize(gray_and_alpha, one, method, FourthChannel::alpha); }));
}

TEST_P(TwoPassResizes, KeepFaintColorsAtTheSameSize) {
    std::mt19937 random(2);
    const Picture input = Picture::random({37, 29}, u8c4, random);
    for (const Interpolation method :
         {Interpolation::area, Interpolation::lanczos, Interpolation::pillow_cubic}) {
        Image dst(input.size, u8c4, memory());
        resize(input.in(memory()), dst, method, FourthChannel::alpha);
        EXPECT_TRUE(same(Picture::read(dst), input));
    }
}

TEST_P(TwoPassResizes, WithAlphaAStepGivesTheCallsBytesInStrips) {
    std::mt19937 random(2);
    const Image src = Picture::random({300, 900}, u8c4, random).in(Memory::host);
    for (const Size size : {Size{210, 500}, Size{2, 3}, Size{300, 900}, Size{310, 1000}}) {
        for (const Interpolation method : {Interpolation::area, Interpolation::pillow_cubic}) {
            Image called(size, u8c4, Memory::host);
            Image stepped(size, u8c4, Memory::host);
            resize(src, called, method, FourthChannel::alpha);
            const Pipeline steps =
                Pipeline(u8c4, Fusion::off).add(0).resize(size, method, FourthChannel::alpha).add(0);
            backend() == Backend::gpu ? steps.run_on_gpu(src, stepped, Strips{2, 97})
                                      : steps.run(src, stepped);
            EXPECT_TRUE(same(Picture::read(stepped), Picture::read(called))) << size.width;
        }
    }
}

using TwoPassResizesOnTheGpu = GpuTest;

// Only large outputs get the tallest patches, and a great shrinking in height gets none.
TEST_F(TwoPassResizesOnTheGpu, GiveTheCpusBytesWithPatchesOfAnyHeight) {
    std::mt19937 random(3);
    const std::vector<std::pair<Size, Size>> sizes{{{40, 900}, {1400, 2001}},
                                                   {{40, 1500}, {1400, 1001}},
                                                   {{300, 1400}, {200, 101}},
                                                   {{300, 1400}, {90, 40}}};
    for (const auto& [from, to] : sizes) {
        for (const Format format : {u8c3, Format{Type::u16, 4}}) {
            const Picture input = Picture::random(from, format, random);
            for (const Interpolation method : {Interpolation::cubic, Interpolation::pillow_lanczos}) {
                Image on_cpu(to, format, Memory::host);
                Image on_gpu(to, format, Memory::device);
                resize(input.in(Memory::host), on_cpu, method, FourthChannel::other);
                resize(input.in(Memory::device), on_gpu, method, FourthChannel::other);
                Image downloaded = download(on_gpu);
                absdiff(downloaded, on_cpu, downloaded);
                EXPECT_EQ(count_nonzero(downloaded), 0)
                    << from.height << " rows to " << to.height << ", " << to_string(format);
            }
        }
    }
}

// Sixteen outputs take one, two or more matrices of weights. Aligned rows have a loop for each of those.
TEST_F(TwoPassResizesOnTheGpu, GiveTheCpusBytesWithAnyNumberOfMatrices) {
    std::mt19937 random(5);
    for (int channels = 1; channels <= max_channels; ++channels) {
        const Picture input = Picture::random({192, 132}, {Type::u8, channels}, random);
        const Image aligned = upload(input.in(Memory::host));
        for (const Size to : {Size{230, 30}, Size{128, 66}, Size{96, 88}, Size{61, 150}, Size{40, 44}}) {
            for (const Interpolation method :
                 {Interpolation::pillow_bilinear, Interpolation::pillow_lanczos}) {
                const auto call = [&](auto src, auto dst) { resize(src, dst, method, FourthChannel::other); };
                Image on_gpu(to, input.format, Memory::device);
                call(aligned.view(), on_gpu.view());
                ASSERT_TRUE(same(Picture::read(on_gpu), moved(input, to, Memory::host, call)))
                    << channels << " channels, " << to.width << " columns";
            }
        }
    }
}

// Weights are kept from the second call on. Each resize here differs from another in just one thing that its
// weights depend on, and the last ones have so many that the room runs out.
TEST_F(TwoPassResizesOnTheGpu, RepeatedCallsFindTheirOwnWeights) {
    std::mt19937 random(4);
    const auto is_right_each_time = [&](Size from, Size to, Format format, Interpolation method) {
        const Picture input = Picture::random(from, format, random, Draw::colors);
        const auto call = [&](auto src, auto dst) { resize(src, dst, method); };
        const Picture expected = moved(input, to, Memory::host, call);
        for (int time = 0; time < 3; ++time) {
            if (auto result = same(moved(input, to, Memory::device, call), expected); !result)
                return result << "; call " << time << ", by method " << static_cast<int>(method);
        }
        return testing::AssertionSuccess();
    };
    for (const Interpolation method : methods) {
        for (const Format format : {u8c1, Format{Type::f32, 1}})
            ASSERT_TRUE(is_right_each_time({40, 30}, {25, 20}, format, method));
    }
    for (const auto& [from, to] : std::vector<std::pair<Size, Size>>{
             {{41, 30}, {25, 20}}, {{40, 31}, {25, 20}}, {{40, 30}, {26, 20}}, {{40, 30}, {25, 21}}})
        ASSERT_TRUE(is_right_each_time(from, to, u8c1, Interpolation::cubic));
    for (int width = 16000; width < 16007; ++width)
        ASSERT_TRUE(is_right_each_time({9000, 1}, {width, 1}, u8c1, Interpolation::lanczos)) << width;
}

}  // namespace
}  // namespace cuimg::test
