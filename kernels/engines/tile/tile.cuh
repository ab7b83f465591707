// A block of the tile engine, and its tiles in shared memory.
#pragma once

#include "kernels/engines/shared/staging.cuh"
#include "kernels/engines/tile/layout.hpp"

namespace cuimg::kernels {

// The byte at this offset in the block's dynamic shared memory.
CUIMG_DEVICE u8* shared_byte(int offset) {
    extern __shared__ Vector tile_memory[];
    return reinterpret_cast<u8*>(tile_memory) + offset;
}

// What a thread knows about its block's work.
struct TileBlock {
    TileGrid grid;
    TilePlace place;
    int warp;

    CUIMG_DEVICE explicit TileBlock(const TileGrid& tiles)
        : grid(tiles), place(TilePlace::of(tiles, blockIdx.x)), warp(warp_index<max_tile_warps>()) {}

    CUIMG_DEVICE static int warps() { return static_cast<int>(blockDim.x / warp_size); }

    // This warp's share of the output's rows and so many more on each side. `warps()` is a power of two.
    CUIMG_DEVICE RowRange warp_rows(int halo_rows) const {
        const int shift = 31 - __clz(warps());
        const int rows = place.rows + 2 * halo_rows;
        return {(rows * warp >> shift) - halo_rows, (rows * (warp + 1) >> shift) - halo_rows};
    }
};

// The words that a lane's windows cover in one row: its own packet, and `HaloWords` more on each side.
template <class T, int Channels, int Samples, int HaloWords>
struct LaneRow {
    using Sample = T;
    static constexpr int channels = Channels;
    static constexpr int samples = Samples;
    static constexpr int origin = HaloWords * samples_per_word<T>;  // The index of the packet's first sample.

    Words<Packet<T, Samples>::count + 2 * HaloWords> words;
};

// A tile in shared memory. The parameters are those of TileShape.
template <class T, int Channels, int LaneSamples, int HaloLanes, int Radius, int HaloColumns, int HaloRows>
class Tile {
public:
    using Sample = T;
    using LanePacket = Packet<T, LaneSamples>;
    static constexpr int channels = Channels;
    static constexpr int halo_rows = HaloRows;

    CUIMG_FN static constexpr TileShape shape() {
        return {size_of<T>, Channels, LaneSamples, HaloLanes, Radius, {HaloColumns, HaloRows}};
    }

    CUIMG_DEVICE Tile(const TileBlock& block, SharedBytes offset)
        : origin_(offset.at(block.grid.tile_rows) + HaloRows * shape().pitch() + shape().margin()) {}

    // The offset in shared memory of the block's first output pixel.
    CUIMG_DEVICE int origin() const { return origin_; }

    CUIMG_DEVICE LanePacket packet(int y) const { return load<LanePacket>(lane_bytes(y)); }
    CUIMG_DEVICE void store(int y, const LanePacket& packet) const { kernels::store(lane_bytes(y), packet); }

    // The halo is read in pieces as wide as the packet's. Narrower ones would take as long, as neighbouring
    // lanes' would conflict in the banks.
    CUIMG_DEVICE auto lane_row(int y) const {
        using Piece = Words<alignof(LanePacket) / word_bytes>;
        constexpr int halo_bytes = round_up(Radius * Channels * size_of<T>, size_of<Piece>);
        LaneRow<T, Channels, LaneSamples, halo_bytes / word_bytes> row;
        CUIMG_UNROLL
        for (int word = 0; word < row.words.count; word += Piece::count) {
            const auto piece = load<Piece>(lane_bytes(y) + word * word_bytes - halo_bytes);
            CUIMG_UNROLL
            for (int i = 0; i < Piece::count; ++i) row.words[word + i] = piece[i];
        }
        return row;
    }

private:
    // The last lanes take the left halo, so that the output starts at lane 0.
    CUIMG_DEVICE u8* lane_bytes(int y) const {
        const int packet = (lane_index() + HaloLanes) % warp_size - HaloLanes;
        return shared_byte(origin_ + y * shape().pitch() + packet * size_of<LanePacket>);
    }

    int origin_;
};

}  // namespace cuimg::kernels
