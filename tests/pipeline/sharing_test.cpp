// A pipeline in many threads, and in a CUDA graph.
#include <cuda_runtime_api.h>

#include <future>

#include "tests/support/backend.hpp"
#include "tests/support/picture.hpp"

namespace cuimg::test {
namespace {

using Sharing = GpuTest;

constexpr Size frame_size{333, 77};

// Two fused kernels, with a temporary between them. It gives 255 - (x + 1), and then 2 more.
Pipeline two_kernels() {
    return Pipeline(u8c1).add(1).erode(3).invert().dilate(5).add(2);
}

bool is_all(ConstImageView image, int value, StreamRef stream = {}) {
    return values_of(download(image, stream)) ==
           Picture::of(frame_size, u8c1, {static_cast<double>(value)}).values;
}

TEST_F(Sharing, ThreadsRunOnePipelineAtOnce) {
    const Pipeline pipeline = two_kernels();
    const auto work = [&](int value) {
        const Stream stream;
        const auto memory = static_cast<Memory>(value % 3);
        Image src(frame_size, u8c1, memory);
        Image dst(frame_size, u8c1, memory);
        int right = 0;
        for (int round = 0; round < 20; ++round) {
            fill(src, value + round, stream);
            pipeline.run_on_gpu(src, dst, Strips{2, 30}, stream);
            right += is_all(dst, 256 - value - round, stream) ? 1 : 0;
        }
        return right;
    };
    std::vector<std::future<int>> threads;
    for (int value = 10; value < 19; ++value) threads.push_back(std::async(std::launch::async, work, value));
    for (auto& thread : threads) EXPECT_EQ(thread.get(), 20);
}

TEST_F(Sharing, ANewThreadsFirstCallMayBeARun) {
    const Pipeline pipeline = Pipeline(u8c1).invert().add(5);
    pipeline.prepare();
    Image image = Picture::of(frame_size, u8c1, {10}).in(Memory::device);
    std::async(std::launch::async, [&] { pipeline.run(image, image); }).get();
    EXPECT_TRUE(is_all(image, 250));
}

TEST_F(Sharing, AGraphHoldsAPreparedPipelineAndOutlivesIt) {
    const Stream stream;
    Image src(frame_size, u8c1, Memory::device);
    Image dst(frame_size, u8c1, Memory::device);
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t replay = nullptr;
    {
        const Pipeline pipeline = two_kernels();
        pipeline.prepare();
        ASSERT_EQ(cudaStreamBeginCapture(stream.handle(), cudaStreamCaptureModeGlobal), cudaSuccess);
        pipeline.run(src, dst, stream);
        ASSERT_EQ(cudaStreamEndCapture(stream.handle(), &graph), cudaSuccess);
    }
    ASSERT_EQ(cudaGraphInstantiate(&replay, graph, 0), cudaSuccess);
    for (const int value : {10, 100}) {
        fill(src, value, stream);
        ASSERT_EQ(cudaGraphLaunch(replay, stream.handle()), cudaSuccess);
        EXPECT_TRUE(is_all(dst, 256 - value, stream));
    }
    cudaGraphExecDestroy(replay);
    cudaGraphDestroy(graph);
}

// A capture fails if anything waits for the GPU. Only a graph of kernels can be cloned.
TEST_F(Sharing, OtsusThresholdIsCapturedAsKernels) {
    const Stream stream;
    Scratch scratch(Memory::device);
    Image src(frame_size, u8c1, Memory::device);
    Image dst(frame_size, u8c1, Memory::device);
    const Pipeline pipeline = Pipeline(u8c1).add(1).otsu_threshold(0, ThresholdMode::truncate);
    fill(src, 0, stream);
    pipeline.run(src, dst, scratch, stream);

    cudaGraph_t graph = nullptr;
    cudaGraph_t clone = nullptr;
    cudaGraphExec_t replay = nullptr;
    ASSERT_EQ(cudaStreamBeginCapture(stream.handle(), cudaStreamCaptureModeGlobal), cudaSuccess);
    pipeline.run(src, dst, scratch, stream);
    ASSERT_EQ(cudaStreamEndCapture(stream.handle(), &graph), cudaSuccess);
    ASSERT_EQ(cudaGraphClone(&clone, graph), cudaSuccess);
    ASSERT_EQ(cudaGraphInstantiate(&replay, clone, 0), cudaSuccess);
    for (const int darkest : {10, 100}) {
        fill(src, 200, stream);
        fill(src.roi({0, 0, 50, 50}), darkest, stream);
        ASSERT_EQ(cudaGraphLaunch(replay, stream.handle()), cudaSuccess);
        EXPECT_TRUE(is_all(dst, darkest + 1, stream));
    }
    cudaGraphExecDestroy(replay);
    cudaGraphDestroy(clone);
    cudaGraphDestroy(graph);
}

}  // namespace
}  // namespace cuimg::test
