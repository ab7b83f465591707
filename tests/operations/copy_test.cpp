#include "tests/support/operation_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Copy);
using Transfer = GpuTest;

TEST_P(Copy, CopiesEveryFormat) {
    for (const Format format : all_formats()) {
        OperationCheck{{format},
                       format,
                       [](const Operands& o) { copy(o.in[0], o.out[0], o.options); },
                       from_sample([](double x, int) { return x; })}
            .run(backend());
    }
}

TEST_P(Copy, FillsEveryFormat) {
    for (const Format format : all_formats()) {
        constexpr PixelValues values{2.5, -70000.25, 1e12, 77};
        OperationCheck{{},
                       format,
                       [&](const Operands& o) { fill(o.out[0], first(format.channels, values), o.options); },
                       [&](const auto&, int, int) { return values; }}
            .run(backend());
    }
}

TEST_P(Copy, FillsAllChannelsWithOneValue) {
    Image image({2, 1}, u8c3, memory());
    fill(image, 9);
    EXPECT_EQ(values_of(image), Values(6, 9));
}

TEST_P(Copy, FillsOnlyFloatsWithNan) {
    Image floats({1, 1}, f32c1, memory());
    fill(floats, not_a_number);
    EXPECT_TRUE(same(Picture::read(floats), Picture::row(f32c1, {not_a_number})));
    Image bytes({1, 1}, u8c1, memory());
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "fill: value is NaN", [&] { fill(bytes, not_a_number); }));
}

TEST_P(Copy, RefusesAnotherTypeOfTheSameSize) {
    const Image src({2, 2}, {Type::u16, 1}, Memory::host);
    Image dst({2, 2}, s16c1, memory());
    EXPECT_TRUE(fails(ErrorCode::unsupported_format, "copy: dst is s16c1; accepted where src is u16c1: u16c1",
                      [&] { copy(src, dst); }));
}

TEST_F(Transfer, MovesRegionsBetweenAllKindsOfMemory) {
    std::mt19937 random(1);
    const Stream stream;
    for (const Size size : {Size{451, 7}, Size{3, 70001}}) {
        const Picture picture = Picture::random(size, u8c3, random);
        for (const Memory from : {Memory::host, Memory::pinned, Memory::device}) {
            for (const Memory to : {Memory::host, Memory::pinned, Memory::device}) {
                const PlacedImage src(picture, from, {1, 2}, Surround::nothing);
                const PlacedImage dst(Picture::of(size, u8c3, {0}), to, {3, 5}, Surround::guard_bytes);
                copy(src.view(), dst.view(), stream);
                stream.synchronize();
                EXPECT_TRUE(same(Picture::read(dst.view()), picture));
                EXPECT_TRUE(dst.guards_intact());
            }
        }
    }
}

TEST_F(Transfer, UploadsAndDownloads) {
    const Stream stream;
    const Picture picture = Picture::row(u8c3, {1, 2, 3, 4, 5, 6});
    const Image on_gpu = upload(picture.in(Memory::host), stream);
    const Image back = download(on_gpu, stream);
    EXPECT_EQ(on_gpu.memory(), Memory::device);
    EXPECT_EQ(back.memory(), Memory::host);
    EXPECT_TRUE(same(Picture::read(back), picture));
}

}  // namespace
}  // namespace cuimg::test
