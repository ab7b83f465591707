// With a Scratch, a call is only kernels and never waits for the host, so a graph of it can be replayed.
#include <cuda_runtime_api.h>

#include "tests/support/masks.hpp"
#include "tests/support/random_whole_call.hpp"

namespace cuimg::test {
namespace {

using CapturedOnTheGpu = GpuTest;

// `between` runs after the capture and before the replay, and so gives it other pixels than the capture saw.
// Each measurement also records an event, which its Pending waits for.
void capture_and_replay(const Stream& stream, const std::function<void()>& work,
                        const std::function<void()>& between, int measurements = 0) {
    ASSERT_EQ(cudaStreamBeginCapture(stream.handle(), cudaStreamCaptureModeGlobal), cudaSuccess);
    work();
    cudaGraph_t graph = nullptr;
    ASSERT_EQ(cudaStreamEndCapture(stream.handle(), &graph), cudaSuccess);
    std::array<cudaGraphNode_t, 12> nodes{};
    std::size_t count = nodes.size();
    ASSERT_EQ(cudaGraphGetNodes(graph, nodes.data(), &count), cudaSuccess);
    EXPECT_LT(count, nodes.size());
    for (std::size_t i = 0; i < count; ++i) {
        auto type = cudaGraphNodeTypeEmpty;
        cudaGraphNodeGetType(nodes.at(i), &type);
        if (type == cudaGraphNodeTypeEventRecord && measurements-- > 0) continue;
        EXPECT_EQ(type, cudaGraphNodeTypeKernel);
    }
    between();
    cudaGraphExec_t executable = nullptr;
    ASSERT_EQ(cudaGraphInstantiate(&executable, graph, 0), cudaSuccess);
    for (int replay = 0; replay < 2; ++replay)
        EXPECT_EQ(cudaGraphLaunch(executable, stream.handle()), cudaSuccess);
    stream.synchronize();
    cudaGraphExecDestroy(executable);
    cudaGraphDestroy(graph);
}

TEST_F(CapturedOnTheGpu, EveryWholeCallIsOnlyKernels) {
    const Stream stream;
    for_each_whole_call(2, [&](const RandomWholeCall& call, std::mt19937& /*random*/) {
        std::vector<Image> images;
        std::vector<ConstImageView> in;
        in.reserve(call.inputs.size());
        for (const Picture& input : call.inputs)
            in.push_back(images.emplace_back(input.size, input.format, Memory::device));
        Image out(call.expected.size, call.expected.format, Memory::device);
        Scratch scratch(Memory::device);
        capture_and_replay(
            stream,
            [&] {
                call.row.call({in, out, {scratch}, stream});
            },
            [&] {
                for (std::size_t i = 0; i < images.size(); ++i) call.inputs[i].write(images[i]);
            });
        EXPECT_TRUE(same(Picture::read(out), call.expected));
    });
}

TEST_F(CapturedOnTheGpu, SoAreBlobsAndAHistogramOfSixteenBits) {
    const Stream stream;
    const Picture winding = winding_mask({601, 301});
    Image mask(winding.size, u8c1, Memory::device);
    Image deep({3, 1}, u16c1, Memory::device);
    Scratch scratch(Memory::device);
    Pending<Blobs> blobs(Memory::device, BlobRoom{4});
    Pending<Histogram> counts(Memory::device);
    capture_and_replay(
        stream,
        [&] {
            find_blobs(mask, blobs, {AreaRange{2}, UsingScratch{scratch}}, stream);
            histogram(deep, counts, stream);
        },
        [&] {
            winding.write(mask);
            Picture::row(u16c1, {9, 50000, 50000}).write(deep);
        },
        2);
    EXPECT_EQ(blobs.get().list.at(0).area, 151 * 601 + 150);
    EXPECT_EQ(counts.get().at(0).at(50000), 2);
}

}  // namespace
}  // namespace cuimg::test
