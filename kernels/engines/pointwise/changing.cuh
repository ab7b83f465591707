// The library's own kernel for a pointwise step whose values are in device memory. It runs only while the
// step has no generated kernel. So it is written to compile quickly, and moves one sample at a time.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/engines/pointwise/layout.hpp"
#include "kernels/engines/shared/dependent_launch.cuh"
#include "kernels/functors/parts/changing.hpp"

namespace cuimg::kernels {

template <class Element>
CUIMG_DEVICE Element load_element(const InputRows& image, u32 y, u64 index) {
    using Layout = Storage<Element>;
    using Sample = typename Layout::Sample;
    const auto* const samples =
        reinterpret_cast<const Stored<Sample>*>(image.row(y)) + index * Layout::samples;
    Element element;
    CUIMG_UNROLL
    for (int i = 0; i < Layout::samples; ++i)
        Layout::at(element, 0, i) = Conversion<Sample>::load(samples[i]);
    return element;
}

template <class Functor, class... Ins, int... FirstPlanes>
CUIMG_DEVICE void map_run(const Functor& functor, const PointwiseArguments& arguments,
                          TypeList<Input<Ins, FirstPlanes>...> /*inputs*/) {
    using Layout = Storage<typename Signature<Functor>::Output>;
    using Sample = typename Layout::Sample;
    const Run run = locate_run(arguments.grid, blockIdx.x, changing_run_elements);
    const RunSelection selection(arguments.selection, run.y, run.first_element * Layout::samples);
    const bool copies_alpha = arguments.selection.alpha == AlphaRule::copy;
    auto* const results = reinterpret_cast<Stored<Sample>*>(arguments.outputs[0].row(run.y));
    const auto* const alphas = reinterpret_cast<const Stored<Sample>*>(arguments.inputs[0].row(run.y));
    CUIMG_KEEP_ROLLED
    for (int i = threadIdx.x; i < run.elements; i += changing_threads) {
        const u64 index = run.first_element + i;
        auto result =
            Signature<Functor>::call(functor, Slot{i % Slot::period},
                                     load_element<Ins>(arguments.inputs[FirstPlanes], run.y, index)...);
        CUIMG_UNROLL
        for (int c = 0; c < Layout::samples; ++c) {
            const u64 sample = index * Layout::samples + c;
            if (!selection.has(i * Layout::samples + c)) continue;
            results[sample] = copies_alpha && sample % 4 == 3
                                  ? alphas[sample]
                                  : Conversion<Sample>::store(Layout::at(result, 0, c));
        }
    }
}

template <class Functor>
CUIMG_DEVICE void map_run(const Functor& functor, const PointwiseArguments& arguments) {
    map_run(functor, arguments, typename Signature<Functor>::Inputs{});
}

template <class Whole, class Real>
CUIMG_DEVICE void map_run(const WholeOrReal<Whole, Real>& functors, const PointwiseArguments& arguments) {
    functors.is_whole ? map_run(functors.whole, arguments) : map_run(functors.real, arguments);
}

template <class AnyChanging>
__global__ void __launch_bounds__(changing_threads)
    changing_kernel(const PointwiseArguments arguments, const AnyChanging changing) {
    __shared__ typename AnyChanging::Functor functor;
    wait_for_previous_kernel();
    if (threadIdx.x == 0) {
        functor = changing.prototype;
        set_up(functor, changing.values, arguments.selection.channels);
    }
    __syncthreads();
    map_run(functor, arguments);
}

template <>
template <class AnyChanging>
KernelAddress ChangingEngine::address(int /*variant*/) {
    return CUIMG_KERNEL_ADDRESS(changing_kernel<AnyChanging>);
}

}  // namespace cuimg::kernels
