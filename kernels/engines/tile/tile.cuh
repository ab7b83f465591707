// A block of the tile engine, and its tiles in shared memory.
#pragma once

#include "kernels/engines/shared/staging.cuh"
#include "kernels/engines/tile/layout.hpp"

namespace cuimg::kernels {

// What a thread knows about its block's work.
struct TileBlock {
    TileGrid grid;
    TilePlace place;
    int warp;

    CUIMG_DEVICE explicit TileBlock(const TileGrid& tiles)
        : grid(tiles), place(TilePlace::of(tiles, blockIdx.x)), warp(warp_index<tile_warps>()) {}

    CUIMG_DEVICE EdgeDistances rows_to_edges() const { return place.rows_to_edges(grid); }
    CUIMG_DEVICE s64 first_sample(const TileShape& shape) const {
        return static_cast<s64>(u64{place.column} * static_cast<u32>(shape.output_samples()));
    }
    CUIMG_DEVICE EdgeDistances samples_to_edges(const TileShape& shape) const {
        return place.samples_to_edges(grid, shape);
    }

    // The block as it lies in an image of half the width.
    CUIMG_DEVICE TileBlock of_half_width() const {
        TileBlock half = *this;
        half.grid.x.length -= grid.x.length / 2;
        return half;
    }

    // This warp's share of the output's rows and so many more on each side.
    CUIMG_DEVICE RowRange warp_rows(int halo_rows) const {
        const u32 rows = place.rows + 2 * halo_rows;
        return {static_cast<int>(rows * warp / tile_warps) - halo_rows,
                static_cast<int>(rows * (warp + 1) / tile_warps) - halo_rows};
    }
};

// Which packet of a row a lane has. The last lanes take the left halo, so that the output starts at lane 0.
template <int HaloLanes>
CUIMG_DEVICE int packet_index() {
    return (lane_index() + HaloLanes) % warp_size - HaloLanes;
}

// Where the first pixel of a lane's packet lies, in row `y` of the block's tiles.
template <int LanePixels, int HaloLanes>
CUIMG_DEVICE PixelPlace place_of_lane(const TileBlock& block, PixelPlace origin, int y) {
    const u32 packet = block.place.column * (warp_size - 2 * HaloLanes) + packet_index<HaloLanes>();
    return {static_cast<int>(origin.x + packet * LanePixels), origin.y + block.place.y + y};
}

// The words that a lane's windows cover in one row: its own packet, and `HaloWords` more on each side.
template <class T, int Channels, int Samples, int HaloWords>
struct LaneRow {
    using Sample = T;
    static constexpr int channels = Channels;
    static constexpr int samples = Samples;
    static constexpr int origin = HaloWords * samples_per_word<T>;  // The index of the packet's first sample.

    Words<Packet<T, Samples>::count + 2 * HaloWords> words;
};

// A tile in shared memory. The parameters are those of TileShape, and TileMemory::pitch.
template <class T, int Channels, int LaneSamples, int HaloLanes, int Radius, int HaloColumns, int HaloRows,
          int Pitch>
class Tile {
public:
    using Sample = T;
    using LanePacket = Packet<T, LaneSamples>;
    static constexpr int channels = Channels;
    static constexpr int pitch = Pitch;

    CUIMG_FN static constexpr TileShape shape() {
        return {size_of<T>, Channels, LaneSamples, HaloLanes, Radius, {HaloColumns, HaloRows}};
    }

    // `origin` is the offset in shared memory of the block's first output pixel.
    CUIMG_DEVICE explicit Tile(int origin) : origin_(origin) {}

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
    CUIMG_DEVICE u8* lane_bytes(int y) const {
        return shared_byte(origin_ + y * Pitch + packet_index<HaloLanes>() * size_of<LanePacket>);
    }

    int origin_;
};

}  // namespace cuimg::kernels
