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
    Description description{};
    bool has_dependent_launch = false;
    std::optional<int> kernel_architecture{};

    // Capacity::blocks of the latest kernels. A container with a destructor could not be used at a thread's
    // exit.
    struct KernelBlocks {
        const void* kernel;
        int blocks;
    };
    std::array<KernelBlocks, 32> known{};
    std::size_t next_known = 0;
};

Description described_by_cuda(const char* operation, int gpu) {
    const auto attribute = [&](cudaDeviceAttr which) {
        int value = 0;
        check(operation, cudaDeviceGetAttribute(&value, which, gpu));
        return value;
    };
    return {{attribute(cudaDevAttrComputeCapabilityMajor), attribute(cudaDevAttrComputeCapabilityMinor)},
            attribute(cudaDevAttrMultiProcessorCount),
            attribute(cudaDevAttrMaxThreadsPerMultiProcessor),
            attribute(cudaDevAttrMaxBlocksPerMultiprocessor),
            attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor),
            attribute(cudaDevAttrMemoryPoolsSupported) != 0};
}

// Each thread remembers the GPU that it last launched on, so a launch takes no lock.
GpuFacts& current_facts(const char* operation) {
    thread_local GpuFacts facts;
    const int index = current_index(operation);
    if (index == facts.index) return facts;

    const Description gpu = pretended_gpu().value_or(described_by_cuda(operation, index));
    int driver = 0;
    check(operation, cudaDriverGetVersion(&driver));
    facts = {index, gpu,
             gpu.architecture() >= first_dependent_architecture && driver >= first_dependent_driver};
    return facts;
}

// The kernels of a build for an older architecture do not wait for the previous one, and so must not be
// started early.
bool may_start_early(const char* operation, kernels::KernelAddress kernel) {
    return has_dependent_launch(operation) &&
           kernel_architecture(operation, kernel) >= first_dependent_architecture;
}

}  // namespace

Description description(const char* operation) {
    return current_facts(operation).description;
}

int kernel_architecture(const char* operation, kernels::KernelAddress any_kernel) {
    GpuFacts& facts = current_facts(operation);
    if (!facts.kernel_architecture) {
        cudaFuncAttributes attributes{};
        check(operation, cudaFuncGetAttributes(&attributes, any_kernel));
        facts.kernel_architecture = std::min(attributes.ptxVersion, facts.description.architecture());
    }
    return *facts.kernel_architecture;
}

bool has_dependent_launch(const char* operation) {
    return current_facts(operation).has_dependent_launch;
}

Capacity remembered_capacity(const char* operation, const void* kernel, int block_threads,
                             const std::function<int()>& count_blocks) {
    GpuFacts& facts = current_facts(operation);
    const auto* known = std::find_if(facts.known.data(), facts.known.data() + facts.known.size(),
                                     [&](const auto& each) { return each.kernel == kernel; });
    if (known == facts.known.data() + facts.known.size()) {
        known =
            &(facts.known[facts.next_known++ % facts.known.size()] = {kernel, std::max(count_blocks(), 1)});
    }
    const Description& gpu = facts.description;
    return {gpu.multiprocessors, std::min({known->blocks, gpu.blocks, gpu.threads / block_threads}),
            gpu.shared_bytes};
}

Capacity capacity(const char* operation, kernels::KernelAddress kernel, int block_threads) {
    return remembered_capacity(operation, kernel, block_threads, [&] {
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
