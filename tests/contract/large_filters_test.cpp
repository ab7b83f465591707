// What the large and the non-linear filters share: any size on both back ends, parents, strips and working
// memory.
#include <set>

#include "tests/support/filter_check.hpp"
#include "tests/support/random_choice.hpp"
#include "tests/support/random_filter.hpp"
#include "tests/support/rounds.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(AnyLargeFilter);

template <class Check>
void for_each_random_filter(int of_each_kind, const Check& check) {
    std::mt19937 random = next_generator();
    for (int trial = 0; trial < of_each_kind * rounds() * RandomFilter::kinds && !testing::Test::HasFailure();
         ++trial) {
        const RandomFilter filter(trial, random);
        SCOPED_TRACE("trial " + std::to_string(trial) + ": " + filter.description());
        check(filter, random);
    }
}

using LargeFiltersOnTheGpu = GpuTest;

TEST_F(LargeFiltersOnTheGpu, GiveTheCpusBytesAtAnySizeAndAlignment) {
    for_each_random_filter(16, [](const RandomFilter& filter, std::mt19937& random) {
        const Size size =
            one_of(random, {random_size(random), Size{between(random, 100, 700), between(random, 60, 300)},
                            Size{16 * between(random, 1, 40), between(random, 60, 300)},
                            Size{between(random, 1, 9), 20000}});
        EXPECT_TRUE(filter.is_the_same_on_the_gpu(size, random));
    });
}

// Blurs of bytes have kernels of their own for aligned rows, one for each of a few sizes of window.
TEST_F(LargeFiltersOnTheGpu, BlurAlignedRowsOfAnyWidthAsTheCpuDoes) {
    std::mt19937 random = next_generator();
    for (int trial = 0; trial < 150 * rounds() && !HasFailure(); ++trial) {
        const Format format{Type::u8, one_of(random, {1, 1, 2, 3, 4})};
        const auto side = [&] { return one_of(random, {1, 9, 15, 17, 19, 31, 33, 35, 63, 65, 127}); };
        const Window window{side(), side()};
        const Border border = one_of(random, {Border::reflect101, Border::replicate, Border::reflect});
        const Size size{one_of(random, {between(random, 1, 40), between(random, 250, 530)}),
                        one_of(random, {between(random, 1, 40), between(random, 100, 200)})};
        const int left = chance(random, 3) ? between(random, 0, size.width - 1) : 0;
        const Rect region{left, 0, left == 0 ? size.width : between(random, 1, size.width - left),
                          size.height};
        const auto blur = [&](ConstImageView parent, ImageView dst) {
            const ConstImageView src = parent.roi(region);
            const FilterOptions options{border, Parent{parent}};
            if (trial % 3 == 0) return gaussian_blur(src, dst, window, with(options, GaussianOptions()));
            if (trial % 3 == 1 || format != u8c1) return box_blur(src, dst, window, options);
            adaptive_threshold(src, dst, {window, 1}, 255, ThresholdMode::binary, options);
        };
        const Picture input = sloped_noise(size, format, random);
        const PlacedImage src(input, Memory::device, {0, -size.width * format.channels & 15},
                              Surround::nothing);
        Image actual({region.width, region.height}, format, Memory::device);
        Image expected(actual.size(), format, Memory::host);
        blur(src.view(), actual);
        blur(input.in(Memory::host), expected);
        EXPECT_TRUE(same(Picture::read(actual), Picture::read(expected))) << "trial " << trial;
    }
}

// A region is cut into other tiles, and among other threads, than the whole image is.
TEST_P(AnyLargeFilter, ARegionWithItsParentIsThatPartOfTheWholeResult) {
    for_each_random_filter(6, [](const RandomFilter& filter, std::mt19937& random) {
        const Size size = chance(random, 4) ? Size{between(random, 2100, 2400), 20}
                                            : Size{between(random, 1, 300), between(random, 1, 200)};
        const int x = between(random, 0, size.width - 1);
        const int y = between(random, 0, size.height - 1);
        const Rect region{x, y, between(random, 1, size.width - x), between(random, 1, size.height - y)};
        const Picture input = sloped_noise(size, filter.format(), random);
        const PlacedImage parent(input, memory(), Placement::random(random), Surround::nothing);
        Image part({region.width, region.height}, filter.format(), memory());
        filter.call(parent.view().roi(region), part, {Parent{parent.view()}});
        const Image whole = filter.on_the_cpu(input).in(Memory::host);
        EXPECT_TRUE(
            same(Picture::read(part), Picture::read(whole.roi(region)), filter.tolerance_in_a_region()));
    });
}

TEST_P(AnyLargeFilter, ASmallFilterReadsItsParentToo) {
    const Image parent =
        Picture::of({4, 3}, u8c4, {1, 2, 3, 4, 10, 20, 30, 40, 50, 60, 70, 80, 0, 0, 0, 0}).in(memory());
    Image dst({1, 1}, u8c4, memory());
    sobel(parent.roi({1, 1, 1, 1}), dst, Axis::x, {Parent{parent}, Alpha::copy});
    EXPECT_EQ(values_of(dst), (Values{196, 232, 255, 40}));
}

TEST_P(AnyLargeFilter, RefusesAParentThatIsNone) {
    Image parent({8, 8}, u8c3, memory());
    const Image other({8, 8}, u8c3, memory());
    Image dst({2, 2}, u8c3, memory());
    const ConstImageView region = parent.roi({1, 1, 2, 2});
    const ConstImageView between_pixels(parent.row<char>(0) + 1, {2, 2}, parent.pitch(), u8c3, memory());
    for (const auto& pair :
         {std::pair(region, other.view()), std::pair(between_pixels, ConstImageView(parent)),
          std::pair(region, ConstImageView()), std::pair(region, ConstImageView(parent.roi({2, 0, 6, 8}))),
          std::pair(region, ConstImageView(parent.roi({0, 0, 2, 8}))),
          std::pair(region, ConstImageView(parent.roi({0, 0, 8, 2})))}) {
        EXPECT_TRUE(fails(invalid, "src is not a region of the parent",
                          [&] { erode(pair.first, dst, 9, Parent{pair.second}); }));
    }
    EXPECT_TRUE(fails(ErrorCode::overlap, "dst overlaps the parent", [&] {
        erode(region, parent.roi({4, 4, 2, 2}), 9, Parent{parent});
    }));
    EXPECT_TRUE(fails(invalid, "put a crop() after the filter",
                      [&] { Pipeline(u8c3).sobel(Axis::x, FilterOptions{Parent{parent}}); }));
}

TEST_P(AnyLargeFilter, AStepGivesTheCallsBytesInStripsToo) {
    for_each_random_filter(3, [](const RandomFilter& filter, std::mt19937& random) {
        const Picture input =
            sloped_noise({between(random, 1, 150), between(random, 300, 1200)}, filter.format(), random);
        Pipeline pipeline = Pipeline(filter.format(), Fusion::off).add(0);
        filter.add_to(pipeline);
        Image dst(input.size, input.format, Memory::host);
        const Image src = input.in(Memory::host);
        backend() == Backend::gpu ? pipeline.run_on_gpu(src, dst, Strips{2, between(random, 50, 200)})
                                  : pipeline.run(src, dst);
        EXPECT_TRUE(same(Picture::read(dst), filter.on_the_cpu(input)));
    });
}

using ScratchOnTheGpu = GpuTest;

TEST_F(ScratchOnTheGpu, GrowsRarelyForARegionThatGrowsSlowly) {
    std::mt19937 random(1);
    const Image src = sloped_noise({200, 20}, u8c3, random).in(Memory::device);
    Image dst(src.size(), u8c3, Memory::device);
    const auto erode_up_to = [&](int width, Scratch& scratch) {
        const Rect region{0, 0, width, src.height()};
        erode(src.roi(region), dst.roi(region), 41, UsingScratch{scratch});
        return scratch.bytes();
    };
    Scratch growing(Memory::device);
    std::set<std::size_t> sizes;
    for (int width = 100; width <= src.width(); width += 4) sizes.insert(erode_up_to(width, growing));
    EXPECT_LE(sizes.size(), 3U);

    Scratch exact(Memory::device);
    const std::size_t needed = erode_up_to(src.width(), exact);
    EXPECT_GE(growing.bytes(), needed);
    EXPECT_LE(growing.bytes(), needed + needed / 2);
}

TEST_P(AnyLargeFilter, TakesItsWorkingMemoryFromAScratch) {
    std::mt19937 random(1);
    const Image src = sloped_noise({90, 70}, u8c3, random).in(memory());
    Image with(src.size(), u8c3, memory());
    Image without(src.size(), u8c3, memory());
    Scratch scratch(memory());
    erode(src, with, max_window, UsingScratch{scratch});
    EXPECT_EQ(scratch.bytes(), 0U);
    black_hat(src, with, 41, UsingScratch{scratch});
    black_hat(src, without, 41);
    EXPECT_EQ(values_of(with), values_of(without));
    EXPECT_EQ(scratch.bytes() > 0, memory() == Memory::device);

    Scratch elsewhere(memory() == Memory::device ? Memory::host : Memory::device);
    EXPECT_TRUE(fails(ErrorCode::memory_mismatch, "scratch is for",
                      [&] { erode(src, with, 41, UsingScratch{elsewhere}); }));
    EXPECT_TRUE(fails(invalid, "a pipeline gets its own in run()",
                      [&] { Pipeline(u8c3).open(3, FilterOptions{UsingScratch{scratch}}); }));
}

}  // namespace
}  // namespace cuimg::test
