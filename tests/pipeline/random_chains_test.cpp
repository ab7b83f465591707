// Seeded random chains give the bytes of the separate calls, however they are run.
#include "tests/pipeline/pipeline_check.hpp"
#include "tests/pipeline/random_chain.hpp"
#include "tests/support/backend.hpp"
#include "tests/support/random_choice.hpp"

namespace cuimg::test {
namespace {

class RandomChains : public testing::TestWithParam<int> {
protected:
    template <class Check>
    static void for_each_chain(int rounds_of_all_operations, Check check) {
        for (int seed = GetParam(); seed < rounds_of_all_operations * count_of_operations(); seed += shares) {
            const RandomChain chain(seed);
            SCOPED_TRACE("seed " + std::to_string(seed) + ": " + chain.description());
            std::mt19937 random(seed);
            check(chain, random);
        }
    }

    // Smaller than a window, near the end of a warp's run, and anything.
    static std::vector<Size> sizes(std::mt19937& random) {
        return {{between(random, 1, 5), between(random, 1, 5)},
                {one_of(random, {120, 240, 480, 512, 960}) + between(random, -4, 4), between(random, 1, 9)},
                {chance(random, 2) ? 16 * between(random, 1, 40) : between(random, 6, 600),
                 between(random, 10, 40)}};
    }
};
INSTANTIATE_TEST_SUITE_P(, RandomChains, testing::Range(0, shares));

TEST_P(RandomChains, OnTheCpu) {
    for_each_chain(4, [](const RandomChain& chain, std::mt19937& random) {
        for (const Size size : sizes(random)) {
            const std::vector<Picture> inputs = chain.random_inputs(size, random);
            EXPECT_TRUE(gives(chain.pipeline(Fusion::on), Route::all_in(Memory::host), inputs,
                              chain.expected(inputs), random));
        }
    });
}

#if CUIMG_WITH_CUDA
TEST_P(RandomChains, CompileWithoutAGpu) {
    for_each_chain(1, [](const RandomChain& chain, std::mt19937& random) {
        const ComputeCapability gpu = random_architecture(random);
        EXPECT_TRUE(is_fused(chain.pipeline(Fusion::on).explain(gpu)));
    });
}
#endif

TEST_P(RandomChains, OnTheGpuFusedUnfusedAndStreamed) {
    require_gpu();
    if (IsSkipped() || HasFailure()) return;
    for_each_chain(4, [](const RandomChain& chain, std::mt19937& random) {
        const Pipeline fused = chain.pipeline(Fusion::on);
        const Pipeline unfused = chain.pipeline(Fusion::off);
        ASSERT_TRUE(is_fused(fused.explain()));
        for (const Size size : sizes(random)) {
            const std::vector<Picture> inputs = chain.random_inputs(size, random);
            const std::vector<Picture> expected = chain.expected(inputs);
            EXPECT_TRUE(gives(fused, Route::all_in(Memory::device), inputs, expected, random)) << "fused";
            EXPECT_TRUE(gives(unfused, Route::all_in(Memory::device), inputs, expected, random)) << "unfused";

            const Strips strips{between(random, 0, 3), between(random, 0, 7)};
            const Route anywhere{[&] { return up_to(random, Memory::device); }, strips};
            const Route route =
                chance(random, 2) ? anywhere : Route::all_in(up_to(random, Memory::pinned), strips);
            EXPECT_TRUE(gives(chance(random, 4) ? unfused : fused, route, inputs, expected, random))
                << "streamed";
        }
    });
}

}  // namespace
}  // namespace cuimg::test
