// Launches the kernels that were compiled with the library.
#include "src/runtime/gpu/cuda_launch.hpp"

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
    bool has_dependent_launch = false;
    std::optional<bool> kernels_wait{};  // Whether the library's code for it has the wait instruction.
};

// Each thread remembers the GPU that it last launched on, so a launch takes no lock.
GpuFacts& current_facts(const char* operation) {
    thread_local GpuFacts facts;
    int index = 0;
    check(operation, cudaGetDevice(&index));
    if (index == facts.index) return facts;

    int multiprocessors = 0;
    int major = 0;
    int driver = 0;
    check(operation, cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, index));
    check(operation, cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, index));
    check(operation, cudaDriverGetVersion(&driver));
    facts = {index, multiprocessors,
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

int multiprocessors(const char* operation) {
    return current_facts(operation).multiprocessors;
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
