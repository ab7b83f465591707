// Each engine that cuts an image into tiles, at every width up to past two of them. An index that is wrong
// for one width in hundreds escapes the tests that draw their sizes at random.
#include <algorithm>
#include <tuple>

#include "tests/support/filter_check.hpp"
#include "tests/support/random_choice.hpp"
#include "tests/support/random_whole_call.hpp"
#include "tests/support/rounds.hpp"
#include "tests/support/width_sweep.hpp"

namespace cuimg::test {
namespace {

using Images = const catalogue::WholeArguments&;

// The widest tile that an operation's kernels have: so many bytes of a row, or so many pixels if that is
// more.
struct TileWidth {
    int bytes;
    int pixels;

    int past_two(Format format) const {
        return 2 * std::max(bytes / static_cast<int>(pixel_bytes(format)), pixels) + 17;
    }
};

constexpr TileWidth tile_engine_tile{512, 256};
constexpr TileWidth window_engine_tile{256, 64};
constexpr TileWidth pointwise_run{1536, 0};

// An operation with a border and a window. The window's width is what matters here, so most are three rows
// tall.
struct Windowed {
    const char* name;
    TileWidth tile;
    int first_side;
    int last_side;
    int side_step;
    void (*call)(Images, int side, Border);
    bool takes_only_bytes = false;
};

std::ostream& operator<<(std::ostream& stream, const Windowed& operation) {
    return stream << operation.name;
}

void gaussian(Images a, int side, Border border) {
    gaussian_blur(a.in[0], a.out, {side, side <= 7 ? side : 3}, {border, a.scratch});
}

void box(Images a, int side, Border border) {
    box_blur(a.in[0], a.out, {side, side <= 7 ? side : 3}, {border, a.scratch});
}

void rectangle(Images a, int side, Border border) {
    erode(a.in[0], a.out, Window{side, side <= 7 ? side : 3}, {border, a.scratch});
}

void ellipse(Images a, int side, Border border) {
    dilate(a.in[0], a.out, StructuringElement::ellipse({side, 5}), {border, a.scratch});
}

void own_weights(Images a, int side, Border border) {
    std::vector<float> weights(side, 0.5F / static_cast<float>(side));
    weights.front() = 0.25F;
    separable_filter(a.in[0], a.out, weights, {0.25F, 0.75F, 0.5F}, border);
}

void median_of(Images a, int side, Border border) {
    median(a.in[0], a.out, side, border);
}

void bilateral_of(Images a, int side, Border border) {
    bilateral(a.in[0], a.out, {side, 60, 3}, border);
}

// The side, from 1 to 3, picks the interpolation.
void warp(Images a, int side, Border border) {
    const Interpolation interpolation =
        std::array{Interpolation::nearest, Interpolation::bilinear, Interpolation::cubic}.at(side - 1);
    warp_affine(a.in[0], a.out, {{{1.02, 0.1, -1.3}, {0.002, 1, -0.4}}}, {interpolation, border});
}

const std::vector<Windowed> windowed_operations{
    {"small_gaussian", tile_engine_tile, 3, 7, 2, gaussian},
    {"small_box", tile_engine_tile, 3, 7, 2, box},
    {"small_rectangle", tile_engine_tile, 2, 7, 1, rectangle},
    {"small_median", tile_engine_tile, 3, max_wide_median_window, 2, median_of},
    {"gaussian", window_engine_tile, 9, max_gaussian_window, 2, gaussian},
    {"box", window_engine_tile, 9, max_box_window, 2, box},
    // In three parts, which can run side by side.
    {"rectangle", window_engine_tile, 8, 100, 1, rectangle},
    {"wide_rectangle", window_engine_tile, 101, 180, 1, rectangle},
    {"widest_rectangle", window_engine_tile, 181, max_rectangle_window, 1, rectangle},
    {"ellipse", window_engine_tile, 3, max_shape_window, 1, ellipse},
    {"own_weights", window_engine_tile, 3, max_window, 2, own_weights},
    {"median", window_engine_tile, 9, max_window, 2, median_of, true},
    {"bilateral", {0, 32}, 3, max_window, 2, bilateral_of},
    {"warp", {0, 32}, 1, 3, 1, warp},
};

catalogue::Shapes alike(Size size, Format format) {
    return {{{size, format}}, {size, format}};
}

testing::AssertionResult sweep(const Windowed& operation, int side, Format format, Border border, Rows rows,
                               ScratchUse scratch_use, std::mt19937& random) {
    const catalogue::WholeCall call{"", operation.name, alike,
                                    [&](Images a) { operation.call(a, side, border); }};
    return WidthSweep{call, format, 1, operation.tile.past_two(format), rows, scratch_use}
               .gives_the_cpus_bytes(random)
           << ", with a side of " << side << " and border " << static_cast<int>(border);
}

Type any_wide_type(std::mt19937& random) {
    return one_of(random, {Type::u16, Type::s16, Type::f32});
}

class EveryWidthOfAFilterOnTheGpu : public GpuTest, public testing::WithParamInterface<Windowed> {};
INSTANTIATE_TEST_SUITE_P(, EveryWidthOfAFilterOnTheGpu, testing::ValuesIn(windowed_operations),
                         testing::PrintToStringParamName());

TEST_P(EveryWidthOfAFilterOnTheGpu, WithSomeParameters) {
    const Windowed& operation = GetParam();
    std::mt19937 random = next_generator();
    const auto sweep_in = [&](Format format, Rows rows) {
        const int steps = std::min((operation.last_side - operation.first_side) / operation.side_step, 6);
        const int side = operation.first_side + operation.side_step * between(random, 0, steps);
        return sweep(operation, side, format, up_to(random, Border::constant), rows,
                     ScratchUse::one_for_each_width, random);
    };
    EXPECT_TRUE(sweep_in(u8c3, Rows::aligned));
    EXPECT_TRUE(sweep_in({Type::u8, one_of(random, {1, 2, 4})}, Rows::unaligned));
    if (operation.takes_only_bytes) return;
    EXPECT_TRUE(
        sweep_in({any_wide_type(random), between(random, 1, max_channels)}, up_to(random, Rows::unaligned)));
}

// Bytes, which have most of the kernels, get every combination. The wider types get one for each window.
class EveryWidthAndWindowOnTheGpu : public GpuTest,
                                    public testing::WithParamInterface<std::tuple<Windowed, int>> {};
INSTANTIATE_TEST_SUITE_P(, EveryWidthAndWindowOnTheGpu,
                         testing::Combine(testing::ValuesIn(windowed_operations),
                                          testing::Range(1, max_channels + 1)),
                         [](const auto& test) {
                             return std::get<0>(test.param).name +
                                    ("_c" + std::to_string(std::get<1>(test.param)));
                         });

TEST_P(EveryWidthAndWindowOnTheGpu, WithEachBorderAlignedAndNot) {
    const auto& [operation, channels] = GetParam();
    std::mt19937 random = next_generator();
    for (int side = operation.first_side; side <= operation.last_side; side += operation.side_step) {
        for (const Border border : all_borders) {
            for (const Rows rows : {Rows::aligned, Rows::unaligned})
                ASSERT_TRUE(sweep(operation, side, {Type::u8, channels}, border, rows,
                                  ScratchUse::one_for_all_widths, random));
        }
        if (operation.takes_only_bytes) continue;
        ASSERT_TRUE(sweep(operation, side, {any_wide_type(random), channels}, up_to(random, Border::constant),
                          up_to(random, Rows::unaligned), ScratchUse::one_for_all_widths, random));
    }
}

// The catalogue's whole calls, and those whose engines it lacks.
std::vector<catalogue::WholeCall> other_calls() {
    std::vector<catalogue::WholeCall> calls = catalogue::whole_calls();
    const auto halved = [](Size size, Format format) {
        return catalogue::Shapes{{{size, format}}, {{(size.width + 1) / 2, size.height / 2}, format}};
    };
    for (const auto& [name, interpolation] :
         {std::pair("nearest", Interpolation::nearest), std::pair("bilinear", Interpolation::bilinear),
          std::pair("area", Interpolation::area)})
        calls.push_back(
            {"resize", name, halved, [method = interpolation](Images a) { resize(a.in[0], a.out, method); }});
    calls.push_back({"pointwise", "invert", alike, [](Images a) { invert(a.in[0], a.out); }});
    return calls;
}

class EveryWidthOfACallOnTheGpu : public GpuTest, public testing::WithParamInterface<std::size_t> {
public:
    static const std::vector<catalogue::WholeCall>& calls() {
        static const std::vector<catalogue::WholeCall> all = other_calls();
        return all;
    }

protected:
    static const catalogue::WholeCall& call() { return calls()[GetParam()]; }

    static testing::AssertionResult sweep_in(Format format, Rows rows, ScratchUse scratch_use,
                                             std::mt19937& random) {
        const TileWidth tile =
            call().family == std::string("pointwise") || call().family == std::string("camera")
                ? pointwise_run
                : tile_engine_tile;
        return WidthSweep{call(), format, 3, tile.past_two(format), rows, scratch_use}.gives_the_cpus_bytes(
            random);
    }
};
INSTANTIATE_TEST_SUITE_P(, EveryWidthOfACallOnTheGpu,
                         testing::Range<std::size_t>(0, EveryWidthOfACallOnTheGpu::calls().size()),
                         [](const auto& test) {
                             return std::string(EveryWidthOfACallOnTheGpu::calls()[test.param].name);
                         });

TEST_P(EveryWidthOfACallOnTheGpu, WithSomeParameters) {
    std::mt19937 random = next_generator();
    const std::vector<Format> formats = formats_of(call());
    EXPECT_TRUE(sweep_in(formats[(random() + GetParam()) % formats.size()], static_cast<Rows>(GetParam() % 2),
                         ScratchUse::one_for_each_width, random));
}

TEST_P(EveryWidthOfACallOnTheGpu, InEachFormatAlignedAndNot) {
    std::mt19937 random = next_generator();
    for (const Format format : formats_of(call())) {
        for (const Rows rows : {Rows::aligned, Rows::unaligned})
            ASSERT_TRUE(sweep_in(format, rows, ScratchUse::one_for_all_widths, random));
    }
}

using BlursOnTheGpu = GpuTest;

// A tile is 256 bytes wide, so the last one of these rows starts inside the last pixel.
TEST_F(BlursOnTheGpu, TakeATileThatStartsInsideTheLastPixel) {
    std::mt19937 random = next_generator();
    for (const auto& [width, side] :
         {std::pair(683, 11), std::pair(171, 11), std::pair(854, 33), std::pair(1366, 33)}) {
        for (const auto blur : {gaussian, box}) {
            const catalogue::WholeCall call{"", "a blur", alike, [blur, window = side](Images a) {
                                                blur(a, window, Border::reflect101);
                                            }};
            EXPECT_TRUE((WidthSweep{call, u8c3, width, width, Rows::aligned, ScratchUse::one_for_each_width}
                             .gives_the_cpus_bytes(random)));
        }
    }
}

}  // namespace
}  // namespace cuimg::test
