// Compiles an engine for every functor of a list.
#pragma once

#include "kernels/engines/pointwise.cuh"
#include "kernels/engines/stencil.cuh"
#include "kernels/registry.hpp"

namespace cuimg::kernels {

template <class... Functors>
const KernelAddress* pointwise_addresses(TypeList<Functors...> /*functors*/) {
    static const KernelAddress addresses[] = {
        reinterpret_cast<KernelAddress>(&pointwise_kernel<Functors>)...};
    return addresses;
}

template <class Functors>
const KernelAddress* PointwiseKernels<Functors>::addresses() {
    return pointwise_addresses(Functors{});
}

template <int Channels, class... Filters>
const KernelAddress* stencil_addresses(TypeList<Filters...> /*filters*/) {
    static const KernelAddress addresses[] = {
        reinterpret_cast<KernelAddress>(&stencil_kernel<Filters, Channels>)...};
    return addresses;
}

template <class Filters>
const KernelAddress* StencilKernels<Filters>::addresses(int channels) {
    const KernelAddress* by_channels[] = {stencil_addresses<1>(Filters{}), stencil_addresses<2>(Filters{}),
                                          stencil_addresses<3>(Filters{}), stencil_addresses<4>(Filters{})};
    return by_channels[channels - 1];
}

}  // namespace cuimg::kernels
