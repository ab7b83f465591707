// Random calls and graphs on the GPU against the CPU, for CUIMG_SOAK_SECONDS. Each trial follows from its
// seed alone, and the seeds count up from CUIMG_SOAK_SEED. So a failure can be repeated by itself.
#include <chrono>
#include <iostream>

#include "tests/pipeline/pipeline_check.hpp"
#include "tests/pipeline/random_chain.hpp"
#include "tests/pipeline/random_graph.hpp"
#include "tests/support/backend.hpp"
#include "tests/support/random_choice.hpp"
#include "tests/support/random_filter.hpp"
#include "tests/support/random_whole_call.hpp"
#include "tests/support/rounds.hpp"

namespace cuimg::test {
namespace {

Size any_size(std::mt19937& random) {
    return {between(random, 3, one_of(random, {40, 700, 2100})),
            between(random, 3, one_of(random, {8, 40, 140}))};
}

void try_whole_call(std::mt19937& random) {
    const catalogue::WholeCall& row = catalogue::whole_calls()[random() % catalogue::whole_calls().size()];
    const std::vector<Format> formats = formats_of(row);
    const Size size = any_size(random);
    const RandomWholeCall call = RandomWholeCall::of(row, size, formats[random() % formats.size()], random);
    const PlacedOperands operands(call, call.expected.format, Memory::device, random);
    call.run(operands.in, operands.output.view());
    EXPECT_TRUE(same(Picture::read(operands.output.view()), call.expected)) << row.name;
    EXPECT_TRUE(operands.output.guards_intact()) << row.name;
}

void try_filter(std::mt19937& random) {
    const RandomFilter filter(between(random, 0, RandomFilter::kinds - 1), random);
    const Size size = any_size(random);
    EXPECT_TRUE(filter.is_the_same_on_the_gpu(size, random)) << filter.description();
}

// Unfused, each step runs the kernel of its direct call. Fusing takes as long as many trials, so it is rarer.
template <class Steps>
void try_pipeline(const Steps& steps, const std::vector<PlacedValue>& values, std::mt19937& random) {
    const Pipeline pipeline = steps.pipeline(chance(random, 16) ? Fusion::on : Fusion::off);
    const std::vector<Picture> inputs = steps.random_inputs(any_size(random), random);
    const Route route = chance(random, 4) ? Route::all_in(Memory::host, Strips{2, between(random, 0, 30)})
                                          : Route::all_in(Memory::device);
    EXPECT_TRUE(gives(pipeline, route, inputs, steps.expected(inputs), random, values))
        << steps.description();
}

using SoakOnTheGpu = GpuTest;

TEST_F(SoakOnTheGpu, RandomCallsAndGraphsEqualTheCpus) {
    const auto end =
        std::chrono::steady_clock::now() + std::chrono::seconds(setting("CUIMG_SOAK_SECONDS", 10));
    const int first_seed = setting("CUIMG_SOAK_SEED", 0);
    int seed = first_seed;
    do {
        SCOPED_TRACE("CUIMG_SOAK_SEED=" + std::to_string(seed));
        std::mt19937 random(seed);
        const auto trial = [&] {
            switch (between(random, 0, 3)) {
                case 0: return try_whole_call(random);
                case 1: return try_filter(random);
                case 2: return try_pipeline(RandomChain(seed), {}, random);
                default: return try_pipeline(RandomGraph(seed), RandomGraph(seed).values(), random);
            }
        };
        EXPECT_NO_THROW(trial());
        ++seed;
    } while (!HasFailure() && std::chrono::steady_clock::now() < end);
    std::cout << "Tried the seeds from " << first_seed << " to " << seed - 1 << ".\n";
}

}  // namespace
}  // namespace cuimg::test
