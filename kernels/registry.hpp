// Where host code finds the GPU kernels of a list of functors, in the list's order. A family's .cu file
// instantiates these.
#pragma once

namespace cuimg::kernels {

// What cudaLaunchKernel takes.
using KernelAddress = const void*;

template <class Functors>
struct PointwiseKernels {
    static const KernelAddress* addresses();
};

template <class Filters>
struct GeneralStencilKernels {
    static const KernelAddress* addresses();
};

template <class Filters>
struct TunedStencilKernels {
    // For images of 1, 3 or 4 channels.
    static const KernelAddress* addresses(int channels);
};

template <class Samplers>
struct SamplingKernels {
    static const KernelAddress* addresses();
};

template <class Reducers>
struct ReductionKernels {
    static const KernelAddress* addresses();
};

// For 3 or 4 channels.
KernelAddress from_nv12_address(int channels);
KernelAddress to_nv12_address(int channels);

}  // namespace cuimg::kernels
