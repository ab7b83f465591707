// Only the driver knows a context's id.
#include "src/runtime/gpu/cuda_context.hpp"

#include "src/runtime/gpu/cuda_driver.hpp"

namespace cuimg::gpu {

unsigned long long context_id(int gpu) noexcept {
    static auto* const get_device = driver_function<decltype(cuDeviceGet)>("cuDeviceGet");
    static auto* const get_state =
        driver_function<decltype(cuDevicePrimaryCtxGetState)>("cuDevicePrimaryCtxGetState");
    static auto* const retain =
        driver_function<decltype(cuDevicePrimaryCtxRetain)>("cuDevicePrimaryCtxRetain");
    static auto* const release =
        driver_function<decltype(cuDevicePrimaryCtxRelease)>("cuDevicePrimaryCtxRelease");
    static auto* const get_id = driver_function<decltype(cuCtxGetId)>("cuCtxGetId");

    CUdevice device = 0;
    unsigned flags = 0;
    int active = 0;
    CUcontext context = nullptr;
    unsigned long long id = 0;
    if (get_device(&device, gpu) != CUDA_SUCCESS || get_state(device, &flags, &active) != CUDA_SUCCESS) {
        return 0;
    }
    if (active == 0 || retain(&context, device) != CUDA_SUCCESS) return 0;
    get_id(context, &id);
    release(device);
    return id;
}

}  // namespace cuimg::gpu
