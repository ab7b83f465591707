// Writes the last stage's rows to the output images.
#pragma once

#include "kernels/core/simd.hpp"
#include "kernels/engines/tile/tile.cuh"

namespace cuimg::kernels {

// Each of the `Images` outputs has `Channels` channels, and a lane has `LaneSamples` samples of each. A warp
// must store its rows from the top down, and leave none out.
template <class Sample, int Channels, int LaneSamples, int HaloLanes, int Images>
class TileWriter {
public:
    using LanePacket = Packet<Sample, LaneSamples>;

    // From the offset `staging` on, shared memory has staging_bytes() for each warp.
    CUIMG_DEVICE TileWriter(const TileBlock& block, const OutputRows* images, const Selection& selection,
                            int staging)
        : block_(block), images_(images), selection_(selection), staging_(staging) {
        const int samples = samples_in_row();
        bool is_direct = vector_bytes % size_of<LanePacket> == 0 && samples % LaneSamples == 0 &&
                         !selection.leaves_samples();
        for (int image = 0; image < Images; ++image) is_direct = is_direct && images[image].aligned();
        direct_lanes_ = is_direct ? samples / LaneSamples : 0;
        lane_ = lane_index();
        keep_in_registers(direct_lanes_);
        keep_in_registers(lane_);
        row_bytes_ = samples * size_of<Sample>;
        keep_in_registers(row_bytes_);

        const s64 sample = block.first_sample(shape()) + (is_direct ? lane_index() * LaneSamples : 0);
        CUIMG_UNROLL
        for (int image = 0; image < Images; ++image)
            next_[image] = images[image].row(static_cast<u32>(block.place.y + block.warp_rows(0).first)) +
                           sample * size_of<Sample>;
    }

    CUIMG_DEVICE void store(int image, int y, const LanePacket& packet) {
        if (lane_ < direct_lanes_) kernels::store(next_[image], packet);
        if (direct_lanes_ == 0) store_staged(image, y, packet);
        next_[image] += images_[image].pitch;
    }

private:
    CUIMG_FN static constexpr TileShape shape() {
        return {size_of<Sample>, Channels, LaneSamples, HaloLanes, 0, {}};
    }

    CUIMG_DEVICE void store_staged(int image, int y, const LanePacket& packet) const {
        u8* staging = shared_byte(staging_ + block_.warp * staging_bytes(size_of<LanePacket>));
        // A generated kernel's steps apply their masks themselves, so it need not compile the second path.
        if (is_generated || !selection_.leaves_samples()) {
            stage_skewed_packet(packet, misalignment(next_[image]), staging);
            __syncwarp();
            write_skewed_run<shape().output_bytes()>(staging, misalignment(next_[image]), next_[image],
                                                     row_bytes_);
            __syncwarp();
        } else if constexpr (!is_generated) {
            const RunPlace place{static_cast<u32>(block_.place.y + y),
                                 static_cast<u64>(block_.first_sample(shape())), samples_in_row()};
            store_any_run<Bits<Sample>, shape().output_bytes(), 1>(packet, images_[image], place, selection_,
                                                                   staging);
        }
    }

    CUIMG_DEVICE int samples_in_row() const {
        return lesser(block_.samples_to_edges(shape()).after, shape().output_samples());
    }

    const TileBlock& block_;
    const OutputRows* images_;
    const Selection& selection_;
    int staging_;
    // How many lanes write their packet with one aligned store. If none can, the rows go through shared
    // memory.
    u32 direct_lanes_;
    u32 lane_;
    u32 row_bytes_;     // Of the block's output. It is less in the image's last column of tiles.
    u8* next_[Images];  // In the next row: the lane's packet if it is stored directly, and otherwise the run.
};

}  // namespace cuimg::kernels
