#include "kernels/core/registry.hpp"
#include "kernels/engines/nv12.cuh"

namespace cuimg::kernels {

KernelAddress from_nv12_address(int channels) {
    return reinterpret_cast<KernelAddress>(channels == 3 ? &from_nv12_kernel<3> : &from_nv12_kernel<4>);
}

KernelAddress to_nv12_address(int channels) {
    return reinterpret_cast<KernelAddress>(channels == 3 ? &to_nv12_kernel<3> : &to_nv12_kernel<4>);
}

}  // namespace cuimg::kernels
