#include "tests/support/backend.hpp"
#include "tests/support/picture.hpp"

namespace cuimg::test {
namespace {

using Gpus = GpuTest;

TEST(NoGpu, AskingForOneSaysWhyThereIsNone) {
    if (gpu_count() > 0) GTEST_SKIP() << "there is a GPU";
    EXPECT_TRUE(list_gpus().empty());
    EXPECT_TRUE(fails(ErrorCode::no_gpu, "select_gpu: no usable GPU: ", [] { select_gpu(0); }));
    EXPECT_TRUE(fails(ErrorCode::no_gpu, "Stream: no usable GPU: ", [] { Stream(); }));
    EXPECT_TRUE(fails(ErrorCode::no_gpu, "Image: no usable GPU: ", [] {
        Image({1, 1}, u8c1, Memory::device);
    }));
    const Pipeline pipeline = Pipeline(u8c1).invert();
    EXPECT_TRUE(fails(ErrorCode::no_gpu, "Pipeline::prepare: no usable GPU: ", [&] { pipeline.prepare(); }));
    EXPECT_TRUE(fails(ErrorCode::no_gpu, "FrameQueue: no usable GPU: ", [&] { FrameQueue{pipeline}; }));
    EXPECT_TRUE(fails(ErrorCode::no_gpu, "upload: no usable GPU: ", [] {
        upload(Image({1, 1}, u8c1, Memory::host));
    }));

    // A device label is trusted, so this must fail, and not fall back to the CPU.
    std::uint8_t pixel = 10;
    const ImageView view(&pixel, {1, 1}, 1, u8c1, Memory::device);
    EXPECT_TRUE(fails(ErrorCode::no_gpu, "invert: no usable GPU: ", [&] { invert(view, view); }));
    std::uint8_t other_pixel = 0;
    const ImageView other(&other_pixel, {1, 1}, 1, u8c1, Memory::device);
    EXPECT_TRUE(fails(ErrorCode::no_gpu, "erode: no usable GPU: ", [&] { erode(other, view, 3); }));
    EXPECT_TRUE(fails(ErrorCode::no_gpu,
                      "resize: no usable GPU: ", [&] { resize(other, view, Interpolation::area); }));
    EXPECT_EQ(pixel, 10);
}

TEST(DefaultStream, HostImagesTakeItWithOrWithoutAGpu) {
    Image image = Picture::row(u8c1, {10}).in(Memory::host);
    invert(image, image, StreamRef(nullptr));
    EXPECT_EQ(values_of(image), Values{245});
}

TEST_F(Gpus, AreListedWithTheirLimits) {
    const std::vector<GpuInfo> gpus = list_gpus();
    ASSERT_EQ(gpus.size(), static_cast<std::size_t>(gpu_count()));
    const GpuInfo& gpu = gpus.front();
    EXPECT_FALSE(gpu.name.empty());
    EXPECT_GE(gpu.compute_capability.major, 5);
    EXPECT_GT(gpu.memory, gpu.l2_cache);
    EXPECT_GT(gpu.multiprocessors, 0);
    EXPECT_EQ(gpu.threads_per_block, 1024);
    EXPECT_GE(gpu.threads_per_multiprocessor, gpu.threads_per_block);
    EXPECT_EQ(gpu.shared_memory_per_block, 48U * 1024);
    EXPECT_GE(gpu.shared_memory_per_multiprocessor, gpu.shared_memory_per_block);
    EXPECT_GE(gpu.registers_per_block, 32768);
    EXPECT_GE(gpu.registers_per_multiprocessor, gpu.registers_per_block);
}

TEST_F(Gpus, AreChosenByIndex) {
    for (int index = gpu_count() - 1; index >= 0; --index) {
        select_gpu(index);
        EXPECT_EQ(current_gpu(), index);
    }
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "select_gpu: index is -1", [] { select_gpu(-1); }));
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "accepted: 0 to", [] { select_gpu(gpu_count()); }));
}

}  // namespace
}  // namespace cuimg::test
