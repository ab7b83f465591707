// The generated kernels of tests/pipeline's random chains and graphs, on images that are small enough to
// simulate many of them, and without captures, which the simulator does not have.
#include "tests/pipeline/pipeline_check.hpp"
#include "tests/pipeline/random_chain.hpp"
#include "tests/pipeline/random_graph.hpp"
#include "tests/support/random_choice.hpp"
#include "tests/support/rounds.hpp"

namespace cuimg::test {
namespace {

class GeneratedKernelsOnTheGpu : public testing::TestWithParam<int> {
protected:
    template <class Check>
    static void for_each_seed(const Check& check) {
        for (int seed = GetParam(); seed < rounds() * shares; seed += shares) check(seed);
    }

    // `steps` is a RandomChain or a RandomGraph.
    template <class RandomSteps>
    static void expect_right_bytes(const RandomSteps& steps, const std::vector<PlacedValue>& values,
                                   int seed) {
        SCOPED_TRACE("seed " + std::to_string(seed) + ": " + steps.description());
        std::mt19937 random(seed);
        const Pipeline fused = steps.pipeline(Fusion::on);
        const std::string kernels = fused.explain();
        ASSERT_TRUE(is_fused(kernels));
        Route on_device = Route::all_in(Memory::device);
        on_device.variable_memory = [&] {
            return chance(random, 2) ? std::optional(Memory::device) : std::nullopt;
        };
        for (const Size size : sizes_around_tiles(random, 2)) {
            const std::vector<Picture> inputs = steps.random_inputs(size, random);
            const std::vector<Picture> expected = steps.expected(inputs);
            ASSERT_TRUE(gives(fused, on_device, inputs, expected, random, values)) << kernels;
            const Route streamed = Route::all_in(Memory::host, Strips{0, size.height / 3});
            ASSERT_TRUE(gives(fused, streamed, inputs, expected, random, values)) << "streamed: " << kernels;
        }
    }
};
INSTANTIATE_TEST_SUITE_P(, GeneratedKernelsOnTheGpu, testing::Range(0, shares));

TEST_P(GeneratedKernelsOnTheGpu, OfChains) {
    for_each_seed([](int seed) { expect_right_bytes(RandomChain(seed), {}, seed); });
}

TEST_P(GeneratedKernelsOnTheGpu, OfFilterChains) {
    for_each_seed([](int seed) { expect_right_bytes(RandomChain::of_filters(seed), {}, seed); });
}

TEST_P(GeneratedKernelsOnTheGpu, OfGraphs) {
    for_each_seed([](int seed) {
        const RandomGraph graph(seed);
        expect_right_bytes(graph, graph.values(), seed);
    });
}

}  // namespace
}  // namespace cuimg::test
