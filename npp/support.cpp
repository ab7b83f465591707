#include "npp/support.hpp"

#include <array>
#include <atomic>
#include <climits>
#include <utility>

namespace cuimg::npp {
namespace {

std::atomic<cudaStream_t> current_stream{nullptr};

// A failure is reported once, and not left for the caller's cudaGetLastError too.
bool succeeded(cudaError_t status) {
    if (status != cudaSuccess) cudaGetLastError();
    return status == cudaSuccess;
}

// All of it, for NVIDIA's functions.
bool describe_gpu(NppStreamContext& context) {
    int shared_memory = 0;
    const std::array<std::pair<cudaDeviceAttr, int*>, 6> attributes{{
        {cudaDevAttrMultiProcessorCount, &context.nMultiProcessorCount},
        {cudaDevAttrMaxThreadsPerMultiProcessor, &context.nMaxThreadsPerMultiProcessor},
        {cudaDevAttrMaxThreadsPerBlock, &context.nMaxThreadsPerBlock},
        {cudaDevAttrMaxSharedMemoryPerBlock, &shared_memory},
        {cudaDevAttrComputeCapabilityMajor, &context.nCudaDevAttrComputeCapabilityMajor},
        {cudaDevAttrComputeCapabilityMinor, &context.nCudaDevAttrComputeCapabilityMinor},
    }};
    if (!succeeded(cudaGetDevice(&context.nCudaDeviceId))) return false;
    for (const auto& [attribute, value] : attributes) {
        if (!succeeded(cudaDeviceGetAttribute(value, attribute, context.nCudaDeviceId))) return false;
    }
    context.nSharedMemPerBlock = static_cast<std::size_t>(shared_memory);

    // A stream that is being captured does not tell its flags.
    cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    if (!succeeded(cudaStreamIsCapturing(context.hStream, &capture))) return false;
    context.nStreamFlags = cudaStreamNonBlocking;
    return capture != cudaStreamCaptureStatusNone ||
           succeeded(cudaStreamGetFlags(context.hStream, &context.nStreamFlags));
}

}  // namespace

NppStreamContext current_context() noexcept {
    NppStreamContext context{};
    // If a program links NVIDIA's NPP first, its nppSetStream is theirs. So is this function then, provided
    // that the call goes through the dynamic linker, which reading it from a volatile ensures.
    cudaStream_t (*const volatile get_stream)() = nppGetStream;
    context.hStream = get_stream();
    return context;
}

void* allocate(NppiSize size, std::size_t pixel_bytes, int* step) noexcept {
    if (step == nullptr) return nullptr;
    *step = 0;
    if (size.width <= 0 || size.height <= 0) return nullptr;
    void* image = nullptr;
    std::size_t pitch = 0;
    if (!succeeded(cudaMallocPitch(&image, &pitch, size.width * pixel_bytes, size.height))) return nullptr;
    if (pitch > INT_MAX) {
        nppiFree(image);
        return nullptr;
    }
    *step = static_cast<int>(pitch);
    return image;
}

}  // namespace cuimg::npp

// NOLINTBEGIN(readability-identifier-naming): the names are NPP's.

NppStatus nppSetStream(cudaStream_t stream) {
    cuimg::npp::current_stream = stream;
    return NPP_SUCCESS;
}

cudaStream_t nppGetStream() {
    return cuimg::npp::current_stream;
}

NppStatus nppGetStreamContext(NppStreamContext* context) {
    if (context == nullptr) return NPP_NULL_POINTER_ERROR;
    *context = cuimg::npp::current_context();
    return cuimg::npp::describe_gpu(*context) ? NPP_SUCCESS : NPP_CUDA_KERNEL_EXECUTION_ERROR;
}

const NppLibraryVersion* nppGetLibVersion() {
    static constexpr NppLibraryVersion version{NPP_VER_MAJOR, NPP_VER_MINOR, NPP_VER_PATCH};
    return &version;
}

void nppiFree(void* pData) {
    cuimg::npp::succeeded(cudaFree(pData));
}

// NOLINTEND(readability-identifier-naming)
