// Chains of several filters give the bytes of the separate calls, at every edge of a tile and of a strip.
#include "tests/pipeline/pipeline_check.hpp"
#include "tests/pipeline/random_chain.hpp"
#include "tests/support/backend.hpp"
#include "tests/support/random_choice.hpp"
#include "tests/support/rounds.hpp"

namespace cuimg::test {
namespace {

class FilterChains : public testing::TestWithParam<int> {
protected:
    template <class Check>
    static void for_each_chain(int chains_per_share, Check check) {
        for (int seed = GetParam(); seed < chains_per_share * shares; seed += shares) {
            const RandomChain chain = RandomChain::of_filters(seed);
            SCOPED_TRACE("seed " + std::to_string(seed) + ": " + chain.description());
            std::mt19937 random(seed);
            check(chain, random);
        }
    }
};
INSTANTIATE_TEST_SUITE_P(, FilterChains, testing::Range(0, shares));

TEST_P(FilterChains, OnTheCpu) {
    for_each_chain(4 * rounds(), [](const RandomChain& chain, std::mt19937& random) {
        // The last is tall enough for several strips.
        for (const Size size : {sizes_around_tiles(random, 1)[0], sizes_around_tiles(random, 1)[2],
                                Size{200, between(random, 700, 900)}}) {
            const std::vector<Picture> inputs = chain.random_inputs(size, random);
            EXPECT_TRUE(gives(chain.pipeline(Fusion::on), Route::all_in(Memory::host), inputs,
                              chain.expected(inputs), random));
        }
    });
}

TEST_P(FilterChains, OnTheGpuFusedUnfusedAndStreamed) {
    require_gpu();
    if (IsSkipped() || HasFailure()) return;
    for_each_chain(8 * rounds(), [](const RandomChain& chain, std::mt19937& random) {
        const Pipeline fused = chain.pipeline(Fusion::on);
        const Pipeline unfused = chain.pipeline(Fusion::off);
        ASSERT_TRUE(is_fused(fused.explain()));
        std::vector<Size> all_sizes = sizes_around_tiles(random, 10);
        // Only an image of many tiles gets tall ones.
        all_sizes.push_back({between(random, 4, 12), between(random, 8000, 50000)});
        for (const Size size : all_sizes) {
            const std::vector<Picture> inputs = chain.random_inputs(size, random);
            const std::vector<Picture> expected = chain.expected(inputs);
            EXPECT_TRUE(gives(fused, Route::all_in(Memory::device), inputs, expected, random)) << "fused";
            EXPECT_TRUE(gives(unfused, Route::all_in(Memory::device), inputs, expected, random)) << "unfused";
            const Strips strips{between(random, 0, 3),
                                between(random, 1, size.height / 2 + 1) + size.height / 8};
            EXPECT_TRUE(gives(fused, Route::all_in(Memory::host, strips), inputs, expected, random))
                << "streamed";
        }
    });
}

CUIMG_BACKEND_SUITE(TwoFilters);

// The second filter's border applies to the first one's result. For wrap, that is at the opposite edge.
TEST_P(TwoFilters, EachHasItsOwnBorder) {
    constexpr int borders = static_cast<int>(Border::constant) + 1;
    std::mt19937 random(1);
    for (const Format format : {u8c1, u8c3, Format{Type::u16, 1}}) {
        for (int pair = 0; pair < borders * borders; ++pair) {
            const auto first = static_cast<Border>(pair % borders);
            const auto second = static_cast<Border>(pair / borders);
            const Pipeline pipeline = Pipeline(format).gaussian_blur(3, first).erode(5, second);
            for (const Size size : {Size{2, 3}, Size{128, 36}, Size{511, 2}, Size{963, 41}}) {
                const Picture input = Picture::random(size, format, random, Draw::colors);
                Image blurred(size, format, Memory::host);
                Image eroded(size, format, Memory::host);
                gaussian_blur(input.in(Memory::host), blurred, 3, first);
                erode(blurred, eroded, 5, second);
                ASSERT_TRUE(
                    gives(pipeline, Route::all_in(memory()), {input}, {Picture::read(eroded)}, random))
                    << to_string(format) << ", borders " << pair % borders << " and " << pair / borders;
            }
        }
    }
}

}  // namespace
}  // namespace cuimg::test
