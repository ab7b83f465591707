#include "kernels/engines/reduction.cuh"
#include "kernels/functors/measure.hpp"
#include "kernels/registry.hpp"

namespace cuimg::kernels {

template <class... Reducers>
const KernelAddress* reduction_addresses(TypeList<Reducers...> /*reducers*/) {
    static const KernelAddress addresses[] = {
        reinterpret_cast<KernelAddress>(&reduction_kernel<Reducers>)...};
    return addresses;
}

template <class Reducers>
const KernelAddress* ReductionKernels<Reducers>::addresses() {
    return reduction_addresses(Reducers{});
}

template struct ReductionKernels<MomentsReducers>;
template struct ReductionKernels<ExtremesReducers>;
template struct ReductionKernels<NonzeroReducers>;
template struct ReductionKernels<Histograms>;
template struct ReductionKernels<GrayHistograms>;

}  // namespace cuimg::kernels
