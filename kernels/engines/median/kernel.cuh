// The median engine. See layout.hpp. In each kernel a lane goes down a column of samples.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/engines/median/layout.hpp"
#include "kernels/engines/window/byte_tile.cuh"
#include "kernels/engines/window/float_tile.cuh"
#include "kernels/engines/window/store.cuh"

namespace cuimg::kernels {

template <class Network>
__global__ void __launch_bounds__(network_warps* warp_size)
    float_network_kernel(const MedianArguments arguments) {
    constexpr int side = Network::size;
    constexpr int lane_rows = network_tile_side / network_warps;
    const WindowImages& images = arguments.images;
    const ChannelTile tile(images, arguments.grid);
    const int top = warp_index<network_warps>() * lane_rows;
    auto* const samples = reinterpret_cast<float*>(shared_byte(0));
    wait_for_previous_kernel();
    load_float_tile<network_warps * warp_size>(images.source, tile.inputs(images, arguments.grid), samples);
    __syncthreads();

    const auto sorted_row = [&](int y) {
        return Network{}.across([&](int x) { return samples[y * tile.stride + lane_index() + x]; });
    };
    decltype(sorted_row(0)) rows[side];
    CUIMG_UNROLL
    for (int i = 1; i < side; ++i) rows[i] = sorted_row(top + i - 1);
    CUIMG_KEEP_ROLLED
    for (int y = top; y < lesser(top + lane_rows, images.target.height - tile.outputs.top); ++y) {
        CUIMG_UNROLL
        for (int i = 1; i < side; ++i) rows[i - 1] = rows[i];
        rows[side - 1] = sorted_row(y + side - 1);
        const float median[]{Network{}.down([&](int i) { return rows[i]; })};
        store_column(images.target, tile.outputs.top + y, tile.sample_of_lane(images), median);
    }
}

// Calls `write(y, median)` for each of `Rows` rows. `sorted_row(y)` is the top row of that window.
template <class Network, int Rows, class SortedRow, class Write>
CUIMG_DEVICE void medians_two_by_two(const SortedRow& sorted_row, const Write& write) {
    constexpr int side = Network::size;
    constexpr int newest = side / 2 - 1;
    decltype(sorted_row(0)) rows[side + 1];
    decltype(Network::two_rows(rows[0], rows[1])) twos[side / 2];
    CUIMG_UNROLL
    for (int i = 0; i < side - 1; ++i) rows[i] = sorted_row(i);
    CUIMG_UNROLL
    for (int i = 0; i < newest; ++i) twos[i] = Network::two_rows(rows[2 * i + 1], rows[2 * i + 2]);
    CUIMG_UNROLL_TWICE
    for (int y = 0; y < Rows; y += 2) {
        rows[side - 1] = sorted_row(y + side - 1);
        rows[side] = sorted_row(y + side);
        twos[newest] = Network::two_rows(rows[side - 2], rows[side - 1]);
        const auto inner = Network::inner_rows([&](int i) { return twos[i]; });
        write(y, Network::median_of(inner, rows[0]));
        write(y + 1, Network::median_of(inner, rows[side]));
        CUIMG_UNROLL
        for (int i = 0; i < side - 1; ++i) rows[i] = rows[i + 2];
        CUIMG_UNROLL
        for (int i = 0; i < newest; ++i) twos[i] = twos[i + 1];
    }
}

template <class Network>
__global__ void __launch_bounds__(ByteNetworkTile::columns)
    byte_network_kernel(const MedianArguments arguments) {
    using Tile = ByteNetworkTile;
    constexpr int half = Tile::rows / 2;
    const WindowImages& images = arguments.images;
    const WindowTile tile = arguments.grid.tile(blockIdx.x);
    const auto input_row = [](int row) { return shared_byte(Tile::input_offset + row * Tile::pitch); };
    const auto result_row = [](int row) { return shared_byte(row * Tile::columns); };
    const ByteTileLoader loader(images, tile.left, Tile::columns);
    wait_for_previous_kernel();
    loader.start(tile.top, Tile::rows + Network::size - 1, input_row);
    finish_vector_copies();
    __syncthreads();

    const int first_tap = images.source.lead_bytes() + static_cast<int>(threadIdx.x);
    medians_two_by_two<Network, half>(
        [&](int y) {
            return Network{}.across([&](int x) {
                const int tap = first_tap + x * images.source.channels;
                return pair_of(input_row(y)[tap], input_row(y + half)[tap]);
            });
        },
        [&](int y, IntPair medians) {
            result_row(y)[threadIdx.x] = static_cast<u8>(medians.bits);
            result_row(y + half)[threadIdx.x] = static_cast<u8>(medians.bits >> 16);
        });
    __syncthreads();

    constexpr int vectors_per_row = Tile::columns / vector_bytes;
    static_assert(half * vectors_per_row == Tile::columns);
    const int row = static_cast<int>(threadIdx.x / vectors_per_row);
    const int byte = static_cast<int>(threadIdx.x % vectors_per_row) * vector_bytes;
    const Vector results[]{load<Vector>(result_row(row) + byte), load<Vector>(result_row(row + half) + byte)};
    store_packets<half>(images.target, s64{tile.top} + row, tile.left + byte, results);
}

// A thread's own histogram. A word holds two counts, and all of a thread's words are in one bank.
class LaneHistogram {
    static constexpr int words = ByHistogram::bins / 2;

public:
    CUIMG_DEVICE LaneHistogram() : words_(reinterpret_cast<u32*>(shared_byte(0)) + threadIdx.x) {
        CUIMG_UNROLL_FOUR_TIMES
        for (int i = 0; i < words; ++i) words_[i * ByHistogram::threads] = 0;
    }

    // No other thread has these words. But an atomic is one instruction, and the next need not wait for it.
    CUIMG_DEVICE void add(u32 value, int change) const {
        atomicAdd(&words_[value / 2 * ByHistogram::threads], static_cast<u32>(change) << 16 * (value % 2));
    }
    CUIMG_DEVICE int operator()(u32 value) const {
        return static_cast<int>(words_[value / 2 * ByHistogram::threads] >> 16 * (value % 2) & 0xFFFF);
    }

private:
    u32* words_;
};

template <class Search>
__global__ void __launch_bounds__(ByHistogram::threads)
    histogram_median_kernel(const MedianArguments arguments) {
    const WindowImages& images = arguments.images;
    const WindowTile tile = arguments.grid.tile(blockIdx.x);
    const int side = images.columns;
    const int rows = lesser(images.target.height - tile.top, arguments.grid.tile_rows);
    const auto row_of = [&](int row) {
        return shared_byte(ByHistogram::count_bytes + row * arguments.byte_pitch());
    };
    const ByteTileLoader loader(images, tile.left, ByHistogram::threads);
    const LaneHistogram histogram;
    wait_for_previous_kernel();
    loader.start(tile.top, rows + side - 1, row_of);
    finish_vector_copies();
    __syncthreads();
    if (tile.left + threadIdx.x >= images.target.row_samples()) return;

    Search search;
    const auto count_row = [&](int row, int change) {
        constexpr int at_once = 8;
        const u8* const taps = row_of(row) + images.source.lead_bytes() + threadIdx.x;
        CUIMG_KEEP_ROLLED
        for (int first = 0; first < side; first += at_once) {
            // The compiler cannot move a load past an atomic.
            int values[at_once];
            CUIMG_UNROLL
            for (int i = 0; i < at_once; ++i)
                values[i] = taps[lesser(first + i, side - 1) * images.source.channels];
            CUIMG_UNROLL
            for (int i = 0; i < at_once; ++i) {
                const int counted = first + i < side ? change : 0;
                histogram.add(values[i], counted);
                if (values[i] < search.median) search.below += counted;
            }
        }
    };
    CUIMG_KEEP_ROLLED
    for (int y = 1 - side; y < rows; ++y) {
        count_row(y + side - 1, 1);
        if (y < 0) continue;
        store_selected(images.target, tile.top + y, tile.left + threadIdx.x,
                       static_cast<u8>(search.find(side * side / 2, histogram)));
        count_row(y, -1);
    }
}

template <>
template <class Method>
KernelAddress MedianEngine::address(int /*variant*/) {
    if constexpr (is_same<Method, ByHistogram>) {
        return CUIMG_KERNEL_ADDRESS(histogram_median_kernel<Method>);
    } else if constexpr (is_same<typename Method::Value, int>) {
        return CUIMG_KERNEL_ADDRESS(byte_network_kernel<Method>);
    } else {
        return CUIMG_KERNEL_ADDRESS(float_network_kernel<Method>);
    }
}

}  // namespace cuimg::kernels
