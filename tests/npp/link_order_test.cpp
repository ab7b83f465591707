// NVIDIA's core library is linked before ours, so nppSetStream may be theirs. Our functions must follow it.
#include <npp.h>

#include "tests/support/gpu_policy.hpp"

int main() {
    cudaStream_t stream = nullptr;
    if (cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) != cudaSuccess)
        return cuimg::test::status_without_gpu();
    Npp8u* pixel = nullptr;
    cudaMalloc(reinterpret_cast<void**>(&pixel), 1);
    nppSetStream(stream);

    cudaGraph_t graph = nullptr;
    std::size_t nodes = 0;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
    const NppStatus status = nppiAddC_8u_C1IRSfs(1, pixel, 1, {1, 1}, 0);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphGetNodes(graph, nullptr, &nodes);
    return status == NPP_SUCCESS && nodes == 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
