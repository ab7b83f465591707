// Included before a family's functor header, this makes nvcc compile the kernels that the header names.
#pragma once

#define CUIMG_COMPILE_AHEAD(Engine, ...) template struct ::cuimg::kernels::Kernels<Engine, __VA_ARGS__>

#include "kernels/core/registry.hpp"
#include "kernels/core/type_list.hpp"
#include "kernels/engines/band/kernel.cuh"
#include "kernels/engines/bayer/kernel.cuh"
#include "kernels/engines/bilateral/kernel.cuh"
#include "kernels/engines/canny/kernel.cuh"
#include "kernels/engines/components/kernel.cuh"
#include "kernels/engines/contrast/kernel.cuh"
#include "kernels/engines/gather/items.cuh"
#include "kernels/engines/gather/kernel.cuh"
#include "kernels/engines/general_filter/kernel.cuh"
#include "kernels/engines/line/kernel.cuh"
#include "kernels/engines/median/kernel.cuh"
#include "kernels/engines/orientation/kernel.cuh"
#include "kernels/engines/pointwise/changing.cuh"
#include "kernels/engines/pointwise/kernel.cuh"
#include "kernels/engines/projection/kernel.cuh"
#include "kernels/engines/record/kernel.cuh"
#include "kernels/engines/rectangle/kernel.cuh"
#include "kernels/engines/reduction/kernel.cuh"
#include "kernels/engines/reduction/search.cuh"
#include "kernels/engines/shape/kernel.cuh"
#include "kernels/engines/tile/kernel.cuh"
#include "kernels/engines/two_pass/kernel.cuh"
#include "kernels/engines/wide_area/kernel.cuh"
#include "kernels/engines/yuv/kernel.cuh"

namespace cuimg::kernels {

template <class Entry, int Channels>
KernelAddress tile_kernel_address() {
    if constexpr (Entry::is_compiled_for(Channels, CUIMG_ALL_KERNELS)) {
        return CUIMG_KERNEL_ADDRESS(tile_kernel<typename Entry::Functor, Channels>);
    } else {
        return nullptr;
    }
}

template <>
template <class Entry>
KernelAddress FilterEngines::address(int channels) {
    if constexpr (Entry::is_tuned) {
        const KernelAddress addresses[]{tile_kernel_address<Entry, 1>(), tile_kernel_address<Entry, 2>(),
                                        tile_kernel_address<Entry, 3>(), tile_kernel_address<Entry, 4>()};
        return addresses[channels - 1];
    } else {
        return CUIMG_KERNEL_ADDRESS(general_filter_kernel<typename Entry::Untyped>);
    }
}

template <class AnyEngine, class... Functors>
KernelAddress address_in_list(TypeList<Functors...> /*functors*/, int index, int variant) {
    static constexpr KernelAddress (*addresses[])(int){AnyEngine::template address<Functors>...};
    return addresses[index](variant);
}

template <class AnyEngine, class Functors>
KernelAddress Kernels<AnyEngine, Functors>::address(int index, int variant) {
    return address_in_list<AnyEngine>(Functors{}, index, variant);
}

}  // namespace cuimg::kernels
