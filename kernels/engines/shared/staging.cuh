// Moves a run between global memory and the lanes of a warp, through shared memory.
//
// The run is staged at the same skew as it has in global memory. So global accesses are always aligned,
// coalesced vectors, whatever the view's address and pitch and whatever a lane's share; all shifting is done
// on the way between shared memory and the registers.
#pragma once

#include "kernels/engines/shared/dependent_launch.cuh"
#include "kernels/engines/shared/packet.cuh"
#include "kernels/engines/shared/selection.hpp"

namespace cuimg::kernels {

CUIMG_DEVICE int lane_index() {
    return static_cast<int>(threadIdx.x % warp_size);
}

// The shuffle tells the compiler that all lanes agree, so what derives from this goes to uniform registers.
template <int WarpsPerBlock>
CUIMG_DEVICE int warp_index() {
    if (WarpsPerBlock == 1) return 0;
    return static_cast<int>(__shfl_sync(~0U, threadIdx.x / warp_size, 0));
}

// The `value` that the given lane passes in.
template <class T>
CUIMG_DEVICE T from_lane(const T& value, int lane) {
    u32 words[sizeof(T) / word_bytes];
    memcpy(words, &value, sizeof(T));
    CUIMG_UNROLL
    for (u32& word : words) word = __shfl_sync(~0U, word, lane);
    return bit_cast<T>(words);
}

// Hides from the optimiser how a value was computed. nvcc would otherwise compute it again in a loop, to save
// a register.
CUIMG_DEVICE void keep_in_registers(u32& value) {
    asm volatile("" : "+r"(value));
}

// The tests' simulator has its own.
#ifndef CUIMG_DYNAMIC_SHARED
#define CUIMG_DYNAMIC_SHARED extern __shared__
#endif

// The byte at this offset in the block's dynamic shared memory.
CUIMG_DEVICE u8* shared_byte(int offset) {
    CUIMG_DYNAMIC_SHARED Vector dynamic_memory[];
    return reinterpret_cast<u8*>(dynamic_memory) + offset;
}

// A pointer to shared memory, as the 32 bits that instructions take.
struct SharedAddress {
    u32 bits;

    CUIMG_DEVICE SharedAddress operator+(int bytes) const { return {bits + bytes}; }
};

CUIMG_DEVICE SharedAddress shared_address(const u8* shared) {
    return {static_cast<u32>(__cvta_generic_to_shared(shared))};
}

CUIMG_DEVICE u8* shared_byte(SharedAddress address) {
    return static_cast<u8*>(__cvta_shared_to_generic(address.bits));
}

// Starts to copy a vector to shared memory. From sm_80 on, it holds no register while it is in flight. The L2
// cache fetches whole lines, which on an H100 is up to 2% faster where warps share their first and last.
CUIMG_DEVICE void start_vector_copy(SharedAddress shared, const u8* global) {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16;" ::"r"(shared.bits), "l"(global)
                 : "memory");
#else
    store(shared_byte(shared), load<Vector>(global));
#endif
}

CUIMG_DEVICE void finish_vector_copies() {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.wait_all;" ::: "memory");
#endif
}

// A thread's copies can be finished a group at a time, in the order in which they were started.
CUIMG_DEVICE void end_group_of_copies() {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.commit_group;" ::: "memory");
#endif
}

template <int NewerGroups>
CUIMG_DEVICE void finish_older_copies() {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.wait_group %0;" ::"n"(NewerGroups) : "memory");
#endif
}

CUIMG_DEVICE void prefetch_to_l2([[maybe_unused]] const u8* address) {
#ifdef __CUDA_ARCH__
    asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
#endif
}

// A *plain* run is aligned, and fills every lane's packet. Most are. Its RunParts are constants, so the
// compiler drops the code for the fringe.
template <class LanePacket>
CUIMG_DEVICE bool is_plain(const u8* run, int bytes) {
    return misalignment(run) == 0 && bytes == warp_size * size_of<LanePacket>;
}

template <class LanePacket>
CUIMG_DEVICE RunParts plain_parts() {
    return {nullptr, warp_size * size_of<LanePacket>};
}

// Calls `copy(to, from)` for this lane's share of a run's vectors.
template <class LanePacket, class Copy>
CUIMG_DEVICE void for_each_vector(const RunParts& parts, u8* to, const u8* from, Copy copy) {
    to += parts.vector_offset(lane_index());
    from += parts.vector_offset(lane_index());
    const int left = parts.vectors - lane_index();
    CUIMG_UNROLL
    for (int done = 0; done * vector_bytes < warp_size * size_of<LanePacket>; done += warp_size) {
        if (done < left) copy(to + done * vector_bytes, from + done * vector_bytes);
    }
}

// Loads a run with start(), finish() and packet(). A warp starts all its runs before it finishes any, so that
// their loads are in flight together.
template <class LanePacket>
class RunLoad {
public:
    CUIMG_DEVICE void start(const u8* run, int bytes, u8* staging) {
        staging_ = staging;
        if (is_plain<LanePacket>(run, bytes)) return start(run, plain_parts<LanePacket>());
        start(run, RunParts(run, bytes));
    }

    CUIMG_DEVICE void finish() const {
        if (fringe_offset_ != RunParts::no_byte) staging_[skew_ + fringe_offset_] = fringe_byte_;
        finish_vector_copies();
    }

    // Needs a __syncwarp after finish(). Past the run's end, a packet holds whatever was in shared memory.
    CUIMG_DEVICE LanePacket packet() const {
        const u8* mine = staging_ + lane_index() * size_of<LanePacket>;
        return skew_ == 0 ? load<LanePacket>(mine) : load_skewed<LanePacket>(mine, skew_);
    }

private:
    CUIMG_DEVICE void start(const u8* run, const RunParts& parts) {
        skew_ = parts.skew;
        for_each_vector<LanePacket>(parts, staging_ + skew_, run, [](u8* to, const u8* from) {
            start_vector_copy(shared_address(to), from);
        });
        fringe_offset_ = parts.fringe_offset(lane_index());
        if (fringe_offset_ != RunParts::no_byte) fringe_byte_ = run[fringe_offset_];
    }

    u8* staging_;
    int skew_;
    int fringe_offset_;
    u8 fringe_byte_ = 0;
};

// Writes the lanes' packets to shared memory, one after the other from `staging + skew` on.
template <int Count>
CUIMG_DEVICE void stage_skewed_packet(const Words<Count>& packet, int skew, u8* staging) {
    u8* mine = staging + lane_index() * size_of<Words<Count>>;
    // Each lane writes whole words, so its first one includes the end of its neighbour's packet.
    const int shift = 8 * (skew % word_bytes);
    mine += skew & -word_bytes;
    u32 previous = __shfl_up_sync(~0U, packet[Count - 1], 1);
    CUIMG_UNROLL
    for (int i = 0; i < Count; ++i) {
        store(mine + i * word_bytes, __funnelshift_l(previous, packet[i], shift));
        previous = packet[i];
    }
    if (lane_index() == warp_size - 1) store(mine + Count * word_bytes, __funnelshift_l(previous, 0, shift));
}

template <int Count>
CUIMG_DEVICE void stage_packet(const Words<Count>& packet, int skew, u8* staging) {
    if (skew == 0) return store(staging + lane_index() * size_of<Words<Count>>, packet);
    stage_skewed_packet(packet, skew, staging);
}

template <class LanePacket>
CUIMG_DEVICE void write_run(const u8* staged, const RunParts& parts, u8* run) {
    for_each_vector<LanePacket>(parts, run, staged,
                                [](u8* to, const u8* from) { store(to, load<Vector>(from)); });
    const int offset = parts.fringe_offset(lane_index());
    if (offset != RunParts::no_byte) run[offset] = staged[offset];
}

// The same for a run of up to `MostBytes` that is staged from `staging + skew` on, in fewer instructions: an
// aligned run's first vector counts as its head, so the vectors always start at the same place in `staging`.
template <int MostBytes>
CUIMG_DEVICE void write_skewed_run(const u8* staging, int skew, u8* run, int bytes) {
    const int head = vector_bytes - skew;
    const int bytes_in_vectors = greater(bytes - head, 0) & -vector_bytes;
    CUIMG_UNROLL
    for (int pass = 0; pass < MostBytes - vector_bytes; pass += warp_size * vector_bytes) {
        const int offset = pass + lane_index() * vector_bytes;
        if (offset < bytes_in_vectors)
            store(run + head + offset, load<Vector>(staging + vector_bytes + offset));
    }
    const int fringe = lane_index() < head ? lane_index() : bytes_in_vectors + lane_index();
    if (fringe < bytes) run[fringe] = staging[skew + fringe];
}

// Writes only the selected samples. A pixel that the mask leaves out is not even rewritten with its own
// value, as another stream may be writing it. So a masked run goes a sample a lane, which is still coalesced.
//
// A lane loads `MaskLoads` of the mask's bytes at once. Those hide each other's latency, but the registers of
// this rare path count for the whole kernel: with more than one, the tile engine's 3x3 filters lose resident
// blocks or spill, and take up to 15% longer without a mask.
template <class Sample, int MaskLoads>
CUIMG_DEVICE void write_selected(const u8* staged, const RunParts& parts, u8* run,
                                 const RunSelection& selection) {
    if (selection.has_mask()) {
        constexpr int step = warp_size * size_of<Sample>;
        const int end = parts.vector_offset(parts.vectors);
        CUIMG_KEEP_ROLLED
        for (int first = parts.vector_offset(0) + lane_index() * size_of<Sample>; first < end;
             first += MaskLoads * step) {
            // A branch between the loads would make each wait for the last, so those past the end repeat the
            // first.
            u8 mask[MaskLoads];
            CUIMG_UNROLL
            for (int i = 0; i < MaskLoads; ++i) {
                const int offset = first + i * step < end ? first + i * step : first;
                mask[i] = *selection.mask_of(offset / size_of<Sample>);
            }
            CUIMG_UNROLL
            for (int i = 0; i < MaskLoads; ++i) {
                const int offset = first + i * step;
                if (offset < end && !selection.leaves_as_alpha(offset / size_of<Sample>) && mask[i] != 0)
                    store(run + offset, load<Sample>(staged + offset));
            }
        }
    } else {
        CUIMG_KEEP_ROLLED
        for (int vector = lane_index(); vector < parts.vectors; vector += warp_size) {
            const int offset = parts.vector_offset(vector);
            const u32 colors = selection.colors_from(offset / size_of<Sample>);
            store(run + offset,
                  select<Sample>(colors, load<Vector>(staged + offset), load<Vector>(run + offset)));
        }
    }
    const int offset = parts.fringe_offset(lane_index());
    if (offset != RunParts::no_byte && selection.has(offset / size_of<Sample>)) run[offset] = staged[offset];
}

// Where in an output a run goes.
struct RunPlace {
    u32 y;
    u64 first_sample;
    int samples;
};

// Stores the lanes' packets as a run, at any alignment and with any selection. No lane may still be reading
// `staging`, and on return none is. Every run but the last of its row has `FullBytes`.
template <class Sample, int FullBytes, int MaskLoads, int Count>
CUIMG_OUT_OF_LINE void store_any_run(const Words<Count> packet, const OutputRows output, const RunPlace place,
                                     const Selection selection, u8* staging) {
    __builtin_assume(__isShared(staging));
    __builtin_assume(__isGlobal(output.data));
    u8* run = output.row(place.y) + place.first_sample * sizeof(Sample);
    const int bytes = place.samples * size_of<Sample>;
    const int skew = misalignment(run);
    stage_packet(packet, skew, staging);
    __syncwarp();
    if (selection.leaves_samples()) {
        write_selected<Sample, MaskLoads>(staging + skew, RunParts(run, bytes), run,
                                          RunSelection(selection, place.y, place.first_sample));
    } else if (bytes == FullBytes) {
        write_skewed_run<FullBytes>(staging, skew, run, FullBytes);
    } else {
        write_run<Words<Count>>(staging + skew, RunParts(run, bytes), run);
    }
    __syncwarp();
}

// The same, with a shorter way for a plain run whose samples are all written.
template <class Sample, int Count>
CUIMG_DEVICE void store_run(const Words<Count>& packet, const OutputRows& output, const RunPlace& place,
                            const Selection& selection, u8* staging) {
    u8* run = output.row(place.y) + place.first_sample * sizeof(Sample);
    if (!is_plain<Words<Count>>(run, place.samples * size_of<Sample>) || selection.leaves_samples()) {
        constexpr int mask_loads = 6;
        return store_any_run<Bits<Sample>, warp_size * size_of<Words<Count>>, mask_loads>(
            packet, output, place, selection, staging);
    }
    // Packets of one, two or four words are coalesced as they are.
    if (Count == 1 || Count == 2 || Count == 4) return store(run + lane_index() * Count * word_bytes, packet);
    stage_packet(packet, 0, staging);
    __syncwarp();
    write_run<Words<Count>>(staging, plain_parts<Words<Count>>(), run);
}

}  // namespace cuimg::kernels
