// A pointwise functor's loop over a segment of a row.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <type_traits>

#include "kernels/engines/pointwise/layout.hpp"
#include "src/engines/shared/widened_bytes.hpp"
#include "src/runtime/instruction_set.hpp"

namespace cuimg::cpu {

// Where a segment is in each plane of the inputs and of the output. It starts with a whole pixel.
struct SegmentPlanes {
    std::array<const kernels::u8*, kernels::max_planes> inputs;
    std::array<kernels::u8*, kernels::max_planes> outputs;
    std::size_t elements;
};

using PointwiseLoop = void (*)(const void* functor, const SegmentPlanes* segment);

// One plane of an operand, for a block of up to plane_length elements. This version works right on the image.
template <class Sample, int Channels, class = void>
class PlaneBlock {
    using Conversion = kernels::Conversion<Sample>;
    using Stored = kernels::Stored<Sample>;

public:
    void open_input(const kernels::u8* pixels, std::size_t /*count*/) {
        input_ = reinterpret_cast<const Stored*>(pixels);
    }
    void open_output(kernels::u8* pixels) { output_ = reinterpret_cast<Stored*>(pixels); }
    void close_output(kernels::u8* /*pixels*/, std::size_t /*count*/) const {}

    Sample get(std::size_t x, int channel) const { return Conversion::load(input_[x * Channels + channel]); }
    void set(std::size_t x, int channel, Sample sample) {
        output_[x * Channels + channel] = Conversion::store(sample);
    }

private:
    const Stored* input_;
    Stored* output_;
};

// This version is for bytes that the functor widens. It converts the whole block at once.
template <class Work, int Channels>
class PlaneBlock<kernels::As<Work, kernels::u8>, Channels, std::enable_if_t<sizeof(Work) == sizeof(int)>> {
public:
    void open_input(const kernels::u8* pixels, std::size_t count) {
        widen_bytes<Channels>(pixels, planes_, count);
    }
    void open_output(kernels::u8* /*pixels*/) {}
    void close_output(kernels::u8* pixels, std::size_t count) const {
        narrow_to_bytes<Channels>(planes_, pixels, count);
    }

    Work get(std::size_t x, int channel) const { return planes_[channel * plane_length + x]; }
    void set(std::size_t x, int channel, Work sample) { planes_[channel * plane_length + x] = sample; }

private:
    alignas(32) Work planes_[Channels * plane_length];
};

// All the planes of an operand.
template <class Element>
struct Block {
    using Layout = kernels::Storage<Element>;
    std::array<PlaneBlock<typename Layout::Sample, Layout::samples>, Layout::planes> planes;

    Block(const kernels::u8* const* images, std::size_t first, std::size_t count) {
        for (int plane = 0; plane < Layout::planes; ++plane)
            planes[plane].open_input(images[plane] + first * kernels::plane_bytes<Element>, count);
    }

    Block(kernels::u8* const* images, std::size_t first) {
        for (int plane = 0; plane < Layout::planes; ++plane)
            planes[plane].open_output(images[plane] + first * kernels::plane_bytes<Element>);
    }

    void close(kernels::u8* const* images, std::size_t first, std::size_t count) const {
        for (int plane = 0; plane < Layout::planes; ++plane)
            planes[plane].close_output(images[plane] + first * kernels::plane_bytes<Element>, count);
    }

    Element get(std::size_t x) const {
        Element element;
        for (int plane = 0; plane < Layout::planes; ++plane) {
            for (int i = 0; i < Layout::samples; ++i) Layout::at(element, plane, i) = planes[plane].get(x, i);
        }
        return element;
    }

    void set(std::size_t x, Element element) {
        for (int plane = 0; plane < Layout::planes; ++plane) {
            for (int i = 0; i < Layout::samples; ++i) planes[plane].set(x, i, Layout::at(element, plane, i));
        }
    }
};

template <class Functor, class Output, class... Inputs>
void transform_block(const Functor& functor, std::size_t count, Output& output, const Inputs&... inputs) {
    using Signature = kernels::Signature<Functor>;
    const auto transform_some = [&](std::size_t first, std::size_t some) {
        CUIMG_INDEPENDENT_ITERATIONS
        for (std::size_t i = 0; i < some; ++i) {
            output.set(first + i, Signature::call(functor, kernels::Slot{static_cast<int>(i)},
                                                  inputs.get(first + i)...));
        }
    };
    std::size_t done = 0;
    if constexpr (Signature::takes_slot) {
        constexpr std::size_t slots = kernels::PerSlot<int>::size;
        static_assert(plane_length % slots == 0);
        for (; count - done >= slots; done += slots) transform_some(done, slots);
    }
    transform_some(done, count - done);
}

// The functor and the segment are copies, so that the compiler knows that no store changes them.
template <class Functor, class... Ins, int... FirstPlanes>
void transform(const Functor functor, const SegmentPlanes segment,
               kernels::TypeList<kernels::Input<Ins, FirstPlanes>...> /*inputs*/) {
    for (std::size_t first = 0; first < segment.elements; first += plane_length) {
        const std::size_t count = std::min(plane_length, segment.elements - first);
        Block<typename kernels::Signature<Functor>::Output> output(segment.outputs.data(), first);
        transform_block(functor, count, output,
                        Block<Ins>(segment.inputs.data() + FirstPlanes, first, count)...);
        output.close(segment.outputs.data(), first, count);
    }
}

template <class Functor>
void pointwise_loop(const void* functor, const SegmentPlanes* segment) {
    transform(*static_cast<const Functor*>(functor), *segment,
              typename kernels::Signature<Functor>::Inputs{});
}

}  // namespace cuimg::cpu
