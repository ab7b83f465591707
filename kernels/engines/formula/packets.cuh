// A formula as a step of a fused kernel, in the pointwise engine or in the tile engine.
//
// A formula's generated functor makes one pixel. It takes that pixel's place, and for each image a *reader*:
// `reader.at(dx, dy, channel)` is a sample as a float. Here a lane calls it for each pixel of its packet. All
// indices are constants by then, so the samples stay in registers, and neighbouring pixels share them.
#pragma once

#include "kernels/engines/formula/operators.hpp"
#include "kernels/engines/pointwise/layout.hpp"
#include "kernels/engines/shared/packet.cuh"

namespace cuimg::kernels {

// An image of which the formula reads no neighbours.
template <class T, int Channels, int Pixels>
struct LanePixels {
    Packet<T, Pixels * Channels> packet;

    CUIMG_DEVICE float at(int x, int /*dy*/, int channel) const {
        return unpack<As<float, T>>(packet, x * Channels + channel);
    }
};

// The rows of a tile around a lane's packet. The compiler drops the loads that no sample needs.
template <int Reach, class AnyTile>
struct LaneNeighborhood {
    using Row = decltype(AnyTile(0).lane_row(0));
    Row rows[2 * Reach + 1];

    CUIMG_DEVICE LaneNeighborhood(const AnyTile& tile, int y) {
        CUIMG_UNROLL
        for (int dy = -Reach; dy <= Reach; ++dy) rows[Reach + dy] = tile.lane_row(y + dy);
    }

    CUIMG_DEVICE float at(int x, int dy, int channel) const {
        return unpack<As<float, typename Row::Sample>>(rows[Reach + dy].words,
                                                       Row::origin + x * Row::channels + channel);
    }
};

template <int Reach, class AnyTile>
CUIMG_DEVICE LaneNeighborhood<Reach, AnyTile> neighborhood(const AnyTile& tile, int y) {
    return {tile, y};
}

// One of those two, as the reader for pixel `x` of the packet.
template <class Lane>
struct PixelReader {
    const Lane& lane;
    int x;

    CUIMG_DEVICE float at(int dx, int dy, int channel) const { return lane.at(x + dx, dy, channel); }
};

// A packet's pixels follow its first in a row. Those of the gather engine's quads have places of their own.
CUIMG_DEVICE PixelPlace place_in_packet(PixelPlace first, int pixel) {
    return {first.x + pixel, first.y};
}
template <class Places>
CUIMG_DEVICE PixelPlace place_in_packet(const Places& at, int pixel) {
    return at.of_pixel(pixel);
}

template <class T, int Channels, int Pixels, class Formula, class Places, class... Lanes>
CUIMG_DEVICE Packet<T, Pixels * Channels> run_formula(const Formula& formula, const Places& places,
                                                      const Lanes&... images) {
    ResultSample<T> samples[Pixels * Channels];
    CUIMG_UNROLL
    for (int x = 0; x < Pixels; ++x) {
        const Pixel<float, Channels> pixel =
            formula(place_in_packet(places, x), PixelReader<Lanes>{images, x}...);
        CUIMG_UNROLL
        for (int c = 0; c < Channels; ++c) samples[x * Channels + c] = result_sample<T>(pixel[c]);
    }
    return pack(samples);
}

}  // namespace cuimg::kernels
