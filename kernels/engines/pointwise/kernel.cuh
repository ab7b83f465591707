// The pointwise engine. Each warp loads one run of every input, applies the functor to its lanes' packets,
// and stores one run. Warps never wait for each other.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/core/simd.hpp"
#include "kernels/engines/pointwise/layout.hpp"
#include "kernels/engines/shared/staging.cuh"

namespace cuimg::kernels {

// A lane's `Count` elements of one input or output, packed as they are in memory.
template <class Element, int Count>
struct LaneElements {
    using Layout = Storage<Element>;
    using Sample = typename Layout::Sample;
    using PlanePacket = Packet<Sample, Count * Layout::samples>;
    static constexpr int plane_staging_bytes = staging_bytes(size_of<PlanePacket>);
    static constexpr int all_staging_bytes = Layout::planes * plane_staging_bytes;

    PlanePacket planes[Layout::planes];

    CUIMG_DEVICE static LaneElements of(Element (&elements)[Count]) {
        LaneElements result;
        CUIMG_UNROLL
        for (int plane = 0; plane < Layout::planes; ++plane) {
            Sample samples[Count * Layout::samples];
            CUIMG_UNROLL
            for (int i = 0; i < Count * Layout::samples; ++i) {
                samples[i] = Layout::at(elements[i / Layout::samples], plane, i % Layout::samples);
            }
            result.planes[plane] = pack(samples);
        }
        return result;
    }

    CUIMG_DEVICE Element operator[](int index) const {
        Element element;
        CUIMG_UNROLL
        for (int i = 0; i < Layout::planes * Layout::samples; ++i) {
            const int plane = i / Layout::samples;
            const int sample = i % Layout::samples;
            Layout::at(element, plane, sample) =
                unpack<Sample>(planes[plane], index * Layout::samples + sample);
        }
        return element;
    }
};

// Loads one input of a functor, from the image or images that hold its planes.
template <class Element, int Count>
struct ImageSource {
    using Elements = LaneElements<Element, Count>;

    const InputRows* images;
    RunLoad<typename Elements::PlanePacket> loads[Storage<Element>::planes];

    CUIMG_DEVICE explicit ImageSource(const InputRows* first_plane) : images(first_plane) {}

    // Takes its share of `staging`, and moves the pointer past it.
    CUIMG_DEVICE void start(const Run& run, u8*& staging) {
        CUIMG_UNROLL
        for (int plane = 0; plane < Storage<Element>::planes; ++plane) {
            loads[plane].start(images[plane].row(run.y) + run.first_element * plane_bytes<Element>,
                               run.elements * plane_bytes<Element>, staging);
            staging += Elements::plane_staging_bytes;
        }
    }

    CUIMG_DEVICE void finish() const {
        for (const auto& plane : loads) plane.finish();
    }

    CUIMG_DEVICE Elements elements() const {
        Elements result;
        CUIMG_UNROLL
        for (int plane = 0; plane < Storage<Element>::planes; ++plane) {
            result.planes[plane] = loads[plane].packet();
        }
        return result;
    }
};

// Stores the selected samples of a functor's output, into the image or images that hold its planes.
template <class Element, int Count>
struct ImageSink {
    using Elements = LaneElements<Element, Count>;

    const OutputRows* images;
    const Selection& selection;

    CUIMG_DEVICE static RunPlace place_of(const Run& run) {
        constexpr int samples = Storage<Element>::samples;
        return {run.y, run.first_element * samples, run.elements * samples};
    }

    // Prefetches the mask, which is not read until the store.
    CUIMG_DEVICE void prepare(const Run& run) const {
        if (selection.mask.data == nullptr) return;
        const RunPlace place = place_of(run);
        const int sample = lesser(lane_index() * Count * Storage<Element>::samples, place.samples - 1);
        prefetch_to_l2(RunSelection(selection, place.y, place.first_sample).mask_of(sample));
    }

    CUIMG_DEVICE void store(const Elements& elements, const Run& run, u8* staging) const {
        CUIMG_UNROLL
        for (int plane = 0; plane < Storage<Element>::planes; ++plane) {
            store_run<Stored<typename Elements::Sample>>(elements.planes[plane], images[plane], place_of(run),
                                                         selection,
                                                         staging + plane * Elements::plane_staging_bytes);
        }
    }
};

template <class Results, class First, class... Others>
CUIMG_DEVICE void copy_first_alpha(Results& results, const First& first, const Others&... /*others*/) {
    constexpr bool may_have_alpha = Results::Layout::blind_to_channels || Results::Layout::samples == 4;
    if constexpr (may_have_alpha && is_same<typename Results::PlanePacket, typename First::PlanePacket>) {
        copy_alpha<Stored<typename Results::Sample>>(first.planes[0], results.planes[0]);
    }
}

// Applies the functor to each of a lane's elements.
template <int Count, class Functor, class... Inputs>
CUIMG_DEVICE auto apply(const Functor& functor, AlphaRule alpha, const Inputs&... inputs) {
    using Out = typename Signature<Functor>::Output;
    LaneElements<Out, Count> results;
    if constexpr (takes_words<Functor> && !Storage<Out>::blind_to_channels) {
        const auto groups = bit_cast<Simd<Pixel<u32, Functor::channels>, Count / pixel_group>>(inputs...);
        CUIMG_UNROLL
        for (int i = 0; i < results.planes[0].count; ++i)
            results.planes[0][i] = functor.packed(groups.values[i]);
    } else if constexpr (takes_words<Functor>) {
        CUIMG_UNROLL
        for (int i = 0; i < results.planes[0].count; ++i) {
            results.planes[0][i] =
                functor.packed(Slot{i * samples_per_word<Out> % Slot::period}, inputs.planes[0][i]...);
        }
    } else {
        Out outputs[Count];
        CUIMG_UNROLL
        for (int i = 0; i < Count; ++i) {
            outputs[i] = Signature<Functor>::call(functor, Slot{i % Slot::period}, inputs[i]...);
        }
        results = results.of(outputs);
    }
    if constexpr (sizeof...(Inputs) > 0) {
        if (alpha == AlphaRule::copy) copy_first_alpha(results, inputs...);
    }
    return results;
}

// `compute` takes the warp's run and a lane's `Count` elements of each source, and returns the sink's.
template <int Count, class Compute, class Sink, class... Sources>
CUIMG_DEVICE void run_pointwise(const RunGrid& grid, const Compute& compute, const Sink& sink,
                                Sources... sources) {
    constexpr int warps = block_warps(TypeList<Sources...>{});
    // The results are staged where the inputs were.
    constexpr int warp_bytes =
        greater(Sink::Elements::all_staging_bytes, (0 + ... + Sources::Elements::all_staging_bytes));
    __shared__ Vector block_staging[warps][warp_bytes / vector_bytes];
    const int warp = warp_index<warps>();
    u8* const staging = reinterpret_cast<u8*>(block_staging[warp]);

    const u32 index = blockIdx.x * warps + warp;
    if (index >= grid.runs) return;
    const Run run = locate_run(grid, index, warp_size * Count);

    wait_for_previous_kernel();
    [[maybe_unused]] u8* free_staging = staging;
    (sources.start(run, free_staging), ...);
    sink.prepare(run);
    (sources.finish(), ...);
    __syncwarp();
    const auto results = compute(run, sources.elements()...);
    __syncwarp();
    sink.store(results, run, staging);
}

template <class Functor, class... Ins, int... FirstPlanes>
CUIMG_DEVICE void run_on_images(const Functor& functor, const PointwiseArguments& arguments,
                                TypeList<Input<Ins, FirstPlanes>...> /*inputs*/) {
    constexpr int count = elements_per_lane<Functor>;
    using Sink = ImageSink<typename Signature<Functor>::Output, count>;
    run_pointwise<count>(
        arguments.grid,
        [&](const Run& /*run*/, const auto&... inputs) {
            return apply<count>(functor, arguments.selection.alpha, inputs...);
        },
        Sink{arguments.outputs, arguments.selection},
        ImageSource<Ins, count>(arguments.inputs + FirstPlanes)...);
}

template <class Functor>
__global__ void __launch_bounds__(warp_size* warps_per_block<Functor>)
    pointwise_kernel(const PointwiseArguments arguments, const Functor functor) {
    run_on_images(functor, arguments, typename Signature<Functor>::Inputs{});
}

template <>
template <class Functor>
KernelAddress PointwiseEngine::address(int /*variant*/) {
    return CUIMG_KERNEL_ADDRESS(pointwise_kernel<Functor>);
}

}  // namespace cuimg::kernels
