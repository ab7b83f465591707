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

// Names an engine. Its kernel.cuh defines `address`, and using that compiles the engine's kernel for a
// functor. An engine with several kernels for one functor says in its layout.hpp what `variant` is. For the
// tile engine it is the number of channels.
template <class Name>
struct Engine {
    template <class Functor>
    static KernelAddress address(int variant);
};

using BandEngine = Engine<struct BandName>;
using BayerEngine = Engine<struct BayerName>;
using BilateralEngine = Engine<struct BilateralName>;
using CannyEngine = Engine<struct CannyName>;
using ChangingEngine = Engine<struct ChangingName>;  // The pointwise engine for a Changing functor.
using ComponentEngine = Engine<struct ComponentName>;
using ContrastEngine = Engine<struct ContrastName>;
using FilterEngines = Engine<struct FilterName>;  // The tile engine for a Tuned filter, else the general one.
using GatherEngine = Engine<struct GatherName>;
using ItemEngine = Engine<struct ItemName>;  // The gather engine for the items of a tensor.
using LineEngine = Engine<struct LineName>;
using MedianEngine = Engine<struct MedianName>;
using MirroringEngine = Engine<struct MirroringName>;
using PointwiseEngine = Engine<struct PointwiseName>;
using ProjectionEngine = Engine<struct ProjectionName>;
using RecordEngine = Engine<struct RecordName>;
using RectangleEngine = Engine<struct RectangleName>;
using ReductionEngine = Engine<struct ReductionName>;
using SearchEngine = Engine<struct SearchName>;
using ShapeEngine = Engine<struct ShapeName>;
using TransposingEngine = Engine<struct TransposingName>;
using TwoPassEngine = Engine<struct TwoPassName>;
using WideAreaEngine = Engine<struct WideAreaName>;
using YuvEngine = Engine<struct YuvName>;

// An engine's kernels for a TypeList of functors.
template <class AnyEngine, class Functors>
struct Kernels {
    // The kernel for the functor at this index in the list. Null if it was not compiled.
    static KernelAddress address(int index, int variant);
};

}  // namespace cuimg::kernels
