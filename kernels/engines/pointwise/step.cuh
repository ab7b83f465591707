// A pointwise step inside a fused kernel. Between two steps a lane's pixels are packed just as they would be
// in memory, so each step rounds and saturates as it does alone.
#pragma once

#include "kernels/engines/pointwise/kernel.cuh"
#include "kernels/functors/parts/changing.hpp"

namespace cuimg::kernels {

template <int Index, class First, class... Rest>
CUIMG_DEVICE const auto& nth(const First& first, const Rest&... rest) {
    if constexpr (Index == 0) {
        return first;
    } else {
        return nth<Index - 1>(rest...);
    }
}

// One of a functor's inputs, from the packets of all its inputs' planes. A functor with a planar input has no
// other input.
template <class In, int Count, int FirstPlane, class... Planes>
CUIMG_DEVICE LaneElements<In, Count> operand(const Planes&... planes) {
    if constexpr (Storage<In>::planes == 1) {
        return {{nth<FirstPlane>(planes...)}};
    } else {
        return {{planes...}};
    }
}

template <int Count, class Functor, class... Ins, int... FirstPlanes, class... Planes>
CUIMG_DEVICE auto apply_to_planes(const Functor& functor, AlphaRule alpha,
                                  TypeList<Input<Ins, FirstPlanes>...> /*inputs*/, const Planes&... planes) {
    return apply<Count>(functor, alpha, operand<Ins, Count, FirstPlanes>(planes...)...);
}

// Applies a functor to a lane's `Count` elements, given as a packet for each plane of its inputs. Returns all
// the planes of the result as one packet.
template <int Count, class Functor, class... Planes>
CUIMG_DEVICE auto run_step(const Functor& functor, AlphaRule alpha, const Planes&... planes) {
    const auto results =
        apply_to_planes<Count>(functor, alpha, typename Signature<Functor>::Inputs{}, planes...);
    return bit_cast<Words<sizeof(results) / word_bytes>>(results);
}

template <int Count, class Whole, class Real, class... Planes>
CUIMG_DEVICE auto run_step(const WholeOrReal<Whole, Real>& functors, AlphaRule alpha,
                           const Planes&... planes) {
    if (functors.is_whole) return run_step<Count>(functors.whole, alpha, planes...);
    return run_step<Count>(functors.real, alpha, planes...);
}

// Several packets, one after the other.
template <int... Counts>
CUIMG_DEVICE Words<(Counts + ...)> joined(const Words<Counts>&... packets) {
    Words<(Counts + ...)> all;
    int next = 0;
    const auto append = [&](const auto& packet) {
        CUIMG_UNROLL
        for (int i = 0; i < packet.count; ++i) all[next++] = packet[i];
    };
    (append(packets), ...);
    return all;
}

template <int Count, int AllCount>
CUIMG_DEVICE Words<Count> part_of(const Words<AllCount>& all, int first_word) {
    Words<Count> part;
    CUIMG_UNROLL
    for (int i = 0; i < Count; ++i) part[i] = all[first_word + i];
    return part;
}

// One packet of a step that has several results.
template <int Planes, int Index, class All>
CUIMG_DEVICE auto plane_of(const All& all) {
    return bit_cast<Simd<Words<size_of<All> / word_bytes / Planes>, Planes>>(all).values[Index];
}

// `result`, with the fourth channel of `other`.
template <class Sample, int Count>
CUIMG_DEVICE Words<Count> with_alpha_of(const Words<Count>& other, Words<Count> result) {
    copy_alpha<Sample>(other, result);
    return result;
}

// The same for each result of a filter that has several.
template <class Sample, int Count, int Results>
CUIMG_DEVICE Simd<Words<Count>, Results> with_alpha_of(const Words<Count>& other,
                                                       Simd<Words<Count>, Results> results) {
    CUIMG_UNROLL
    for (int i = 0; i < Results; ++i) copy_alpha<Sample>(other, results.values[i]);
    return results;
}

// `chosen` in the pixels whose byte of `mask` is not 0, and `other` in the rest.
template <int Count, int MaskCount>
CUIMG_DEVICE Words<Count> where(const Words<MaskCount>& mask, const Words<Count>& chosen,
                                const Words<Count>& other) {
    constexpr int pixel_bytes = Count / MaskCount;
    Words<Count> result;
    CUIMG_UNROLL
    for (int word = 0; word < Count; ++word) {
        // For each byte of this word, which byte of the mask's word belongs to its pixel.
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

}  // namespace cuimg::kernels
