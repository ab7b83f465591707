// A chain of pointwise steps. Between two steps a lane's pixels are a packet, just as they would be in
// memory, so each step rounds and saturates as it does alone.
#pragma once

#include "kernels/engines/pointwise.cuh"
#include "kernels/layout/fused_layout.hpp"

namespace cuimg::kernels {

template <int Index, class First, class... Rest>
CUIMG_DEVICE const auto& nth(const First& first, const Rest&... rest) {
    if constexpr (Index == 0) {
        return first;
    } else {
        return nth<Index - 1>(rest...);
    }
}

// `chosen` in the pixels whose byte of `mask` is not 0, and `other` in the rest.
template <int Count, int MaskCount>
CUIMG_DEVICE Words<Count> where(const Words<MaskCount>& mask, const Words<Count>& chosen,
                                const Words<Count>& other) {
    constexpr int pixel_bytes = Count / MaskCount;
    Words<Count> result;
    CUIMG_UNROLL
    for (int word = 0; word < Count; ++word) {
        u32 picks = 0;
        CUIMG_UNROLL
        for (int byte = 0; byte < word_bytes; ++byte) {
            picks |= (word * word_bytes + byte) / pixel_bytes % word_bytes << 4 * byte;
        }
        const u32 set = __byte_perm(__vcmpne4(mask[word / pixel_bytes], 0), 0, picks);
        result[word] = (chosen[word] & set) | (other[word] & ~set);
    }
    return result;
}

// What a step takes from an operand in place of its own result: the fourth channel, and the pixels that a
// mask leaves out. The numbers are operands'.
template <AlphaRule Alpha, int Mask, int Kept>
struct PassOn {
    static constexpr AlphaRule alpha = Alpha;

    template <class Sample, class Results, class... Images>
    CUIMG_DEVICE static Results into(Results results, const Images&... images) {
        if constexpr (Alpha == AlphaRule::leave) copy_alpha<Sample>(nth<Kept>(images...), results);
        if constexpr (Mask != no_mask) results = where(nth<Mask>(images...), results, nth<Kept>(images...));
        return results;
    }
};

// `Channels` are the output's. `Operands` are the numbers of the functor's input planes.
template <class Functor, int Channels, class Passed, int... Operands>
struct Step {
    using Out = typename Signature<Functor>::Output;

    Functor functor;

    // All the planes of the result, as one packet.
    template <int Pixels, class... Images>
    CUIMG_DEVICE auto run(const Images&... images) const {
        constexpr int count = Storage<Out>::blind_to_channels ? Pixels * Channels : Pixels;
        const auto results = call<count>(typename Signature<Functor>::Inputs{}, nth<Operands>(images...)...);
        return Passed::template into<Stored<typename Storage<Out>::Sample>>(
            bit_cast<Words<sizeof(results) / word_bytes>>(results), images...);
    }

private:
    template <int Count, class... Ins, int... FirstPlanes, class... Planes>
    CUIMG_DEVICE auto call(TypeList<Input<Ins, FirstPlanes>...> /*inputs*/, const Planes&... planes) const {
        return apply<Count>(functor, Passed::alpha, operand<Ins, Count, FirstPlanes>(planes...)...);
    }

    // A planar input is a functor's only one.
    template <class In, int Count, int FirstPlane, class... Planes>
    CUIMG_DEVICE static LaneElements<In, Count> operand(const Planes&... planes) {
        if constexpr (Storage<In>::planes == 1) {
            return {{nth<FirstPlane>(planes...)}};
        } else {
            return {{planes...}};
        }
    }
};

// The host fills this in as bytes: each functor at the next multiple of 8, and 8 more at the end.
template <class... Steps>
struct alignas(8) Chain {
    template <int Pixels, class Image, class... Images>
    CUIMG_DEVICE Image run(const Image& image, const Images&... /*others*/) const {
        return image;
    }
};

template <class First, class... Rest>
struct Chain<First, Rest...> {
    First first;
    Chain<Rest...> rest;

    template <int Pixels, class Image, class... Images>
    CUIMG_DEVICE auto run(const Image& image, const Images&... others) const {
        return rest.template run<Pixels>(first.template run<Pixels>(image, others...), others...);
    }
};

// Runs a chain on the first image that a kernel loads, which its steps may also take as an operand.
template <int Pixels, class Steps, class... Images>
CUIMG_DEVICE auto run_from_first(const Steps& chain, const Images&... images) {
    return chain.template run<Pixels>(nth<0>(images...), images...);
}

}  // namespace cuimg::kernels
