// A run is a stretch of one row that one warp moves. It may start and end at any byte.
#pragma once

#include "kernels/core/base.hpp"

namespace cuimg::kernels {

inline constexpr int warp_size = 32;
inline constexpr int word_bytes = 4;
inline constexpr int vector_bytes = 16;

CUIMG_FN int misalignment(const void* address) {
    return static_cast<int>(reinterpret_cast<u64>(address) % vector_bytes);
}

// One image's rows, or no image.
template <class Byte>
struct Rows {
    Byte* data;
    u64 pitch;

    CUIMG_FN Byte* row(u64 y) const { return data + y * pitch; }
    // `Offset` is u64, or u32 where that is enough, which saves instructions and registers.
    template <class Offset>
    CUIMG_FN Byte* at(Offset x, Offset y, Offset step) const {
        return data + (y * static_cast<Offset>(pitch) + x * step);
    }
    // Every row starts at a multiple of the powers of two that divide this.
    CUIMG_FN u64 address_bits() const { return reinterpret_cast<u64>(data) | pitch; }
    CUIMG_FN bool aligned_to(u64 power_of_two) const { return address_bits() % power_of_two == 0; }
    CUIMG_FN bool aligned() const { return aligned_to(vector_bytes); }
};
using InputRows = Rows<const u8>;
using OutputRows = Rows<u8>;

// A run as aligned vectors, and the fringe of up to 15 bytes on either side of them. A warp moves the whole
// fringe in one instruction, a byte a lane, so it never touches a byte outside the run.
struct RunParts {
    static constexpr int no_byte = -1;

    int skew;  // From the vector boundary at or before the run's start.
    int head;
    int vectors;
    int tail;

    CUIMG_FN RunParts(const void* start, int bytes)
        : skew(misalignment(start)),
          head(lesser(-skew & (vector_bytes - 1), bytes)),
          vectors(static_cast<int>(static_cast<u32>(bytes - head) / vector_bytes)),
          tail((bytes - head) & (vector_bytes - 1)) {}

    // Both count from the run's start.
    CUIMG_FN int vector_offset(int vector) const { return head + vector * vector_bytes; }
    CUIMG_FN int fringe_offset(int lane) const {
        if (lane < head) return lane;
        return lane - head < tail ? vector_offset(vectors) + lane - head : no_byte;
    }
};

// The shared memory that a run needs when each lane has `packet_bytes` of it, at any skew.
CUIMG_FN constexpr int staging_bytes(int packet_bytes) {
    return warp_size * packet_bytes + vector_bytes;
}

}  // namespace cuimg::kernels
