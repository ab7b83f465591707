// A pointwise functor's loop over a stretch of a row.
#pragma once

#include <array>
#include <cstddef>

#include "kernels/layout/pointwise_layout.hpp"
#include "src/cpu/instruction_set.hpp"

namespace cuimg::cpu {

// The stretch starts with a pixel, in each plane.
struct Stretch {
    std::array<const kernels::u8*, kernels::max_planes> inputs;
    std::array<kernels::u8*, kernels::max_planes> outputs;
    std::size_t elements;
};

using PointwiseLoop = void (*)(const void* functor, const Stretch* stretch);

template <class Element>
Element read_element(const kernels::u8* const* planes, std::size_t index) {
    using Layout = kernels::Storage<Element>;
    using Conversion = kernels::Conversion<typename Layout::Sample>;
    Element element;
    for (int plane = 0; plane < Layout::planes; ++plane) {
        const auto* samples =
            reinterpret_cast<const typename Conversion::Stored*>(planes[plane]) + index * Layout::samples;
        for (int i = 0; i < Layout::samples; ++i) {
            Layout::at(element, plane, i) = Conversion::load(samples[i]);
        }
    }
    return element;
}

template <class Element>
void write_element(Element element, kernels::u8* const* planes, std::size_t index) {
    using Layout = kernels::Storage<Element>;
    using Conversion = kernels::Conversion<typename Layout::Sample>;
    for (int plane = 0; plane < Layout::planes; ++plane) {
        auto* samples =
            reinterpret_cast<typename Conversion::Stored*>(planes[plane]) + index * Layout::samples;
        for (int i = 0; i < Layout::samples; ++i) {
            samples[i] = Conversion::store(Layout::at(element, plane, i));
        }
    }
}

// The functor and the stretch are copies, so that the compiler knows that no store changes them.
template <class Functor, class... Ins, int... FirstPlanes>
void transform(const Functor functor, const Stretch stretch,
               kernels::TypeList<kernels::Input<Ins, FirstPlanes>...> /*inputs*/) {
    using Signature = kernels::Signature<Functor>;
    const auto transform_some = [&](std::size_t first, std::size_t count) {
        CUIMG_INDEPENDENT_ITERATIONS
        for (std::size_t i = 0; i < count; ++i) {
            write_element(
                Signature::call(functor, kernels::Slot{static_cast<int>(i)},
                                read_element<Ins>(stretch.inputs.data() + FirstPlanes, first + i)...),
                stretch.outputs.data(), first + i);
        }
    };
    std::size_t done = 0;
    if constexpr (Signature::takes_slot) {
        constexpr std::size_t slots = kernels::PerSlot<int>::size;
        for (; stretch.elements - done >= slots; done += slots) transform_some(done, slots);
    }
    transform_some(done, stretch.elements - done);
}

template <class Functor>
void pointwise_loop(const void* functor, const Stretch* stretch) {
    transform(*static_cast<const Functor*>(functor), *stretch,
              typename kernels::Signature<Functor>::Inputs{});
}

}  // namespace cuimg::cpu
