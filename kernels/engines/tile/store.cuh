// Writes the last stage's rows to the output images.
#pragma once

#include "kernels/core/simd.hpp"
#include "kernels/engines/tile/tile.cuh"

namespace cuimg::kernels {

// Each of the `Images` outputs has `Channels` channels, and a lane has `LaneSamples` samples of each.
template <class Sample, int Channels, int LaneSamples, int HaloLanes, int Images>
class TileWriter {
public:
    using LanePacket = Packet<Sample, LaneSamples>;

    // From `staging` on, shared memory has staging_bytes() for each warp.
    CUIMG_DEVICE TileWriter(const TileBlock& block, const OutputRows* images, const Selection& selection,
                            SharedBytes staging)
        : images_(images),
          selection_(selection),
          top_(block.place.y),
          first_sample_(u64{block.place.column} * row_samples),
          samples_(static_cast<int>(
              lesser<u64>(static_cast<u64>(block.grid.x.length) * Channels - first_sample_, row_samples))),
          staging_(staging.at(block.grid.tile_rows) + block.warp * staging_bytes(size_of<LanePacket>)),
          is_direct_(vector_bytes % size_of<LanePacket> == 0 && samples_ % LaneSamples == 0 &&
                     !selection.leaves_samples()) {
        for (int image = 0; image < Images; ++image) is_direct_ = is_direct_ && images[image].aligned();
    }

    CUIMG_DEVICE void store(int image, int y, const LanePacket& packet) const {
        const RunPlace place{static_cast<u32>(top_ + y), first_sample_, samples_};
        if (is_direct_) {
            const int sample = lane_index() * LaneSamples;
            u8* address = images_[image].row(place.y) + (first_sample_ + sample) * sizeof(Sample);
            if (sample < samples_) kernels::store(address, packet);
        } else {
            store_any_run<Bits<Sample>>(packet, images_[image], place, selection_, shared_byte(staging_));
        }
    }

    // `planes` holds the lane's packet of each image, one after the other.
    template <class Planes>
    CUIMG_DEVICE void store_planes(int y, const Planes& planes) const {
        const auto packets = bit_cast<Simd<LanePacket, Images>>(planes);
        CUIMG_UNROLL
        for (int image = 0; image < Images; ++image) store(image, y, packets.values[image]);
    }

private:
    static constexpr int row_samples = (warp_size - 2 * HaloLanes) * LaneSamples;

    const OutputRows* images_;
    const Selection& selection_;
    int top_;
    u64 first_sample_;
    int samples_;
    int staging_;
    bool is_direct_;  // Whether each lane's packet is one aligned store, to be written whole or not at all.
};

}  // namespace cuimg::kernels
