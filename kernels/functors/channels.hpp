#pragma once

#include "kernels/core/pixel.hpp"
#include "kernels/core/registry.hpp"
#include "kernels/core/sample.hpp"

namespace cuimg::kernels {

// Picks channels with bit masks. Indexing a pixel by a run-time value would move it out of the registers.
template <class T, int InChannels, int OutChannels>
struct MapChannels {
    struct Source {
        u32 picks[InChannels];  // All ones for the channel to take, if any.
        u32 constant;
    };
    Source channels[OutChannels];

    CUIMG_FN Pixel<T, OutChannels> operator()(Pixel<T, InChannels> pixel) const {
        Pixel<T, OutChannels> result;
        for (int out = 0; out < OutChannels; ++out) {
            u32 bits = channels[out].constant;
            for (int in = 0; in < InChannels; ++in) bits |= to_bits(pixel[in]) & channels[out].picks[in];
            result[out] = from_bits<T>(bits);
        }
        return result;
    }
};

template <class T, int In>
using MapChannelsFrom =
    TypeList<MapChannels<T, In, 1>, MapChannels<T, In, 2>, MapChannels<T, In, 3>, MapChannels<T, In, 4>>;
template <class T>
using MapChannelsOf =
    Join<MapChannelsFrom<T, 1>, MapChannelsFrom<T, 2>, MapChannelsFrom<T, 3>, MapChannelsFrom<T, 4>>;
using MapChannelsFunctors = JoinEach<MapChannelsOf, BitPatterns>;

// Splitting and merging change only how a pixel is stored, which is the engine's work.
template <class T, int Channels>
struct Split {
    CUIMG_FN Planar<T, Channels> operator()(Pixel<T, Channels> pixel) const { return {pixel}; }
};
template <class T>
using SplitOf = TypeList<Split<T, 1>, Split<T, 2>, Split<T, 3>, Split<T, 4>>;
using SplitFunctors = JoinEach<SplitOf, BitPatterns>;

template <class T, int Channels>
struct Merge {
    CUIMG_FN Pixel<T, Channels> operator()(Planar<T, Channels> pixel) const { return pixel; }
};
template <class T>
using MergeOf = TypeList<Merge<T, 1>, Merge<T, 2>, Merge<T, 3>, Merge<T, 4>>;
using MergeFunctors = JoinEach<MergeOf, BitPatterns>;

CUIMG_COMPILE_AHEAD(PointwiseEngine, MapChannelsFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, SplitFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, MergeFunctors);

}  // namespace cuimg::kernels
