// The pointwise engine with several steps in place of one functor. Only NVRTC compiles it.
#pragma once

#include "kernels/engines/pointwise/step.cuh"

namespace cuimg::kernels {

// Loads an image of half the width and height, such as NV12's chroma. A lane gets the pixels that serve its
// `Pixels` of the full size.
template <class Element, int Pixels>
struct HalfSource : ImageSource<Element, Pixels / 2> {
    using Base = ImageSource<Element, Pixels / 2>;
    using Base::Base;

    CUIMG_DEVICE void start(const Run& run, u8*& staging) {
        Base::start({run.y / 2, run.first_element / 2, (run.elements + 1) / 2}, staging);
    }
};

// Stores several images, each in its own format. A lane's packets of them come joined into one.
template <int Pixels, class... Outputs>
struct JoinedSink {
    struct Elements {
        static constexpr int all_staging_bytes = (LaneElements<Outputs, Pixels>::all_staging_bytes + ...);
    };

    const OutputRows* images;

    CUIMG_DEVICE void prepare(const Run& /*run*/) const {}

    template <class Packets>
    CUIMG_DEVICE void store(const Packets& packets, const Run& run, u8* staging) const {
        const Selection everything{};
        const OutputRows* image = images;
        int first_word = 0;
        const auto store_next = [&](auto output) {
            using Lane = LaneElements<decltype(output), Pixels>;
            const Lane lane{{part_of<Lane::PlanePacket::count>(packets, first_word)}};
            ImageSink<decltype(output), Pixels>{image++, everything}.store(lane, run, staging);
            first_word += Lane::PlanePacket::count;
            staging += Lane::all_staging_bytes;
        };
        (store_next(Outputs{}), ...);
    }
};

// `steps` takes the place of a lane's first pixel and its packet of each source. It returns its packets of
// the outputs, joined.
template <int Pixels, class... Outputs, class Steps, class... Sources>
CUIMG_DEVICE void run_fused_pointwise(const FusedPointwiseArguments& arguments, const Steps& steps,
                                      Sources... sources) {
    const auto compute = [&](const Run& run, const auto&... images) {
        const PixelPlace place{
            arguments.origin.x + static_cast<int>(run.first_element) + lane_index() * Pixels,
            arguments.origin.y + static_cast<int>(run.y)};
        return steps(place, images.planes[0]...);
    };
    run_pointwise<Pixels>(arguments.grid, compute, JoinedSink<Pixels, Outputs...>{arguments.outputs},
                          sources...);
}

}  // namespace cuimg::kernels
