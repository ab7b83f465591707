// The pointwise engine, with a chain in place of one functor. Only NVRTC compiles it.
#pragma once

#include "kernels/engines/chain.cuh"

namespace cuimg::kernels {

template <int Pixels, class Output, class Steps, class... Ins, int... Indices>
CUIMG_DEVICE void run_fused_pointwise(const FusedPointwiseArguments& arguments, const Steps& chain,
                                      TypeList<Input<Ins, Indices>...> /*inputs*/) {
    using Sink = ImageSink<Output, Pixels>;
    const Selection everything{};
    run_pointwise<Pixels>(
        arguments.grid,
        [&](const auto&... images) {
            return bit_cast<typename Sink::Elements>(run_from_first<Pixels>(chain, images.planes[0]...));
        },
        Sink{arguments.images.outputs, everything},
        ImageSource<Ins, Pixels>(arguments.images.inputs + Indices)...);
}

}  // namespace cuimg::kernels
