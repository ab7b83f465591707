// Status codes, the stream and the memory of cuimg::npp.
#include <set>

#include "tests/npp/npp_call.hpp"
#include "tests/support/backend.hpp"

namespace cuimg::test {
namespace {

using NppOnGpu = GpuTest;

TEST(Npp, HasAllItsFunctions) {
    std::set<std::string> names;
    for (const NppFunction& function : npp_functions()) names.insert(function.name);
    EXPECT_EQ(names.size(), 552U);
}

// NVIDIA's helper_cuda.h prints a status only under this condition, and then names every one of them.
#if !defined(NV_NPPIDEFS_H) || NPP_VERSION_MAJOR < 7
#error "checkCudaErrors would not take an NppStatus"
#endif
static_assert(NPP_CORRUPTED_DATA_ERROR == -61 && NPP_MISALIGNED_DST_ROI_WARNING == 10000);

TEST(Npp, HasAVersion) {
    EXPECT_EQ(nppGetLibVersion()->major, CUDART_VERSION / 1000);
}

// These are all refused before the GPU is needed.
TEST(Npp, ReturnsNppsStatusCodes) {
    std::array<Npp16u, 64> memory{};
    Npp16u* src = memory.data();
    Npp16u* dst = &memory[32];
    EXPECT_EQ(nppiAddC_16u_C1RSfs(nullptr, 8, 1, dst, 8, {4, 2}, 0), -8);
    EXPECT_EQ(nppiAddC_16u_C1RSfs(src, 8, 1, nullptr, 8, {4, 2}, 0), -8);
    EXPECT_EQ(nppiAddC_16u_C3RSfs(src, 8, nullptr, dst, 8, {1, 2}, 0), -8);
    EXPECT_EQ(nppiAddC_16u_C1RSfs(src, 8, 1, dst, 8, {-1, 2}, 0), -6);
    EXPECT_EQ(nppiAddC_16u_C1RSfs(src, 8, 1, dst, 8, {0, 2}, 0), 0);
    EXPECT_EQ(nppiAddC_16u_C1RSfs(src, 0, 1, dst, 0, {4, 0}, 0), 0);
    for (const int step : {6, 0, -8}) {
        EXPECT_EQ(nppiAddC_16u_C1RSfs(src, step, 1, dst, 8, {4, 2}, 0), NPP_STEP_ERROR);
    }
    EXPECT_EQ(nppiAddC_16u_C1RSfs(src, 9, 1, dst, 8, {4, 2}, 0), NPP_NOT_EVEN_STEP_ERROR);
    EXPECT_EQ(nppiAddC_16u_C1RSfs(src, 8, 1, dst, 8, {4, 2}, 32), NPP_SCALE_RANGE_ERROR);
    EXPECT_EQ(nppiAddC_16u_C1RSfs(src, 8, 1, src + 1, 8, {4, 2}, 0), NPP_BAD_ARGUMENT_ERROR);
    EXPECT_EQ(nppiDiv_Round_16u_C1IRSfs(src, 8, dst, 8, {4, 2}, static_cast<NppRoundMode>(3), 0),
              NPP_ROUND_MODE_NOT_SUPPORTED_ERROR);
    EXPECT_EQ(nppGetStreamContext(nullptr), -8);
}

TEST(Npp, WithoutAGpuReturnsAStatus) {
    if (gpu_count() > 0) GTEST_SKIP() << "there is a GPU";
    Npp8u pixel = 0;
    int step = 1;
    EXPECT_EQ(nppiSqr_8u_C1IRSfs(&pixel, 1, {1, 1}, 0), NPP_CUDA_KERNEL_EXECUTION_ERROR);
    EXPECT_EQ(nppiMalloc_8u_C1(1, 1, &step), nullptr);
    EXPECT_EQ(step, 0);
}

TEST_F(NppOnGpu, GivesTheRightValueWhereNppDoesNot) {
    constexpr Format s32c1{Type::s32, 1};
    Image bytes = Picture::row(u8c1, {182}).in(Memory::device);
    Image shorts = Picture::row(s16c1, {32767}).in(Memory::device);
    Image words = Picture::row({Type::u16, 1}, {16385}).in(Memory::device);
    Image least = Picture::row(s32c1, {-2147483648.0}).in(Memory::device);
    Image seven = Picture::row(s32c1, {7}).in(Memory::device);
    nppiSqr_8u_C1IRSfs(bytes.row<Npp8u>(0), 1, {1, 1}, 0);
    nppiSubC_16s_C1IRSfs(-32768, shorts.row<Npp16s>(0), 2, {1, 1}, 1);
    nppiSqr_16u_C1IRSfs(words.row<Npp16u>(0), 2, {1, 1}, 16);
    nppiMulC_32s_C1IRSfs(1073741823, least.row<Npp32s>(0), 4, {1, 1}, -8);
    nppiDivC_32s_C1IRSfs(2, seven.row<Npp32s>(0), 4, {1, 1}, 0);
    EXPECT_EQ(values_of(bytes), Values{255});
    EXPECT_EQ(values_of(shorts), Values{32767});
    EXPECT_EQ(values_of(words), Values{4097});
    EXPECT_EQ(values_of(least), Values{-2147483648.0});
    EXPECT_EQ(values_of(seven), Values{3});  // Kept as NPP has it.
}

// A capture takes only what is put on its own stream.
TEST_F(NppOnGpu, FunctionsWithoutAContextUseTheStreamThatIsSet) {
    const Stream stream(StreamKind::non_blocking);
    Image image = Picture::row(u8c1, {10}).in(Memory::device);
    ASSERT_EQ(nppSetStream(stream.handle()), NPP_SUCCESS);
    NppStreamContext context{};
    ASSERT_EQ(nppGetStreamContext(&context), NPP_SUCCESS);
    EXPECT_EQ(nppGetStream(), stream.handle());
    EXPECT_EQ(context.hStream, stream.handle());
    EXPECT_EQ(context.nStreamFlags, static_cast<unsigned>(cudaStreamNonBlocking));
    EXPECT_EQ(context.nMultiProcessorCount, list_gpus().front().multiprocessors);

    cudaGraph_t graph = nullptr;
    std::size_t nodes = 0;
    cudaStreamBeginCapture(stream.handle(), cudaStreamCaptureModeGlobal);
    EXPECT_EQ(nppiAddC_8u_C1IRSfs(5, image.row<Npp8u>(0), 1, {1, 1}, 0), NPP_SUCCESS);
    nppSetStream(nullptr);
    EXPECT_EQ(nppiAddC_8u_C1IRSfs_Ctx(5, image.row<Npp8u>(0), 1, {1, 1}, 0, context), NPP_SUCCESS);
    cudaStreamEndCapture(stream.handle(), &graph);
    cudaGraphGetNodes(graph, nullptr, &nodes);
    cudaGraphDestroy(graph);
    EXPECT_EQ(nodes, 2U);
}

TEST_F(NppOnGpu, AllocatesPitchedImages) {
    int step = 0;
    Npp32f* image = nppiMalloc_32f_C3(451, 3, &step);
    ASSERT_NE(image, nullptr);
    const ImageView view(image, {451, 3}, step, f32c3, Memory::device);
    fill(view, 2);
    EXPECT_EQ(values_of(view.roi({450, 2, 1, 1})), Values(3, 2));
    nppiFree(image);
    EXPECT_EQ(nppiMalloc_8u_C1(-1, 3, &step), nullptr);
    EXPECT_EQ(nppiMalloc_32f_C4(1 << 26, 1 << 20, &step), nullptr);
}

}  // namespace
}  // namespace cuimg::test
