// Compiles the sampling engine for every sampler of a list.
#pragma once

#include "kernels/engines/sampling.cuh"
#include "kernels/registry.hpp"

namespace cuimg::kernels {

template <class... Samplers>
const KernelAddress* sampling_addresses(TypeList<Samplers...> /*samplers*/) {
    static const KernelAddress addresses[] = {reinterpret_cast<KernelAddress>(&sampling_kernel<Samplers>)...};
    return addresses;
}

template <class Samplers>
const KernelAddress* SamplingKernels<Samplers>::addresses() {
    return sampling_addresses(Samplers{});
}

}  // namespace cuimg::kernels
