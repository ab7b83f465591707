// What the large and the non-linear filters share: any size on both back ends, parents, strips and working
// memory.
#include "tests/support/filter_check.hpp"
#include "tests/support/random_choice.hpp"
#include "tests/support/rounds.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(AnyLargeFilter);

// One of the operations, with random parameters and a format that it takes.
class RandomFilter {
public:
    static constexpr int kinds = 10;

    RandomFilter(int kind, std::mt19937& random)
        : kind_(static_cast<Kind>(kind % kinds)),
          format_{chance(random, 2) ? Type::u8 : one_of(random, {Type::u16, Type::s16, Type::f32}),
                  between(random, 1, max_channels)},
          border_(up_to(random, Border::constant)) {
        const auto sides_up_to = [&](int most) {
            const int limit = std::min(one_of(random, {7, 31, 31, 255, 255}), most);
            window_ = {between(random, 2, limit), between(random, 1, limit)};
        };
        switch (kind_) {
            case Kind::gaussian: sides_up_to(max_gaussian_window); break;
            case Kind::shape:
            case Kind::top_hat: sides_up_to(max_shape_window); break;
            case Kind::median: sides_up_to(format_.type == Type::u8 ? 15 : max_wide_median_window); break;
            case Kind::bilateral: sides_up_to(9); break;
            default: sides_up_to(max_box_window);
        }
        if (kind_ == Kind::adaptive) format_ = u8c1;
    }

    Format format() const { return format_; }
    // A box of floats past max_window groups its sums by their place in the output.
    Tolerance tolerance_in_a_region() const {
        if (kind_ != Kind::box || format_.type == Type::u8) return {};
        return {format_.type == Type::f32 ? 1e-5 : 1};
    }

    std::string description() const {
        return "kind " + std::to_string(static_cast<int>(kind_)) + ", " + to_string(format_) + ", window " +
               std::to_string(window_.width) + "x" + std::to_string(window_.height) + ", border " +
               std::to_string(static_cast<int>(border_));
    }

    void call(ConstImageView src, ImageView dst, FilterOptions options = {}) const {
        options.border = border_;
        switch (kind_) {
            case Kind::gaussian: return gaussian_blur(src, dst, odd(), options);
            case Kind::box: return box_blur(src, dst, odd(), options);
            case Kind::rectangle: return erode(src, dst, window_, options);
            case Kind::shape: return dilate(src, dst, StructuringElement::ellipse(window_), options);
            case Kind::close: return close(src, dst, window_, options);
            case Kind::top_hat: return top_hat(src, dst, StructuringElement::cross(window_), options);
            case Kind::gradient: return morphological_gradient(src, dst, window_, options);
            case Kind::median: return median(src, dst, odd().width, options);
            case Kind::bilateral: return bilateral(src, dst, weights(), options);
            case Kind::adaptive:
                return adaptive_threshold(src, dst, {odd(), 1}, 255, ThresholdMode::binary, options);
        }
    }

    void add_to(Pipeline& p) const {
        switch (kind_) {
            case Kind::gaussian: p.gaussian_blur(odd(), border_); break;
            case Kind::box: p.box_blur(odd(), border_); break;
            case Kind::rectangle: p.erode(window_, border_); break;
            case Kind::shape: p.dilate(StructuringElement::ellipse(window_), border_); break;
            case Kind::close: p.close(window_, border_); break;
            case Kind::top_hat: p.top_hat(StructuringElement::cross(window_), border_); break;
            case Kind::gradient: p.morphological_gradient(window_, border_); break;
            case Kind::median: p.median(odd().width, border_); break;
            case Kind::bilateral: p.bilateral(weights(), border_); break;
            case Kind::adaptive: p.adaptive_threshold({odd(), 1}, 255, ThresholdMode::binary, border_); break;
        }
    }

    Picture on_the_cpu(const Picture& input) const {
        Image dst(input.size, format_, Memory::host);
        call(input.in(Memory::host), dst);
        return Picture::read(dst);
    }

private:
    enum class Kind {
        gaussian,
        box,
        rectangle,
        shape,
        close,
        top_hat,
        gradient,
        median,
        bilateral,
        adaptive
    };

    Window odd() const { return {window_.width | 1, window_.height | 1}; }
    BilateralWeights weights() const {
        return {window_.width, is_float(format_.type) ? 0.4 : type_max(format_.type) / 3, 2};
    }

    Kind kind_;
    Format format_;
    Border border_;
    Window window_ = 1;
};

// Slopes under the noise keep a large window's result from being the same everywhere.
Picture sloped_noise(Size size, Format format, std::mt19937& random) {
    Picture picture = Picture::random(size, format, random, Draw::colors);
    const double top = is_float(format.type) ? 1 : type_max(format.type);
    const auto row_samples = static_cast<std::size_t>(size.width) * format.channels;
    for (std::size_t i = 0; i < picture.values.size(); ++i) {
        const std::size_t height = (i % row_samples / format.channels + 2 * (i / row_samples)) % 1400;
        picture.values[i] = nearest(
            format.type, picture.values[i] / 4 + top * std::abs(static_cast<double>(height) - 700) / 1000);
    }
    return picture;
}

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
        // With NaNs, infinities and both zeros, or else with a result that varies.
        const Picture input = filter.format().type == Type::f32 && chance(random, 3)
                                  ? Picture::random(size, filter.format(), random)
                                  : sloped_noise(size, filter.format(), random);
        const PlacedImage src(input, Memory::device, Placement::random(random), Surround::nothing);
        const PlacedImage dst(input, Memory::device, Placement::random(random), Surround::guard_bytes);
        filter.call(src.view(), dst.view());
        EXPECT_TRUE(same(Picture::read(dst.view()), filter.on_the_cpu(input)))
            << size.width << "x" << size.height;
        EXPECT_TRUE(dst.guards_intact());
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
