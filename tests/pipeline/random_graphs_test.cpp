// Seeded random graphs and formulas equal their plain reference, however they are run.
#include "tests/pipeline/pipeline_check.hpp"
#include "tests/pipeline/random_chain.hpp"
#include "tests/pipeline/random_graph.hpp"
#include "tests/support/backend.hpp"
#include "tests/support/random_choice.hpp"
#include "tests/support/rounds.hpp"
#if CUIMG_WITH_CUDA
#include "tests/pipeline/captured.hpp"
#endif

namespace cuimg::test {
namespace {

class RandomGraphs : public testing::TestWithParam<int> {
protected:
    template <class Check>
    static void for_each_graph(int graphs_per_share, Check check) {
        for (int seed = GetParam(); seed < graphs_per_share * shares; seed += shares) {
            const RandomGraph graph(seed);
            SCOPED_TRACE(graph.description());
            std::mt19937 random(seed);
            check(graph, random);
        }
    }
};
INSTANTIATE_TEST_SUITE_P(, RandomGraphs, testing::Range(0, shares));

TEST_P(RandomGraphs, OnTheCpu) {
    for_each_graph(8 * rounds(), [](const RandomGraph& graph, std::mt19937& random) {
        std::vector<Size> sizes = sizes_around_tiles(random, 1);
        // Tall enough for several strips.
        if (chance(random, 4)) sizes.push_back({between(random, 150, 250), between(random, 700, 900)});
        for (const Size size : sizes) {
            const std::vector<Picture> inputs = graph.random_inputs(size, random);
            EXPECT_TRUE(gives(graph.pipeline(Fusion::on), Route::all_in(Memory::host), inputs,
                              graph.expected(inputs), random, graph.values()));
        }
    });
}

#if CUIMG_WITH_CUDA
TEST_P(RandomGraphs, CompileWithoutAGpu) {
    for_each_graph(rounds(), [](const RandomGraph& graph, std::mt19937& random) {
        EXPECT_TRUE(is_fused(graph.pipeline(Fusion::on).explain(random_architecture(random))));
    });
}

TEST_P(RandomGraphs, OnTheGpuFusedUnfusedCapturedAndStreamed) {
    require_gpu();
    if (IsSkipped() || HasFailure()) return;
    for_each_graph(10 * rounds(), [](const RandomGraph& graph, std::mt19937& random) {
        const Pipeline fused = graph.pipeline(Fusion::on);
        const Pipeline unfused = graph.pipeline(Fusion::off);
        const std::string kernels = fused.explain();
        ASSERT_TRUE(is_fused(kernels));
        for (const Size size : sizes_around_tiles(random, 6)) {
            const std::vector<Picture> inputs = graph.random_inputs(size, random);
            const std::vector<Picture> expected = graph.expected(inputs);
            const auto is_right = [&](const Pipeline& pipeline, Route route, Memory of_some_variables) {
                route.variable_memory = [&]() -> std::optional<Memory> {
                    if (chance(random, 2)) return std::nullopt;
                    return chance(random, 4) ? of_some_variables : Memory::device;
                };
                return gives(pipeline, route, inputs, expected, random, graph.values());
            };
            ASSERT_TRUE(is_right(unfused, Route::all_in(Memory::device), Memory::host)) << "unfused";
            ASSERT_TRUE(is_right(fused, Route::all_in(Memory::device), Memory::host)) << kernels;

            Route captured = Route::all_in(Memory::device);
            captured.perform = [](const auto& run) {
                const Stream stream;
                Captured(stream, [&] { run(stream); }).replay();
            };
            ASSERT_TRUE(is_right(chance(random, 4) ? unfused : fused, captured, Memory::device))
                << "captured";

            const Strips strips{between(random, 0, 3), between(random, 0, 9)};
            const Route route = chance(random, 2)
                                    ? Route{[&] { return up_to(random, Memory::device); }, strips}
                                    : Route::all_in(up_to(random, Memory::pinned), strips);
            ASSERT_TRUE(is_right(chance(random, 4) ? unfused : fused, route, Memory::host)) << "streamed";
        }
    });
}
#endif

}  // namespace
}  // namespace cuimg::test
