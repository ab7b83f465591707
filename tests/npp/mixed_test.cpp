// One program with our functions and NVIDIA's others, and all of both sets of declarations.
#include <npp.h>

#include <array>
#include <iostream>

#include "tests/support/gpu_policy.hpp"

namespace {

bool both_kinds_take_a_context(NppStreamContext context) {
    constexpr NppiSize size{1, 1};
    int step = 0;
    Npp8u* image = nppiMalloc_8u_C1(size.width, size.height, &step);
    Npp8u pixel = 0;
    nppiSet_8u_C1R_Ctx(200, image, step, size, context);    // NVIDIA's.
    nppiSqr_8u_C1IRSfs_Ctx(image, step, size, 0, context);  // Ours: NVIDIA's gives 0, not 255.
    nppiSubC_8u_C1IRSfs(5, image, step, size, 0);           // Ours: NPP 13 does not export it.
    nppiNot_8u_C1IR_Ctx(image, step, size, context);        // NVIDIA's.
    cudaMemcpy(&pixel, image, 1, cudaMemcpyDeviceToHost);
    nppiFree(image);
    return pixel == 5;
}

// The calls are captured, so a graph holds them only if they all go to the stream that was set.
bool functions_without_a_context_share_one_stream() {
    constexpr NppiSize small{4, 4};
    constexpr NppiSize large{8, 8};
    constexpr NppiSize as_gray{3 * large.width, large.height};
    constexpr int step = 32;
    Npp8u* memory = nullptr;
    cudaMalloc(reinterpret_cast<void**>(&memory), std::size_t{3} * 256);
    Npp8u* const source = memory;
    Npp8u* const resized = memory + 256;
    Npp8u* const blurred = memory + 512;

    cudaStream_t stream = nullptr;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    nppSetStream(stream);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
    constexpr std::array<Npp8u, 3> color{10, 20, 60};
    const std::array statuses{
        nppiSet_8u_C3R(color.data(), source, step, small),
        nppiAddC_8u_C3IRSfs(color.data(), source, step, small, 0),  // Ours.
        nppiResize_8u_C3R(source, step, small, {0, 0, small.width, small.height}, resized, step, large,
                          {0, 0, large.width, large.height}, NPPI_INTER_NN),
        nppiFilterBoxBorder_8u_C1R(resized, step, as_gray, {0, 0}, blurred, step, as_gray, {3, 1}, {1, 0},
                                   NPP_BORDER_REPLICATE),
        nppiAddC_8u_C1IRSfs(1, blurred, step, as_gray, 0)};  // Ours.
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t replay = nullptr;
    const cudaError_t ended = cudaStreamEndCapture(stream, &graph);
    for (const NppStatus status : statuses) std::cout << "status " << status << '\n';
    std::cout << "the capture ended with " << cudaGetErrorName(ended) << '\n';
    if (ended != cudaSuccess || statuses != decltype(statuses){}) return false;

    cudaMemset(memory, 0, std::size_t{3} * 256);
    cudaDeviceSynchronize();
    cudaGraphInstantiate(&replay, graph, 0);
    cudaGraphLaunch(replay, stream);
    cudaStreamSynchronize(stream);
    Npp8u pixel = 0;
    cudaMemcpy(&pixel, blurred + step + 7, 1, cudaMemcpyDeviceToHost);
    std::cout << "the pixel is " << int{pixel} << '\n';
    return pixel == (20 + 40 + 120) / 3 + 1;
}

}  // namespace

int main() {
    NppStreamContext context{};
    int gpus = 0;
    if (cudaGetDeviceCount(&gpus) != cudaSuccess) return cuimg::test::status_without_gpu();
    return nppGetStreamContext(&context) == NPP_SUCCESS && both_kinds_take_a_context(context) &&
                   functions_without_a_context_share_one_stream()
               ? EXIT_SUCCESS
               : EXIT_FAILURE;
}
