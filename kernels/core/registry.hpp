// Where host code finds the GPU's kernels.
#pragma once

namespace cuimg::kernels {

// What cudaLaunchKernel takes.
using KernelAddress = const void*;

// Each engine defines `address`, which compiles it for a functor.
struct PointwiseEngine {
    using Address = KernelAddress;
    template <class Functor>
    static Address address();
};

struct GeneralStencilEngine {
    using Address = KernelAddress;
    template <class Filter>
    static Address address();
};

struct TunedStencilEngine {
    struct Address {
        KernelAddress by_channels[4];  // From 1 on. Null where the filter has no kernel.
    };
    template <class Filter>
    static Address address();
};

struct SamplingEngine {
    using Address = KernelAddress;
    template <class Sampler>
    static Address address();
};

struct ReductionEngine {
    using Address = KernelAddress;
    template <class Reducer>
    static Address address();
};

// An engine's kernels for a list of functors, in the list's order. A family's .cu file instantiates it.
template <class Engine, class Functors>
struct Kernels {
    static const typename Engine::Address* addresses();
};

// For 3 or 4 channels.
KernelAddress from_nv12_address(int channels);
KernelAddress to_nv12_address(int channels);

}  // namespace cuimg::kernels
