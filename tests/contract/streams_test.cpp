// Ordering on streams, threads, and living beside the caller's own CUDA code.
#include <cuda_runtime_api.h>

#include <chrono>
#include <future>
#include <thread>

#include "tests/support/backend.hpp"
#include "tests/support/picture.hpp"

namespace cuimg::test {
namespace {

using Streams = GpuTest;

// Holds later work back for long enough that anything which ignores the stream overtakes it.
void delay(const Stream& stream) {
    const auto sleep = [](void* /*unused*/) { std::this_thread::sleep_for(std::chrono::milliseconds(50)); };
    ASSERT_EQ(cudaLaunchHostFunc(stream.handle(), sleep, nullptr), cudaSuccess);
}

Image zeros(Memory memory) {
    return Picture::of({64, 4}, u8c1, {0}).in(memory);
}

const Values sevens(256, 7);

TEST_F(Streams, ACopyKeepsItsPlace) {
    const Stream stream;
    for (const Rect region : {Rect{0, 0, 64, 4}, Rect{1, 0, 60, 4}}) {
        Image src = zeros(Memory::device);
        Image dst = zeros(Memory::device);
        delay(stream);
        fill(src, 7, stream);
        copy(src.roi(region), dst.roi(region), stream);
        stream.synchronize();
        EXPECT_EQ(values_of(dst.roi(region)), Values(std::size_t{4} * region.width, 7));
    }
}

TEST_F(Streams, ACopyHasFinishedWithHostMemoryOnReturn) {
    const Stream stream;
    Image device = zeros(Memory::device);
    // Pinned memory that is labelled host is where the runtime itself would return early.
    Image pinned = zeros(Memory::pinned);
    const ImageView host(pinned.data(), pinned.size(), pinned.pitch(), u8c1, Memory::host);

    delay(stream);
    fill(device, 7, stream);
    copy(device, host, stream);
    EXPECT_EQ(values_of(host), sevens);

    delay(stream);
    copy(host, device, stream);
    fill(host, 9);
    EXPECT_EQ(values_of(download(device, stream)), sevens);
}

TEST_F(Streams, APinnedCopyIsAsynchronousAndTheCpuWaitsForIt) {
    const Stream stream;
    const Image device = Picture::of({64, 4}, u8c1, {248}).in(Memory::device);
    Image pinned = zeros(Memory::pinned);
    delay(stream);
    copy(device, pinned, stream);
    invert(pinned, pinned, stream);
    EXPECT_EQ(values_of(pinned), sevens);
}

TEST_F(Streams, ACallWithoutOneSeesTheirResults) {
    const Stream stream;
    Image device = zeros(Memory::device);
    Image pinned = zeros(Memory::pinned);
    Image host = zeros(Memory::host);
    const Pipeline inverting = Pipeline(u8c1).invert();
    FrameQueue queue(inverting);
    int value = 0;
    const auto start_next_value = [&] {
        delay(stream);
        fill(device, ++value, stream);
        copy(device, pinned, stream);
    };
    const auto has_inverse = [&](ConstImageView image) {
        return values_of(image) == Values(256, 255 - value);
    };

    start_next_value();
    EXPECT_EQ(values_of(download(device)), Values(256, value));
    start_next_value();
    EXPECT_EQ(min_max(device).min[0], value);
    start_next_value();
    invert(pinned, host);
    EXPECT_TRUE(has_inverse(host));
    start_next_value();
    inverting.run(pinned, host);
    EXPECT_TRUE(has_inverse(host));
    start_next_value();
    inverting.run_on_gpu(pinned, host);
    EXPECT_TRUE(has_inverse(host));
    start_next_value();
    queue.push(device, host);
    EXPECT_TRUE(has_inverse(queue.pop()));
}

TEST_F(Streams, APendingOutlivesItsStream) {
    Image image = zeros(Memory::device);
    Pending<Sum> total(Memory::device);
    Pending<Blobs> blobs(Memory::device, BlobRoom{1});
    Scratch scratch(Memory::device);
    find_blobs(image, blobs, UsingScratch{scratch});
    ASSERT_EQ(blobs.get().count, 0);
    {
        const Stream stream(StreamKind::non_blocking);
        delay(stream);
        fill(image, 7, stream);
        sum(image, total, stream);
        find_blobs(image, blobs, UsingScratch{scratch}, stream);
    }
    EXPECT_EQ(total.get().values[0], 7 * 256);
    EXPECT_EQ(blobs.get().count, 1);
}

TEST_F(Streams, APendingWaitsForAReplayOnAnyStream) {
    const Stream capturing;
    const Stream replaying(StreamKind::non_blocking);
    Image image = zeros(Memory::device);
    Pending<Sum> total(Memory::device);
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t replay = nullptr;
    ASSERT_EQ(cudaStreamBeginCapture(capturing.handle(), cudaStreamCaptureModeGlobal), cudaSuccess);
    sum(image, total, capturing);
    ASSERT_EQ(cudaStreamEndCapture(capturing.handle(), &graph), cudaSuccess);
    ASSERT_EQ(cudaGraphInstantiate(&replay, graph, 0), cudaSuccess);
    for (int value = 1; value <= 3; ++value) {
        delay(replaying);
        fill(image, value, replaying);
        ASSERT_EQ(cudaGraphLaunch(replay, replaying.handle()), cudaSuccess);
        EXPECT_EQ(total.get().values[0], value * 256);
    }
    cudaGraphExecDestroy(replay);
    cudaGraphDestroy(graph);
}

TEST_F(Streams, AnEventOrdersTwoStreams) {
    const Stream first;
    const Stream second;
    Image image = zeros(Memory::device);
    Event start;
    Event filled;
    start.record(first);
    delay(first);
    fill(image, 248, first);
    filled.record(first);
    second.wait(filled);
    invert(image, image, second.handle());
    EXPECT_EQ(values_of(download(image, second)), sevens);
    EXPECT_GT(elapsed_milliseconds(start, filled), 0);
    EXPECT_TRUE(
        fails(ErrorCode::cuda, "must have been recorded", [&] { elapsed_milliseconds(start, Event()); }));
}

TEST_F(Streams, ThreadsDoNotShareParameters) {
    const auto wrong_rounds = [](GrayWeights weights, int expected) {
        const Stream stream;
        const Image color = Picture::row(u8c3, {10, 20, 30}).in(Memory::device);
        Image gray({1, 1}, u8c1, Memory::device);
        int wrong = 0;
        for (int round = 0; round < 1000; ++round) {
            to_gray(color, gray, ChannelOrder::rgb, weights, stream);
            if (*download(gray, stream).row<std::uint8_t>(0) != expected) ++wrong;
        }
        return wrong;
    };
    auto red = std::async(std::launch::async, wrong_rounds, GrayWeights{1, 0, 0}, 10);
    auto blue = std::async(std::launch::async, wrong_rounds, GrayWeights{0, 0, 1}, 30);
    EXPECT_EQ(red.get(), 0);
    EXPECT_EQ(blue.get(), 0);
}

TEST_F(Streams, AStreamOrEventMadeDuringACaptureDoesNotEndIt) {
    cudaStream_t blocking = nullptr;
    ASSERT_EQ(cudaStreamCreate(&blocking), cudaSuccess);
    ASSERT_EQ(cudaStreamBeginCapture(blocking, cudaStreamCaptureModeGlobal), cudaSuccess);
    EXPECT_NO_THROW((Stream(), Event()));
    cudaGraph_t graph = nullptr;
    EXPECT_EQ(cudaStreamEndCapture(blocking, &graph), cudaSuccess);
    cudaGraphDestroy(graph);
    cudaStreamDestroy(blocking);
}

using StaleErrors = GpuTest;

TEST_F(StaleErrors, AreNotBlamedOnTheNextCall) {
    Image image = Picture::row(u8c1, {10}).in(Memory::device);
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "over the limit", [] {
        Image({1 << 25, 1 << 25}, u8c1, Memory::device);
    }));
    EXPECT_TRUE(
        fails(ErrorCode::out_of_memory, "Image: cannot allocate 1099511627776 bytes of device memory", [] {
            Image({1 << 20, 1 << 20}, u8c1, Memory::device);
        }));
    EXPECT_EQ(cudaPeekAtLastError(), cudaSuccess);

    void* nothing = nullptr;
    ASSERT_EQ(cudaMalloc(&nothing, std::size_t{1} << 50), cudaErrorMemoryAllocation);
    invert(image, image);
    EXPECT_EQ(values_of(image), Values{245});
    EXPECT_EQ(cudaGetLastError(), cudaErrorMemoryAllocation);  // Still there for its owner.
}

}  // namespace
}  // namespace cuimg::test
