// No result depends on the number of threads.
#include "tests/support/backend.hpp"
#include "tests/support/masks.hpp"
#include "tests/support/random_call.hpp"

namespace cuimg::test {
namespace {

class CpuThreads : public testing::Test {
protected:
    void TearDown() override { set_cpu_threads(0); }

    template <class Compute>
    static bool agree(Compute compute) {
        set_cpu_threads(1);
        const auto alone = compute();
        set_cpu_threads(7);
        return compute() == alone;
    }
};

TEST_F(CpuThreads, CanBeSet) {
    const int usual = cpu_threads();
    set_cpu_threads(usual + 1);
    EXPECT_EQ(cpu_threads(), usual + 1);
    EXPECT_TRUE(
        fails(ErrorCode::invalid_argument, "count is -1; accepted: 0 to 1024", [] { set_cpu_threads(-1); }));
    set_cpu_threads(0);
    EXPECT_EQ(cpu_threads(), usual);
}

TEST_F(CpuThreads, ShareOperationsAndFilters) {
    std::mt19937 random(1);
    for (const int number : {0, 2, 9, 15, 16, 18, count_of_operations() - 10, count_of_operations() - 6,
                             count_of_operations() - 1}) {
        for (const Size size : {Size{331, 401}, Size{50001, 3}}) {
            RandomCall call(operation_number(number), size, Memory::host, random);
            EXPECT_TRUE(agree([&] { return call.run(call.arguments()).buffer; })) << call.operation().name;
        }
    }
}

TEST_F(CpuThreads, ShareFramesTensorsAndMeasurements) {
    constexpr YuvEncoding video{YuvMatrix::bt709, YuvRange::limited};
    std::mt19937 random(1);
    const Image color = Picture::random({401, 303}, u8c3, random).in(Memory::host);
    const auto blank = [](Size size, Format format) {
        return Picture::of(size, format, {1}).in(Memory::host);
    };

    EXPECT_TRUE(agree([&] {
        Image luma = blank(color.size(), u8c1);
        Image chroma = blank(chroma_size(color.size()), {Type::u8, 2});
        Image back = blank(color.size(), u8c3);
        to_nv12(color, {luma, chroma}, rgb, video);
        from_nv12({luma, chroma}, back, rgb, video);
        return values_of(back);
    }));
    EXPECT_TRUE(agree([&] {
        Image small = blank({90, 5}, u8c3);
        resize(color, small, Interpolation::area);
        return values_of(small);
    }));
    EXPECT_TRUE(agree([&] {
        Image tensor = blank({100, 3 * 101}, f32c3);
        to_tensor({{color, rgb}, {color, rgb, Rect{1, 2, 30, 40}}, {color, ChannelOrder::bgr}},
                  {tensor.data(), 3, {100, 101}, f32c3, TensorLayout::nchw, Memory::host}, rgb);
        return values_of(tensor);
    }));
    EXPECT_TRUE(agree([&] { return histogram(color); }));
    const Image floats = Picture::random({401, 303}, f32c1, random, Draw::colors).in(Memory::host);
    EXPECT_TRUE(agree([&] { return mean_and_deviation(floats).deviation[0]; }));
}

// The last size has fewer rows than threads.
TEST_F(CpuThreads, JoinComponentsAcrossTheirShares) {
    std::mt19937 random(1);
    set_cpu_threads(7);
    for (const Size size : {Size{700, 401}, Size{100000, 3}})
        expect_labels_of_noise_to_equal_a_flood_fill(size, Memory::host, random);
}

}  // namespace
}  // namespace cuimg::test
