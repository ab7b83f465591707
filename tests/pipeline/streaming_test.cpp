// Host images through the GPU, one at a time and as a sequence.
#include <sys/mman.h>

#include "tests/pipeline/pipeline_check.hpp"
#include "tests/support/backend.hpp"

namespace cuimg::test {
namespace {

using Streaming = GpuTest;
using Frames = GpuTest;

Pipeline edges() {
    return Pipeline(u8c3).to_gray(ChannelOrder::rgb).gaussian_blur(5, Border::wrap).sobel_magnitude(Norm::l1);
}

Picture on_cpu(const Pipeline& pipeline, const Picture& input) {
    Image result(input.size, pipeline.output_format(), Memory::host);
    pipeline.run(input.in(Memory::host), result);
    return Picture::read(result);
}

// Too large for any GPU as one strip. Touching it would end the process.
class Untouchable {
public:
    Untouchable() = default;
    Untouchable(const Untouchable&) = delete;
    Untouchable& operator=(const Untouchable&) = delete;
    ~Untouchable() { munmap(memory_, 2 * bytes); }

    ImageView half(int index) const {
        return {static_cast<char*>(memory_) + index * bytes, {side, side}, side, u8c1, Memory::host};
    }

    static constexpr int side = 1 << 20;

private:
    static constexpr std::size_t bytes = std::size_t{side} * side;
    void* memory_ = mmap(nullptr, 2 * bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
};

TEST_F(Streaming, DefaultStripsGiveTheBytesOfAWholeImage) {
    std::mt19937 random(3);
    for (const Pipeline& pipeline : {edges(), Pipeline(u8c3).to_hsv(ChannelOrder::bgr, HueRange::half)}) {
        // The wide one is cut into columns.
        for (const Size size : {Size{641, 481}, Size{40001, 27}}) {
            const Picture input = Picture::random(size, u8c3, random);
            const Picture expected = on_cpu(pipeline, input);
            for (const Memory memory : {Memory::host, Memory::pinned}) {
                EXPECT_TRUE(gives(pipeline, Route::all_in(memory, Strips{}), {input}, {expected}, random));
            }
        }
    }
}

TEST_F(Streaming, MixedMemoryRunsOnTheGpuAfterTheStream) {
    const Stream stream;
    Image busy({1 << 14, 1 << 12}, u8c1, Memory::device);
    Image src({64, 64}, u8c1, Memory::device);
    Image dst(src.size(), u8c1, Memory::host);
    const Pipeline pipeline = Pipeline(u8c1).invert().add(1);
    fill(src, 0, stream);
    pipeline.run(src, dst, stream);
    for (int i = 0; i < 20; ++i) fill(busy, i, stream);
    fill(src, 10, stream);
    pipeline.run(src, dst, stream);
    EXPECT_TRUE(same(Picture::read(dst), Picture::of(src.size(), u8c1, {246})));
}

TEST_F(Streaming, WorksInPlace) {
    for (const Memory memory : {Memory::host, Memory::pinned}) {
        Image image = Picture::of({101, 37}, u8c3, {1, 2, 3}).in(memory);
        Pipeline(u8c3).invert().add(1).run_on_gpu(image, image, Strips{3, 5});
        EXPECT_TRUE(same(Picture::read(image), Picture::of(image.size(), u8c3, {255, 254, 253})));
    }
}

TEST_F(Streaming, AFailureReachesTheCallerAndThePipelineGoesOn) {
    const Pipeline pipeline = Pipeline(u8c1).invert().erode(3);
    const Untouchable huge;
    EXPECT_TRUE(fails(ErrorCode::out_of_memory, "Pipeline::run_on_gpu: cannot allocate", [&] {
        pipeline.run_on_gpu(huge.half(0), huge.half(1), Strips{2, Untouchable::side / 2});
    }));
    std::mt19937 random(1);
    EXPECT_TRUE(gives(pipeline, Route::all_in(Memory::host, Strips{}), {Picture::row(u8c1, {5, 5})},
                      {Picture::row(u8c1, {250, 250})}, random));
}

TEST_F(Frames, ComeBackInOrder) {
    std::mt19937 random(9);
    const Pipeline pipeline = edges();
    FrameQueue queue(pipeline);
    std::vector<Picture> pictures;
    std::vector<Image> inputs;
    std::vector<Image> outputs;
    for (int frame = 0; frame < 9; ++frame) {
        // The small ones finish first.
        const Picture& picture =
            pictures.emplace_back(Picture::random({320, frame % 2 == 0 ? 400 : 2}, u8c3, random));
        inputs.push_back(picture.in(static_cast<Memory>(frame % 3)));
        outputs.emplace_back(picture.size, u8c1, inputs.back().memory());
    }
    for (std::size_t frame = 0; frame < inputs.size(); ++frame) queue.push(inputs[frame], outputs[frame]);
    EXPECT_EQ(queue.size(), 9);
    for (std::size_t frame = 0; frame < inputs.size(); ++frame) {
        const ImageView done = queue.pop();
        EXPECT_EQ(done.data(), outputs[frame].data());
        EXPECT_TRUE(same(Picture::read(done), on_cpu(pipeline, pictures[frame])));
    }
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "the queue is empty", [&] { queue.pop(); }));
}

TEST_F(Frames, AreAllFinishedWhenOneFails) {
    const Size size{4096, 4096};
    const Untouchable huge;
    Image src(size, u8c1, Memory::host);
    Image dst(size, u8c1, Memory::host);
    const auto last_pixel = [&] { return dst.row<std::uint8_t>(size.height - 1)[size.width - 1]; };
    FrameQueue queue(Pipeline(u8c1).invert().erode(3), {2, Strips{1, Untouchable::side}});

    fill(src, 5);
    queue.push(huge.half(0), huge.half(1));
    queue.push(src, dst);
    EXPECT_TRUE(fails(ErrorCode::out_of_memory, "cannot allocate", [&] { queue.pop(); }));
    EXPECT_EQ(last_pixel(), 250);
    EXPECT_EQ(queue.pop().data(), dst.data());

    fill(src, 6);
    queue.push(src, dst);
    EXPECT_TRUE(fails(ErrorCode::overlap, "FrameQueue::push", [&] { queue.push(src, src); }));
    EXPECT_EQ(last_pixel(), 249);
    EXPECT_EQ(queue.size(), 1);
}

TEST(WithoutAGpu, StreamingIsAnErrorAndExplainSaysSo) {
    if (gpu_count() > 0) GTEST_SKIP() << "there is a GPU";
    const Pipeline pipeline = Pipeline(u8c1).invert().abs();
    Image image({1, 1}, u8c1, Memory::host);
    EXPECT_TRUE(fails(ErrorCode::no_gpu, "no usable GPU", [&] { pipeline.run_on_gpu(image, image); }));
    EXPECT_TRUE(fails(ErrorCode::no_gpu, "no usable GPU", [&] { const FrameQueue queue(pipeline); }));
    EXPECT_NE(pipeline.explain().find("Fusion is off: there is no usable GPU"), std::string::npos);
}

TEST(FrameQueue, OnTheCpuRefusesDeviceImages) {
    Image image({1, 1}, u8c1, Memory::host);
    const ImageView said_to_be_on_gpu(image.data(), image.size(), 1, u8c1, Memory::device);
    FrameQueue queue(Pipeline(u8c1).invert(), {}, Processor::cpu);
    EXPECT_TRUE(fails(ErrorCode::memory_mismatch, "the queue is for Processor::cpu",
                      [&] { queue.push(said_to_be_on_gpu, said_to_be_on_gpu); }));
    EXPECT_TRUE(queue.empty());
}

TEST(FrameQueue, RefusesBadOptions) {
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "in_flight is 0",
                      [] { const FrameQueue queue(Pipeline(u8c1), {0}); }));
}

}  // namespace
}  // namespace cuimg::test
