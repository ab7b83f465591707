// Values with generated kernels, captured graphs, frame queues and a user's kernels, and the first frame.
#include <algorithm>
#include <random>
#include <sstream>

#include "tests/pipeline/pipeline_check.hpp"
#include "tests/support/backend.hpp"
#if CUIMG_WITH_CUDA
#include "tests/pipeline/captured.hpp"
#include "tests/pipeline/writing_kernel.hpp"
#endif

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(ChangingValues);

TEST_P(ChangingValues, ServeInFormulas) {
    wait_for_kernels(false);
    Pipeline p(u8c3);
    const auto in = p.source();
    const auto gain = p.add_parameter<Scalar>();
    const auto offset = p.add_parameter<double>();
    const auto mean = p.mean();
    p.compute(Type::u8, {in[0] * mean[1] / mean[0], in.at(1, 0)[1] * gain[1] + offset, in[2] * gain[2]});
    const Picture frame = Picture::of({300, 7}, u8c3, {20, 50, 80, 30, 50, 120});
    Image result(frame.size, u8c3, memory());
    for (const bool is_prepared : {false, true}) {
        if (is_prepared && backend() == Backend::gpu) p.prepare();
        p.run({frame.in(memory()), Scalar{0, 2, 0.5}, 3}, result);
        EXPECT_TRUE(same(Picture::read(result), Picture::of(frame.size, u8c3, {40, 103, 40, 60, 103, 60})));
        p.run({frame.in(memory()), Variable<Scalar>(memory(), 1.5), Variable<double>(memory(), -5)}, result);
        EXPECT_TRUE(same(Picture::read(result), Picture::of(frame.size, u8c3, {40, 70, 120, 60, 70, 180})));
    }
}

TEST_P(ChangingValues, EachFrameOfAQueueHasItsOwn) {
    Pipeline p(u8c1);
    p.add(p.add_parameter<double>());
    p.add(p.add_parameter<double>()).add_output(p.mean());
    constexpr int frames = 9;
    const Image frame = Picture::of({500, 300}, u8c1, {1}).in(Memory::host);
    std::vector<Image> results;
    std::vector<Variable<double>> means;
    means.reserve(frames);
    Variable<double> reused(Memory::host);
    FrameQueue queue(p, {}, backend() == Backend::gpu ? Processor::gpu : Processor::cpu);
    for (int i = 0; i < frames; ++i) {
        reused.set(10 * i);
        queue.push({frame, i, reused}, {results.emplace_back(frame.size(), u8c1, Memory::host),
                                        means.emplace_back(Memory::host)});
    }
    for (int i = 0; i < frames; ++i) {
        EXPECT_EQ(values_of(queue.pop()).back(), 1 + 11 * i);
        EXPECT_EQ(means[i].get(), 1 + 11 * i);
    }
}

#if CUIMG_WITH_CUDA
// What explain() says of each kernel, without how it was compiled.
std::vector<std::string> explained_kernels(const Pipeline& pipeline) {
    std::istringstream text(pipeline.explain({9, 0}));
    std::vector<std::string> kernels;
    for (std::string line; std::getline(text, line) && line != "The graph:";)
        kernels.push_back(line.substr(0, line.find(" (")));
    return kernels;
}

TEST(Scheduling, DoesNotDependOnTheOrderOfTheBranches) {
    std::array order{0, 1, 2, 3};
    do {
        Pipeline p(u8c3);
        const auto gray = p.to_gray(ChannelOrder::bgr).keep();
        std::vector<Pipeline::Input> ends(order.size(), gray);
        for (const int branch : order) {
            p.from(gray);
            if (branch == 0) p.add(5);
            if (branch == 1) p.box_blur(31);
            if (branch == 2) p.invert();
            if (branch == 3) p.bilateral({3, 10, 10});
            ends[branch] = p.keep();
        }
        p.from(ends[0]).absdiff(ends[1]).maximum(ends[3]).add_output(ends[2]);
        EXPECT_EQ(
            explained_kernels(p),
            (std::vector<std::string>{
                "u8c3 to u8c1 and u8c1, in 4 kernels:", "  1. to_gray + invert -> u8c1 and u8c1",
                "  2. box_blur -> u8c1", "  3. bilateral -> u8c1", "  4. add + absdiff + maximum -> u8c1"}));
    } while (std::next_permutation(order.begin(), order.end()));
}

TEST(Scheduling, KeptPlanesStayInOneKernel) {
    Pipeline p(u8c3);
    const auto planes = p.split().keep_planes();
    const auto gradient = p.from(planes[0]).absdiff(planes[2]).sobel().keep_planes();
    p.from(gradient[0]).multiply(gradient[1]).add_output(gradient[1]);
    EXPECT_EQ(explained_kernels(p).at(1), "  1. split + absdiff + sobel + multiply -> s16c1 and s16c1");
}

using ChangingValuesOnTheGpu = GpuTest;

TEST_F(ChangingValuesOnTheGpu, ACapturedGraphFollowsItsVariables) {
    wait_for_kernels(false);
    Pipeline p(u8c1);
    const auto shift = p.add_parameter<AffineMatrix>();
    const auto gain = p.add_parameter<Scalar>();
    p.warp_affine(shift).scale_channels(gain).add(1).add_output(p.sum());
    const Image frame = Picture::row(u8c1, {10, 20, 30}).in(Memory::device);
    Image result(frame.size(), u8c1, Memory::device);
    Variable<AffineMatrix> matrix(Memory::device);
    Variable<Scalar> weights(Memory::device, 1);
    Variable<double> total(Memory::device);
    const Stream stream;
    const Captured graph(stream, [&] { p.run({frame, matrix, weights}, {result, total}, stream); });

    graph.replay();
    EXPECT_EQ(values_of(result), (Values{11, 21, 31}));
    matrix.set({{{1, 0, 1}, {0, 1, 0}}}, stream);
    write_in_a_kernel(weights.data(), 3, stream);
    graph.replay();
    EXPECT_EQ(values_of(result), (Values{1, 31, 61}));
    EXPECT_EQ(total.get(stream), 93);
}

TEST_F(ChangingValuesOnTheGpu, ACaptureRefusesAVariableThatItCouldNotFollow) {
    Pipeline p(u8c1);
    p.add(p.add_parameter<double>());
    Image image({4, 4}, u8c1, Memory::device);
    const Variable<double> on_host(Memory::pinned);
    const Stream stream;
    const Captured graph(stream, [&] {
        EXPECT_TRUE(fails(ErrorCode::memory_mismatch, "cannot follow", [&] {
            p.run({image, on_host}, image, stream);
        }));
    });
}

// No other test has this chain, so its kernel is being compiled during the first runs, unless the disk cache
// has it.
TEST_F(ChangingValuesOnTheGpu, GiveTheSameBytesBeforeAndAfterTheKernelIsCompiled) {
    wait_for_kernels(false);
    Pipeline p(u8c3);
    const auto gray = p.to_gray(ChannelOrder::rgb).keep();
    p.gaussian_blur(5, p.add_parameter<double>()).divide(p.add_parameter<double>()).dilate(3);
    p.compute(Type::u8, {p.keep()[0] * 0.5 + gray.at(1, 1)[0] * 0.25});
    std::mt19937 random(1);
    const Picture frame = Picture::random({333, 41}, u8c3, random);
    const std::vector<PlacedValue> values{{1, 1.3}, {2, 1.05}};
    Image expected(frame.size, u8c1, Memory::host);
    p.run({frame.in(Memory::host), 1.3, 1.05}, expected);
    for (int run = 0; run < 12; ++run) {
        if (run == 6) p.prepare();
        Route route =
            run % 3 == 2 ? Route::all_in(Memory::host, Strips{2, 9}) : Route::all_in(Memory::device);
        route.variable_memory = [&] { return run % 2 == 0 ? std::optional(Memory::device) : std::nullopt; };
        EXPECT_TRUE(gives(p, route, {frame}, {Picture::read(expected)}, random, values)) << "run " << run;
    }
}
#endif

}  // namespace
}  // namespace cuimg::test
