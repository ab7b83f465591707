// The pointwise engine with several steps in place of one functor. Only NVRTC compiles it.
#pragma once

#include "kernels/engines/pointwise/step.cuh"

namespace cuimg::kernels {

// `steps` takes a lane's packet of each input, and returns its packet of the output.
template <int Pixels, class Output, class Steps, class... Ins, int... Indices>
CUIMG_DEVICE void run_fused_pointwise(const FusedPointwiseArguments& arguments,
                                      TypeList<Input<Ins, Indices>...> /*inputs*/, const Steps& steps) {
    using Sink = ImageSink<Output, Pixels>;
    const Selection everything{};
    run_pointwise<Pixels>(
        arguments.grid,
        [&](const auto&... images) { return bit_cast<typename Sink::Elements>(steps(images.planes[0]...)); },
        Sink{arguments.outputs, everything}, ImageSource<Ins, Pixels>(arguments.inputs + Indices)...);
}

}  // namespace cuimg::kernels
