// Steps that move pixels share a kernel with their neighbours, and give the bytes that they give alone.
#include "tests/catalogue/short_names.hpp"
#include "tests/pipeline/geometry_chain.hpp"
#include "tests/pipeline/pipeline_check.hpp"
#include "tests/pipeline/random_chain.hpp"
#include "tests/support/backend.hpp"
#include "tests/support/random_choice.hpp"
#include "tests/support/rounds.hpp"

namespace cuimg::test {
namespace {

class GeometryChains : public testing::TestWithParam<int> {
protected:
    template <class Check>
    static void for_each_chain(int chains_per_share, int longest_side, Check check) {
        for (int seed = GetParam(); seed < chains_per_share * rounds() * shares; seed += shares) {
            const GeometryChain chain(seed, longest_side);
            SCOPED_TRACE(chain.description());
            std::mt19937 random(seed);
            check(chain, random);
        }
    }
};
INSTANTIATE_TEST_SUITE_P(, GeometryChains, testing::Range(0, shares));

// The images are large enough for several strips.
TEST_P(GeometryChains, OnTheCpu) {
    for_each_chain(6, 700, [](const GeometryChain& chain, std::mt19937& random) {
        EXPECT_TRUE(gives(chain.pipeline(Fusion::on), Route::all_in(Memory::host), chain.inputs(),
                          chain.expected(), random, chain.values()));
    });
}

#if CUIMG_WITH_CUDA
TEST_P(GeometryChains, CompileWithoutAGpu) {
    for_each_chain(1, 130, [](const GeometryChain& chain, std::mt19937& random) {
        EXPECT_TRUE(is_fused(chain.pipeline(Fusion::on).explain(random_architecture(random))));
    });
}

TEST_P(GeometryChains, OnTheGpuFusedUnfusedAndStreamed) {
    require_gpu();
    if (IsSkipped() || HasFailure()) return;
    for_each_chain(4, 130, [](const GeometryChain& chain, std::mt19937& random) {
        const Pipeline fused = chain.pipeline(Fusion::on);
        const Pipeline unfused = chain.pipeline(Fusion::off);
        const std::string kernels = fused.explain();
        ASSERT_TRUE(is_fused(kernels));
        const auto is_right = [&](const Pipeline& pipeline, Route route) {
            route.variable_memory = [&] {
                return chance(random, 3) ? std::optional(Memory::device) : std::nullopt;
            };
            return gives(pipeline, route, chain.inputs(), chain.expected(), random, chain.values());
        };
        ASSERT_TRUE(is_right(unfused, Route::all_in(Memory::device))) << "unfused";
        for (int placement = 0; placement < 2; ++placement)
            ASSERT_TRUE(is_right(fused, Route::all_in(Memory::device))) << kernels;
        const Route streamed =
            Route::all_in(up_to(random, Memory::pinned), Strips{2, between(random, 5, 40)});
        ASSERT_TRUE(is_right(fused, streamed)) << "streamed " << kernels;
        ASSERT_TRUE(is_right(unfused, streamed)) << "streamed and unfused";
    });
}

using OverlaysOnTheGpu = GpuTest;

// A whole warp loads three-byte pixels as words, if their rows are aligned. Each run places its images anew.
TEST_F(OverlaysOnTheGpu, ReadTheirPictureAtAnyWidthAndAlignment) {
    using short_names::u8c3;
    Pipeline overlay(u8c3);
    const auto picture = overlay.source();
    overlay.from(overlay.add_input(u8c3)).resize(picture, Interpolation::nearest).absdiff(picture);
    ASSERT_TRUE(is_fused(overlay.explain()));
    std::mt19937 random(1);
    for (const Size size : {Size{32, 4}, Size{64, 9}, Size{100, 40}, Size{161, 7}}) {
        const std::vector inputs{Picture::random(size, u8c3, random), Picture::random({13, 5}, u8c3, random)};
        Image expected(size, u8c3, Memory::host);
        overlay.run({inputs[0].in(Memory::host), inputs[1].in(Memory::host)}, expected);
        for (int placement = 0; placement < 8; ++placement)
            ASSERT_TRUE(
                gives(overlay, Route::all_in(Memory::device), inputs, {Picture::read(expected)}, random));
    }
}

TEST(FusedGeometry, WholeJobsAreOneKernelEach) {
    constexpr YuvEncoding video{YuvMatrix::bt601, YuvRange::limited};
    const auto is_one_kernel = [](const Pipeline& pipeline) {
        const std::string kernels = pipeline.explain({9, 0});
        return kernels.find("in 1 kernel:") != std::string::npos ? testing::AssertionSuccess()
                                                                 : testing::AssertionFailure() << kernels;
    };
    Pipeline network({Type::u8, 1});
    network.from_nv12(network.add_input({Type::u8, 2}), ChannelOrder::rgb, video)
        .crop({10, 20, 900, 700})
        .flip(Flip::left_right)
        .resize(Size{600, 480}, Interpolation::bilinear)
        .pad({20, 80, 20, 80})
        .invert()
        .to_tensor(ChannelOrder::rgb, {{640, 640}});
    EXPECT_TRUE(is_one_kernel(network));

    Pipeline camera({Type::u8, 2});
    const auto map = camera.add_input({Type::f32, 2});
    camera.from_yuv(YuvLayout::yuyv, {}, ChannelOrder::rgb, video)
        .scale_channels({1.12, 1.0, 0.86})
        .remap(map)
        .to_nv12(ChannelOrder::rgb, video);
    EXPECT_TRUE(is_one_kernel(camera));

    Pipeline overlay({Type::u8, 3});
    const auto picture = overlay.source();
    overlay.from(overlay.add_input({Type::u8, 1}))
        .resize(picture, Interpolation::nearest)
        .look_up(Palette({{0, 0, 0}, {0, 0, 255}, {0, 220, 255}}))
        .blend(picture, 0.5, 0.5);
    EXPECT_TRUE(is_one_kernel(overlay));

    EXPECT_TRUE(is_one_kernel(
        Pipeline({Type::u8, 3}).resize(Size{640, 360}, Interpolation::pillow_cubic).rotate(Turn::clockwise)));
    EXPECT_TRUE(is_one_kernel(Pipeline({Type::u8, 3}).crop({3, 5, 100, 100}).gaussian_blur(5)));
}
#endif

TEST(FusedGeometry, AnExplanationNamesEachYuvPlane) {
    const std::string text =
        Pipeline({Type::u8, 3}, Fusion::off)
            .to_yuv(YuvLayout::i420, ChannelOrder::rgb, {YuvMatrix::bt601, YuvRange::full})
            .explain();
    EXPECT_EQ(text.substr(0, text.find(',')), "u8c3 to u8c1 and u8c1 and u8c1");
}

}  // namespace
}  // namespace cuimg::test
