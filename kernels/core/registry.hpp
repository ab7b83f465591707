// How host code finds the kernels that were compiled with the library.
//
// A family's header in kernels/functors names its kernels with CUIMG_COMPILE_AHEAD. The build gives nvcc
// generated files that include those headers, and there the macro instantiates the kernels (see
// compile_ahead.cuh). Everywhere else it does nothing.
#pragma once

#ifndef CUIMG_COMPILE_AHEAD
#define CUIMG_COMPILE_AHEAD(Engine, ...) static_assert(true)
#endif

// The tests' simulator, which runs the kernels on the CPU, has its own.
#ifndef CUIMG_KERNEL_ADDRESS
#define CUIMG_KERNEL_ADDRESS(...) reinterpret_cast<::cuimg::kernels::KernelAddress>(&__VA_ARGS__)
#endif

namespace cuimg::kernels {

// What cudaLaunchKernel takes.
using KernelAddress = const void*;

// An engine's kernel.cuh defines `address`. Using it compiles the engine's kernel for that functor.
struct PointwiseEngine {
    template <class Functor>
    static KernelAddress address(int channels);
};

// For a Changing functor.
struct ChangingEngine {
    template <class AnyChanging>
    static KernelAddress address(int channels);
};

struct RecordEngine {
    template <class Task>
    static KernelAddress address(int channels);
};

// The tile engine for a Tuned filter, and the general filter engine for any other.
struct FilterEngines {
    template <class Filter>
    static KernelAddress address(int channels);
};

struct BayerEngine {
    template <class Demosaic>
    static KernelAddress address(int channels);
};

struct MirroringEngine {
    template <class Element>
    static KernelAddress address(int channels);
};

struct TransposingEngine {
    template <class Element>
    static KernelAddress address(int channels);
};

struct MappingEngine {
    template <class Mapper>
    static KernelAddress address(int channels);
};

struct TwoPassEngine {
    template <class Resizer>
    static KernelAddress address(int channels);
};

struct YuvEngine {
    template <class Conversion>
    static KernelAddress address(int channels);
};

struct SamplingEngine {
    template <class Sampler>
    static KernelAddress address(int channels);
};

struct WideAreaEngine {
    template <class Sampler>
    static KernelAddress address(int channels);
};

struct ReductionEngine {
    template <class Reducer>
    static KernelAddress address(int channels);
};

struct SearchEngine {
    template <class Pass>
    static KernelAddress address(int channels);
};

struct BandEngine {
    template <class Blur>
    static KernelAddress address(int channels);
};

struct LineEngine {
    template <class Filter>
    static KernelAddress address(int channels);
};

struct RectangleEngine {
    template <class Which>
    static KernelAddress address(int channels);
};

struct ShapeEngine {
    template <class Which>
    static KernelAddress address(int channels);
};

struct MedianEngine {
    template <class Method>
    static KernelAddress address(int channels);
};

struct BilateralEngine {
    template <class Filter>
    static KernelAddress address(int channels);
};

struct ComponentEngine {
    template <class Pass>
    static KernelAddress address(int channels);
};

struct CannyEngine {
    template <class Rule>
    static KernelAddress address(int channels);
};

struct ContrastEngine {
    template <class Method>
    static KernelAddress address(int channels);
};

struct ProjectionEngine {
    template <class Sample>
    static KernelAddress address(int channels);
};

// An engine's kernels for a TypeList of functors.
template <class Engine, class Functors>
struct Kernels {
    // The kernel for the functor at this index in the list, on images with so many channels. Null if it was
    // not compiled. Only the tile engine has a different kernel for each channel count. An engine with
    // several kernels for a functor says in its layout.hpp what it takes there instead.
    static KernelAddress address(int index, int channels);
};

}  // namespace cuimg::kernels
