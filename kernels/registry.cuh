// Compiles an engine for every functor of a list.
#pragma once

#include "kernels/engines/general_stencil.cuh"
#include "kernels/engines/pointwise.cuh"
#include "kernels/engines/tuned_stencil.cuh"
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

template <class... Filters>
const KernelAddress* general_addresses(TypeList<Filters...> /*filters*/) {
    static const KernelAddress addresses[] = {
        reinterpret_cast<KernelAddress>(&general_stencil_kernel<typename Filters::Untyped>)...};
    return addresses;
}

template <class Filters>
const KernelAddress* GeneralStencilKernels<Filters>::addresses() {
    return general_addresses(Filters{});
}

template <int Channels, class... Filters>
const KernelAddress* tuned_addresses(TypeList<Filters...> /*filters*/) {
    static const KernelAddress addresses[] = {
        reinterpret_cast<KernelAddress>(&tuned_stencil_kernel<Filters, Channels>)...};
    return addresses;
}

template <class Filters>
const KernelAddress* TunedStencilKernels<Filters>::addresses(int channels) {
    if (channels == 1) return tuned_addresses<1>(Filters{});
    return channels == 3 ? tuned_addresses<3>(Filters{}) : tuned_addresses<4>(Filters{});
}

}  // namespace cuimg::kernels
