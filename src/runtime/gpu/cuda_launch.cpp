// Launches the kernels that were compiled with the library.
#include "src/runtime/gpu/cuda_launch.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "kernels/engines/shared/run.hpp"
#include "src/runtime/gpu/cuda_error.hpp"
#include "src/runtime/gpu/runtime.hpp"

namespace cuimg::gpu {
namespace {

constexpr int first_dependent_architecture = 90;
constexpr int first_dependent_driver = 12030;  // Before CUDA 12.3, a graph cannot capture such a launch.

struct GpuFacts {
    int index = -1;
    int multiprocessors = 0;
    int shared_bytes = 0;
    bool has_dependent_launch = false;
    std::optional<bool> kernels_wait{};  // Whether the library's code for it has the wait instruction.

    // Capacity::blocks of the latest kernels. A container with a destructor could not be used at a thread's
    // exit.
    struct KernelBlocks {
        const void* kernel;
        int blocks;
    };
    std::array<KernelBlocks, 32> known{};
    std::size_t next_known = 0;
};

// Each thread remembers the GPU that it last launched on, so a launch takes no lock.
GpuFacts& current_facts(const char* operation) {
    thread_local GpuFacts facts;
    const int index = current_index(operation);
    if (index == facts.index) return facts;

    int multiprocessors = 0;
    int shared_bytes = 0;
    int major = 0;
    int driver = 0;
    check(operation, cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, index));
    check(operation,
          cudaDeviceGetAttribute(&shared_bytes, cudaDevAttrMaxSharedMemoryPerMultiprocessor, index));
    check(operation, cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, index));
    check(operation, cudaDriverGetVersion(&driver));
    facts = {index, multiprocessors, shared_bytes,
             10 * major >= first_dependent_architecture && driver >= first_dependent_driver};
    return facts;
}

// A build for an older architecture may run on this GPU through its PTX. Its kernels do not wait for the
// previous one, and so must not be started early. All the library's kernels are built alike, so one tells.
bool may_start_early(const char* operation, kernels::KernelAddress kernel) {
    GpuFacts& facts = current_facts(operation);
    if (!facts.has_dependent_launch) return false;
    if (!facts.kernels_wait) {
        cudaFuncAttributes attributes{};
        const cudaError_t status = cudaFuncGetAttributes(&attributes, kernel);
        forget(status);
        if (status != cudaSuccess) return false;  // The launch will report why.
        facts.kernels_wait = attributes.ptxVersion >= first_dependent_architecture;
    }
    return *facts.kernels_wait;
}

}  // namespace

bool has_dependent_launch(const char* operation) {
    return current_facts(operation).has_dependent_launch;
}

Capacity remembered_capacity(const char* operation, const void* kernel,
                             const std::function<int()>& count_blocks) {
    GpuFacts& facts = current_facts(operation);
    const auto* known = std::find_if(facts.known.data(), facts.known.data() + facts.known.size(),
                                     [&](const auto& each) { return each.kernel == kernel; });
    if (known == facts.known.data() + facts.known.size()) {
        known =
            &(facts.known[facts.next_known++ % facts.known.size()] = {kernel, std::max(count_blocks(), 1)});
    }
    return {facts.multiprocessors, known->blocks, facts.shared_bytes};
}

Capacity capacity(const char* operation, kernels::KernelAddress kernel, int block_threads) {
    return remembered_capacity(operation, kernel, [&] {
        int blocks = 0;
        check(operation, cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, block_threads, 0));
        return blocks;
    });
}

void launch(const char* operation, kernels::KernelAddress kernel, const Launch& launch, StreamRef stream) {
    std::array parameters{const_cast<void*>(launch.arguments), const_cast<void*>(launch.functor)};
    cudaLaunchAttribute early_start{cudaLaunchAttributeProgrammaticStreamSerialization, {}, {}};
    early_start.val.programmaticStreamSerializationAllowed = 1;
    const cudaLaunchConfig_t configuration{
        dim3(launch.blocks), dim3(launch.warps_per_block * kernels::warp_size),
        launch.shared_bytes, stream.handle(),
        &early_start,        may_start_early(operation, kernel) ? 1U : 0U};
    check(operation, cudaLaunchKernelExC(&configuration, kernel, parameters.data()));
}

}  // namespace cuimg::gpu
