// The orientation engine. Only a pixel's size matters to it.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/engines/orientation/layout.hpp"
#include "kernels/engines/shared/staging.cuh"

namespace cuimg::kernels {

// The widest sample that a pixel of so many bytes can be moved in.
template <int PixelBytes>
using PixelUnit = Conditional<PixelBytes % 4 == 0, s32, Conditional<PixelBytes % 2 == 0, u16, u8>>;

// Pixel i of the result is pixel `source(i).pixel` of `packets[source(i).packet]`.
struct PacketPixel {
    int packet;
    int pixel;
};
template <int PixelBytes, int Count, class Source>
CUIMG_DEVICE Words<Count> rearranged(const Words<Count>* packets, const Source& source) {
    using Unit = PixelUnit<PixelBytes>;
    constexpr int per_pixel = PixelBytes / size_of<Unit>;
    Unit units[Count * samples_per_word<Unit>];
    CUIMG_UNROLL
    for (int i = 0; i < Count * samples_per_word<Unit>; ++i) {
        const PacketPixel from = source(i / per_pixel);
        units[i] = unpack<Unit>(packets[from.packet], from.pixel * per_pixel + i % per_pixel);
    }
    return pack(units);
}

// A warp makes one run of the output, as in the pointwise engine. To mirror x, the lanes take their packets
// from the end of the source's run, and reverse them in registers.
template <int PixelBytes>
__global__ void __launch_bounds__(warp_size) mirror_kernel(const OrientationArguments arguments) {
    constexpr int packet_bytes = PointwiseTuning::packet_bytes;
    constexpr int pixels = packet_bytes / PixelBytes;
    using LanePacket = Packet<u8, packet_bytes>;
    // A packet that is partly past the run's end starts before the staged bytes.
    __shared__ Vector memory[(packet_bytes + staging_bytes(packet_bytes)) / vector_bytes];
    auto* const staging = reinterpret_cast<u8*>(memory);

    const Run run = locate_run(arguments.grid, blockIdx.x, warp_size * pixels);
    wait_for_previous_kernel();
    const Orientation orientation = arguments.orientation.get();
    const u64 x = orientation.mirrors_x ? arguments.width - run.first_element - run.elements
                                        : orientation.left + run.first_element;
    const u8* source =
        arguments.input.row(orientation.mirrors_y ? arguments.height - 1 - run.y : orientation.top + run.y) +
        x * PixelBytes;
    const int bytes = run.elements * PixelBytes;
    RunLoad<LanePacket> loading;
    loading.start(source, bytes, staging + packet_bytes);
    loading.finish();
    __syncwarp();

    LanePacket packet;
    if (orientation.mirrors_x) {
        const int offset = misalignment(source) + greater(bytes - lane_index() * packet_bytes, 0);
        packet = offset % vector_bytes == 0 ? load<LanePacket>(staging + offset)
                                            : load_skewed<LanePacket>(staging, offset);
        packet = rearranged<PixelBytes>(&packet, [](int i) { return PacketPixel{0, pixels - 1 - i}; });
    } else {
        packet = loading.packet();
    }
    __syncwarp();
    store_run<u8>(packet, arguments.output, {run.y, run.first_element * PixelBytes, bytes}, Selection{},
                  staging);
}

// Writes `rows` rows of `bytes` bytes from shared memory, each to `target(row)`. A word past the last can be
// read.
template <int Threads, int MostBytes, int Stride, class Target>
CUIMG_DEVICE void write_tile(const u8* staged, int rows, int bytes, bool is_aligned, const Target& target) {
    constexpr u32 vectors = MostBytes / vector_bytes;
    CUIMG_UNROLL_TWICE
    for (u32 index = threadIdx.x; index < rows * vectors; index += Threads) {
        const auto row = static_cast<int>(index / vectors);
        u8* const to = target(row);
        const int offset =
            static_cast<int>(index % vectors) * vector_bytes + (-misalignment(to) & (vector_bytes - 1));
        if (offset + vector_bytes <= bytes)
            store(to + offset, load_skewed<Vector>(staged + row * Stride, offset));
    }
    if (is_aligned && bytes % vector_bytes == 0) return;
    CUIMG_UNROLL_TWICE
    for (int row = threadIdx.x / warp_size; row < rows; row += Threads / warp_size) {
        u8* const to = target(row);
        const int offset = RunParts(to, bytes).fringe_offset(lane_index());
        if (offset != RunParts::no_byte) to[offset] = staged[row * Stride + offset];
    }
}

// A block takes a square tile. A thread loads small squares whose rows are whole words, transposes each in
// its registers, and puts it in its place in shared memory.
template <int PixelBytes>
__global__ void __launch_bounds__(transposing_warps* warp_size)
    transpose_kernel(const OrientationArguments arguments) {
    constexpr int threads = transposing_warps * warp_size;
    constexpr int side = transposed_tile_side(PixelBytes);
    constexpr int square = samples_per_word<PixelUnit<PixelBytes>>;
    constexpr int squares_across = side / square;
    // An odd number of words spreads a column over the banks.
    constexpr int stride = side * PixelBytes + word_bytes;
    constexpr int at_once = lesser(squares_across * squares_across / threads, 4);
    using Row = Packet<u8, square * PixelBytes>;
    __shared__ u32 memory[side * stride / word_bytes];
    auto* const staged = reinterpret_cast<u8*>(memory);

    const Orientation orientation = arguments.orientation.given;
    const Run tile = locate_run(arguments.grid, blockIdx.x, side);
    const auto left = static_cast<int>(tile.first_element);
    const int top = static_cast<int>(tile.y) * side;
    const int rows = lesser(arguments.height - top, side);
    const auto source = [&](int x, int y) {
        const int row = top + lesser(y, rows - 1);
        return arguments.input.row(orientation.mirrors_y ? arguments.height - 1 - row : row) +
               (s64{left} + x) * PixelBytes;
    };

    const auto transpose_squares = [&](const auto& load_row) {
        CUIMG_KEEP_ROLLED
        for (int first = threadIdx.x; first < squares_across * squares_across; first += at_once * threads) {
            const auto x_of = [&](int i) { return (first + i * threads) % squares_across * square; };
            const auto y_of = [&](int i) { return (first + i * threads) / squares_across * square; };
            Row loaded[at_once][square];
            CUIMG_UNROLL
            for (int i = 0; i < at_once * square; ++i)
                loaded[i / square][i % square] = load_row(x_of(i / square), y_of(i / square) + i % square);
            CUIMG_UNROLL
            for (int i = 0; i < at_once * square; ++i) {
                const Row column = rearranged<PixelBytes>(loaded[i / square], [&](int y) {
                    return PacketPixel{y, i % square};
                });
                u8* target =
                    staged + (x_of(i / square) + i % square) * stride + y_of(i / square) * PixelBytes;
                CUIMG_UNROLL
                for (int word = 0; word < Row::count; ++word) store(target + word * word_bytes, column[word]);
            }
        }
    };
    // Unless the rows are aligned to words, a word may reach 3 bytes past either end of the tile.
    const int spare = arguments.input.aligned_to(word_bytes) ? 0 : 3;
    wait_for_previous_kernel();
    if (left >= spare && arguments.width - left >= side + spare) {
        transpose_squares([&](int x, int y) { return load_unaligned<Row>(source(x, y)); });
    } else {
        transpose_squares([&](int x, int y) {
            return load_some_bytes<Row::count>(source(x, y), s64{tile.elements - x} * PixelBytes);
        });
    }
    __syncthreads();

    write_tile<threads, side * PixelBytes, stride>(
        staged, tile.elements, rows * PixelBytes, arguments.output.aligned(), [&](int x) {
            return arguments.output.row(orientation.mirrors_x ? arguments.width - 1 - left - x : left + x) +
                   s64{top} * PixelBytes;
        });
}

template <>
template <class Element>
KernelAddress MirroringEngine::address(int /*variant*/) {
    return CUIMG_KERNEL_ADDRESS(mirror_kernel<size_of<Element>>);
}

template <>
template <class Element>
KernelAddress TransposingEngine::address(int /*variant*/) {
    return CUIMG_KERNEL_ADDRESS(transpose_kernel<size_of<Element>>);
}

}  // namespace cuimg::kernels
