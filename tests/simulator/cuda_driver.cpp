// The functions of CUDA's driver that the library calls. A generated kernel's "machine code" is the path of
// the shared library that nvrtc.cpp has made of it.
#include <dlfcn.h>

#include <cstdlib>
#include <map>

#include "src/runtime/gpu/cuda_api.hpp"
#include "tests/simulator/block.hpp"
#include "tests/simulator/failure.hpp"
#include "tests/simulator/gpu.hpp"

namespace cuimg::simulator {
namespace {

// The disk cache is off, as a real GPU's program must not find such a path there.
[[maybe_unused]] const bool uses_simulated_nvrtc =
    setenv("CUIMG_NVRTC", CUIMG_SIMULATED_NVRTC, 1) == 0 && setenv("CUIMG_CACHE_DIR", "", 1) == 0;

// What a CUkernel and its CUfunction point to.
struct GeneratedKernel {
    Kernel call;
    SharedMemory shared_memory;
};

template <class T, class Value>
CUresult answer(T* result, Value value) {
    *result = static_cast<T>(value);
    return CUDA_SUCCESS;
}

CUresult load_library(CUlibrary* library, const char* path) {
    void* const module = dlopen(path, RTLD_NOW);
    if (module == nullptr) abort_with(dlerror());
    return answer(library, module);
}

// The library keeps each kernel until the process ends.
CUresult get_kernel(GeneratedKernel** kernel, CUlibrary library) {
    const auto call = reinterpret_cast<Kernel>(dlsym(library, "cuimg_call_kernel"));
    return answer(kernel, new GeneratedKernel{call, SharedMemory(library)});
}

CUresult launch_kernel(const CUlaunchConfig* launch, const GeneratedKernel* kernel, void** parameters) {
    if (!can_launch(launch->gridDimX, launch->blockDimX, launch->sharedMemBytes))
        return CUDA_ERROR_INVALID_VALUE;
    run_grid(kernel->call, parameters, launch->gridDimX, launch->blockDimX, kernel->shared_memory,
             launch->sharedMemBytes);
    return CUDA_SUCCESS;
}

template <class Function>
void* address_of(Function function) {
    return reinterpret_cast<void*>(+function);
}

}  // namespace

// Each function here leaves out the last parameters if it has no use for them. The driver's functions that
// are missing here serve only a pool or a context of the user's.
void* driver_function(const std::string& name) {
    const auto does_nothing = [] { return CUDA_SUCCESS; };
    const auto gives_the_context = [](CUcontext* context) {
        return answer(context, any_handle<CUcontext>());
    };
    const std::map<std::string, void*> functions{
        {"cuCtxGetCurrent", address_of(gives_the_context)},
        {"cuCtxGetId",
         address_of([](CUcontext /*context*/, unsigned long long* id) { return answer(id, 1); })},
        {"cuCtxPopCurrent", address_of(gives_the_context)},
        {"cuCtxPushCurrent", address_of(does_nothing)},
        {"cuDeviceGet", address_of(does_nothing)},
        {"cuDevicePrimaryCtxGetState",
         address_of([](CUdevice /*gpu*/, unsigned* /*flags*/, int* active) { return answer(active, 1); })},
        {"cuDevicePrimaryCtxRelease", address_of(does_nothing)},
        {"cuDevicePrimaryCtxRetain", address_of(gives_the_context)},
        {"cuKernelGetFunction",
         address_of([](CUfunction* function, void* kernel) { return answer(function, kernel); })},
        {"cuLaunchKernelEx", address_of(launch_kernel)},
        {"cuLibraryGetKernel", address_of(get_kernel)},
        {"cuLibraryLoadData", address_of(load_library)},
        {"cuOccupancyMaxActiveBlocksPerMultiprocessor",
         address_of([](int* blocks, CUfunction /*function*/, int threads) {
             return answer(blocks, resident_threads / threads);
         })}};
    return functions.at(name);
}

}  // namespace cuimg::simulator
