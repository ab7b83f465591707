// Any address, pitch and size.
#include <numeric>

#include "tests/support/operation_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(AnyView);

OperationCheck invert_check(Format format) {
    return {{format},
            format,
            [](const Operands& o) { invert(o.in[0], o.out[0], o.options); },
            from_sample([](double x, int) { return 255 - x; })};
}

TEST_P(AnyView, ARegionAtAnOddPitch) {
    Values counting(34);
    std::iota(counting.begin(), counting.end(), 0);
    Image image = Picture::of({17, 2}, u8c1, counting).in(memory());
    invert(image.roi({1, 0, 8, 2}), image.roi({1, 0, 8, 2}));
    EXPECT_EQ(values_of(image),
              (Values{0,  254, 253, 252, 251, 250, 249, 248, 247, 9,  10, 11, 12, 13, 14, 15, 16,
                      17, 237, 236, 235, 234, 233, 232, 231, 230, 26, 27, 28, 29, 30, 31, 32, 33}));
}

TEST_P(AnyView, EverySourceAndDestinationOffset) {
    for (int src = 0; src <= 16; ++src) {
        for (int dst = 0; dst <= 16; ++dst) {
            invert_check(u8c1).run(backend(), Scenario{{8, 2}, {src, 9}, {dst, 9}});
            invert_check(u8c3).run(
                backend(),
                Scenario{{530, 2}, {src, 1}, {dst, 2}, src % 2 == 0 ? Masking::none : Masking::random});
        }
    }
}

TEST_P(AnyView, EveryWidthAroundAVectorAndAWarp) {
    for (const int base : {1, 1520, 3056}) {
        for (int width = base; width < base + 34; ++width) {
            invert_check(u8c1).run(backend(), Scenario{{width, 2}, {5, 3}, {9, 1}});
        }
    }
}

TEST_P(AnyView, MoreRowsThanAGridHolds) {
    invert_check(u8c1).run(backend(), Scenario{{2, 300000}, {0, 1}, {0, 1}});
}

TEST_P(AnyView, OffsetsPastFourGibibytes) {
    Image wide({1 << 20, 4097}, u8c1, memory());
    const ImageView column = wide.roi({0, 0, 16, 4097});
    const ImageView beside = wide.roi({33, 0, 16, 4097});
    fill(column, 10);
    invert(column, column);
    EXPECT_TRUE(same(Picture::read(column), Picture::of(column.size(), u8c1, {245})));

    fill(column.roi({0, 4096, 16, 1}), 255);
    sobel(column, beside, Axis::y, Border::replicate);
    EXPECT_EQ(values_of(beside.roi({0, 4094, 1, 3})), (Values{0, 40, 40}));
    dilate(column, beside, {1, 7});
    EXPECT_EQ(values_of(beside.roi({0, 4092, 1, 2})), (Values{245, 255}));
}

TEST_P(AnyView, APitchPastTwoGibibytes) {
    Image storage({1 << 20, 2049}, u8c1, memory());
    const ImageView view(storage.data(), {2, 2}, (std::size_t{1} << 31) + 3, u8c1, memory());
    Picture::of({2, 2}, u8c1, {1, 2, 3, 4}).write(view);
    invert(view, view);
    EXPECT_EQ(values_of(view), (Values{254, 253, 252, 251}));
}

using HugeImage = GpuTest;

TEST_F(HugeImage, ContiguousPastFourGibibytes) {
    Image image({40000, 36000}, u8c3, Memory::device);
    fill(image, {1, 2, 3});
    invert(image, image);
    for (const Rect corner : {Rect{0, 0, 1, 1}, Rect{39999, 17999, 1, 1}, Rect{39999, 35999, 1, 1}}) {
        EXPECT_EQ(values_of(image.roi(corner)), (Values{254, 253, 252}));
    }
}

}  // namespace
}  // namespace cuimg::test
