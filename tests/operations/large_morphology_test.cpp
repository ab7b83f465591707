// Large rectangles, shapes, and the operations that are made of an erosion and a dilation.
#include <algorithm>

#include "tests/support/geometry_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(LargeMorphology);

enum class Keeping { least, greatest };
enum class Turned { no, by_half };

// Every large window of noise holds both extremes. So here most samples are near the middle, and few far from
// it.
auto rare_extremes(Window window) {
    return [window](Size size, Format format, std::mt19937& random) {
        const double low = is_float(format.type) ? 0 : type_min(format.type);
        const double high = is_float(format.type) ? 1 : type_max(format.type);
        const double power = std::min(window.width, size.width) * std::min(window.height, size.height) / 4.0;
        return picture_from(size, format, [&](int /*x*/, int /*y*/, int /*channel*/) {
            const double share = std::pow(between(random, 1, 1 << 30) * 0x1p-30, power);
            return low + (high - low) * (0.5 + (chance(random, 2) ? share : -share) / 2);
        });
    };
}

double extreme_of(Keeping keeping, const Values& values) {
    return keeping == Keeping::least ? *std::min_element(values.begin(), values.end())
                                     : *std::max_element(values.begin(), values.end());
}

// It looks at the odd window around the element, so that the element can be turned about the output pixel.
Picture extremes_by_taps(const Picture& image, Border border, const StructuringElement& element,
                         Keeping keeping, Turned turned) {
    const Window window = element.window();
    const Window odd{window.width | 1, window.height | 1};
    std::vector<int> taps;
    for (int i = 0; i < odd.width * odd.height; ++i) {
        if (element.has(i % odd.width, i / odd.width))
            taps.push_back(turned == Turned::no ? i : odd.width * odd.height - 1 - i);
    }
    Values chosen(taps.size());
    return filtered(image, border, [&](const Neighborhood& around) {
        std::transform(taps.begin(), taps.end(), chosen.begin(), [&](int tap) {
            return around.beside(tap % odd.width - odd.width / 2, tap / odd.width - odd.height / 2);
        });
        return extreme_of(keeping, chosen);
    });
}

Picture extremes(const Picture& image, Border border, const StructuringElement& element, Keeping keeping,
                 Turned turned = Turned::no) {
    if (!element.is_rectangle()) return extremes_by_taps(image, border, element, keeping, turned);
    const Picture of_rows = extremes_by_taps(image, border, {element.window().width, 1}, keeping, turned);
    return extremes_by_taps(of_rows, border, {1, element.window().height}, keeping, turned);
}

void check_element(Backend backend, const StructuringElement& element, int turn) {
    SCOPED_TRACE(testing::Message() << "window " << element.window().width << "x" << element.window().height);
    for_some_formats(turn, [&](Format format, Border border) {
        const Keeping keeping = turn++ % 2 == 0 ? Keeping::least : Keeping::greatest;
        const auto call = [&](auto src, auto dst, auto options) {
            keeping == Keeping::least ? erode(src, dst, element, options)
                                      : dilate(src, dst, element, options);
        };
        OperationCheck check = whole_filter_check(format, border, call, [&](const Picture& image) {
            return extremes(image, border, element, keeping);
        });
        check.draw_picture = rare_extremes(element.window());
        run_large_filter(check, backend);
    });
}

// Of `runs` columns of random lengths.
StructuringElement random_shape(Size size, int runs, std::mt19937& random) {
    Picture mask = Picture::of(size, u8c1, {0});
    for (int run = 0; run < runs; ++run) {
        const int x = between(random, 0, size.width - 1);
        const int top = between(random, 0, size.height - 1);
        for (int y = between(random, top, size.height - 1); y >= top; --y) mask.at(x, y, 0) = 7;
    }
    const Image image = mask.in(Memory::host);
    return StructuringElement::from_mask(image);
}

TEST_P(LargeMorphology, TakesRectanglesUpTo255) {
    int turn = 0;
    for (const Window window : {Window(8, 9), Window(17, 16), Window(31), Window(32, 2), Window(1, 40),
                                Window(255, 1), Window(151, 64), Window(255)})
        check_element(backend(), window, turn++);
}

TEST_P(LargeMorphology, TakesShapesUpTo63) {
    std::mt19937 random(1);
    int turn = 0;
    for (const StructuringElement& element :
         {StructuringElement::cross(3), StructuringElement::ellipse(5), StructuringElement::ellipse(7),
          random_shape({4, 6}, 3, random), random_shape({7, 2}, 2, random),
          StructuringElement::ellipse({15, 8}), StructuringElement::cross(63),
          random_shape({40, 63}, 6, random), random_shape({63, 1}, 9, random)})
        check_element(backend(), element, turn++);
}

Picture difference_of(const Picture& a, const Picture& b) {
    return picture_from(a.size, a.format, [&](int x, int y, int c) { return a.at(x, y, c) - b.at(x, y, c); });
}

TEST_P(LargeMorphology, CombinesAnErosionAndADilation) {
    using Compound =
        void (*)(ConstImageView, ImageView, const StructuringElement&, const FilterOptions&, StreamRef);
    constexpr std::array<Compound, 5> compounds{open, close, top_hat, black_hat, morphological_gradient};
    std::mt19937 random(1);
    int turn = 0;
    for (const StructuringElement& element :
         {StructuringElement(3), StructuringElement(2, 6), StructuringElement(10, 9),
          StructuringElement(34, 12), random_shape({5, 4}, 3, random), random_shape({12, 9}, 4, random)}) {
        for_some_formats(turn, [&](Format format, Border border) {
            const std::size_t which = turn++ % compounds.size();
            SCOPED_TRACE(testing::Message() << "operation " << which << ", width " << element.window().width);
            const auto reference = [&](const Picture& image) {
                const Picture eroded = extremes(image, border, element, Keeping::least);
                const Picture dilated = extremes(image, border, element, Keeping::greatest);
                const Picture opened = extremes(eroded, border, element, Keeping::greatest, Turned::by_half);
                const Picture closed = extremes(dilated, border, element, Keeping::least, Turned::by_half);
                return std::array{opened, closed, difference_of(image, opened), difference_of(closed, image),
                                  difference_of(dilated, eroded)}
                    .at(which);
            };
            const auto call = [&](auto src, auto dst, auto options) {
                compounds.at(which)(src, dst, element, options, {});
            };
            OperationCheck check = whole_filter_check(format, border, call, reference);
            check.draw_picture = rare_extremes(element.window());
            run_large_filter(check, backend());
        });
    }
}

TEST_P(LargeMorphology, AShapeNeedNotHaveItsCentre) {
    const Image ring = Picture::of({3, 3}, u8c1, {1, 1, 1, 1, 0, 1, 1, 1, 1}).in(Memory::host);
    Image dst({3, 3}, u8c1, memory());
    dilate(Picture::of({3, 3}, u8c1, {0, 0, 0, 0, 9, 0, 0, 0, 0}).in(memory()), dst,
           StructuringElement::from_mask(ring));
    EXPECT_EQ(values_of(dst), (Values{9, 9, 9, 9, 0, 9, 9, 9, 9}));
}

TEST_P(LargeMorphology, AnEvenWindowShiftsNothing) {
    const Values bar{0, 0, 9, 9, 9, 0, 0, 0};
    Image dst({8, 1}, u8c1, memory());
    open(Picture::row(u8c1, bar).in(memory()), dst, {2, 1});
    EXPECT_EQ(values_of(dst), bar);
    close(Picture::row(u8c1, bar).in(memory()), dst, {2, 1});
    EXPECT_EQ(values_of(dst), bar);
}

TEST(StructuringElements, RefuseWhatIsNoShape) {
    const Image zeros = Picture::of({3, 3}, u8c1, {0}).in(Memory::host);
    const Image colored({3, 3}, u8c3, Memory::host);
    EXPECT_TRUE(fails(invalid, "ellipse: the window is 64x64; accepted: sides from 1 to 63",
                      [] { StructuringElement::ellipse(64); }));
    EXPECT_TRUE(fails(invalid, "cross: the window is 0x3", [] { StructuringElement::cross({0, 3}); }));
    EXPECT_TRUE(fails(invalid, "mask is 0 everywhere", [&] { StructuringElement::from_mask(zeros); }));
    EXPECT_TRUE(fails(ErrorCode::unsupported_format, "mask is u8c3",
                      [&] { StructuringElement::from_mask(colored); }));
    EXPECT_TRUE(fails(ErrorCode::memory_mismatch, "it must be on the host", [&] {
        StructuringElement::from_mask({zeros.data(), {3, 3}, 3, u8c1, Memory::device});
    }));
    EXPECT_TRUE(fails(invalid, "top_hat: the window is 256x256", [] { Pipeline(u8c1).top_hat(256); }));
}

}  // namespace
}  // namespace cuimg::test
