// The shape engine. See layout.hpp. A lane has 8 rows of one word.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/engines/shape/layout.hpp"
#include "kernels/engines/window/byte_tile.cuh"
#include "kernels/engines/window/float_tile.cuh"
#include "kernels/engines/window/store.cuh"
#include "kernels/functors/parts/extreme.hpp"

namespace cuimg::kernels {

inline constexpr int shape_threads = shape_warps * warp_size;
inline constexpr int shape_lane_rows = shape_tile_side / shape_warps;

// Makes the next level's table, whose entries each combine two that are `distance` rows apart. A thread takes
// a column.
template <ShapeWords Kind, class Combine>
CUIMG_DEVICE void raise_level(const ShapeArguments& arguments, int distance, const Combine& combine) {
    constexpr int at_once = 8;
    const int pitch = arguments.pitch(Kind);
    const int rows = arguments.input_rows() + 1 - 2 * distance;
    CUIMG_KEEP_ROLLED
    for (int byte = threadIdx.x * word_bytes; byte < arguments.row_bytes(Kind);
         byte += shape_threads * word_bytes) {
        CUIMG_KEEP_ROLLED
        for (int first = 0; first < rows; first += at_once) {
            u32 words[at_once];
            CUIMG_UNROLL
            for (int i = 0; i < at_once; ++i) {
                const u8* const upper = shared_byte(lesser(first + i, rows - 1) * pitch + byte);
                words[i] = combine(load<u32>(upper), load<u32>(upper + distance * pitch));
            }
            CUIMG_UNROLL
            for (int i = 0; i < at_once; ++i) {
                if (first + i < rows) store(shared_byte((first + i) * pitch + byte), words[i]);
            }
        }
    }
}

// Clears the lowest set bit, and gives its index.
CUIMG_DEVICE int take_lowest(u64& bits) {
    const int index = __ffsll(static_cast<s64>(bits)) - 1;
    bits &= bits - 1;
    return index;
}

// Calls `look_up(column, upper_row, lower_row)` for all that the shape needs, while shared memory holds that
// level. A look-up that has no partner comes twice.
template <ShapeWords Kind, class Combine, class LookUp>
CUIMG_DEVICE void for_each_look_up(const ShapeArguments& arguments, const ShapeLookUps& shape,
                                   const Combine& combine, const LookUp& look_up) {
    CUIMG_KEEP_ROLLED
    for (int level = 0; level < shape.levels; ++level) {
        __syncthreads();
        if (level > 0) {
            raise_level<Kind>(arguments, 1 << (level - 1), combine);
            __syncthreads();
        }
        CUIMG_KEEP_ROLLED
        for (u64 columns = shape.columns[level]; columns != 0;) {
            const int column = take_lowest(columns);
            CUIMG_KEEP_ROLLED
            for (u64 rows = shape.rows[level][column]; rows != 0;) {
                const int upper = take_lowest(rows);
                look_up(column, upper, rows == 0 ? upper : take_lowest(rows));
            }
        }
    }
}

template <class Which>
__global__ void __launch_bounds__(shape_threads)
    byte_shape_kernel(const ShapeArguments arguments, const ShapeLookUps shape) {
    constexpr KeptExtreme<Which> extreme;
    const WindowImages& images = arguments.images;
    const WindowTile tile = arguments.grid.tile(blockIdx.x);
    const int pitch = arguments.pitch(ShapeWords::of_bytes);
    const int top = warp_index<shape_warps>() * shape_lane_rows;
    const ByteTileLoader loader(images, tile.left, arguments.grid.tile_columns);
    wait_for_previous_kernel();
    loader.start(tile.top, arguments.input_rows(), [&](int row) { return shared_byte(row * pitch); });
    finish_vector_copies();

    SpreadBytes results[shape_lane_rows];
    CUIMG_UNROLL
    for (SpreadBytes& result : results) result = SpreadBytes::of(extreme.is_least ? ~0U : 0);
    for_each_look_up<ShapeWords::of_bytes>(
        arguments, shape,
        [&](u32 a, u32 b) { return extreme(SpreadBytes::of(a), SpreadBytes::of(b)).bytes(); },
        [&](int column, int upper, int lower) {
            const int skew = images.source.lead_bytes() + column * images.source.channels;
            const auto entry = [&](int row) {
                const u8* const word = shared_byte((top + row) * pitch + lane_index() * word_bytes);
                return SpreadBytes::of(load_skewed<Words<1>>(word, skew)[0]);
            };
            CUIMG_UNROLL
            for (int i = 0; i < shape_lane_rows; ++i)
                results[i] = extreme(extreme(results[i], entry(upper + i)), entry(lower + i));
        });
    Words<1> words[shape_lane_rows];
    CUIMG_UNROLL
    for (int i = 0; i < shape_lane_rows; ++i) words[i][0] = results[i].bytes();
    store_packets<1>(images.target, s64{tile.top} + top, tile.left + lane_index() * word_bytes, words);
}

template <class Which>
__global__ void __launch_bounds__(shape_threads)
    float_shape_kernel(const ShapeArguments arguments, const ShapeLookUps shape) {
    constexpr KeptExtreme<Which> extreme;
    const WindowImages& images = arguments.images;
    const ChannelTile tile(images, arguments.grid);
    const int top = warp_index<shape_warps>() * shape_lane_rows;
    auto* const table = reinterpret_cast<float*>(shared_byte(0));
    wait_for_previous_kernel();
    load_float_tile<shape_threads>(images.source, tile.inputs(images, arguments.grid), table);

    float results[shape_lane_rows];
    CUIMG_UNROLL
    for (float& result : results) result = bit_cast<float>(~0U);  // A NaN, which loses.
    for_each_look_up<ShapeWords::floats>(
        arguments, shape,
        [&](u32 a, u32 b) { return bit_cast<u32>(extreme(bit_cast<float>(a), bit_cast<float>(b))); },
        [&](int column, int upper, int lower) {
            const auto entry = [&](int row) {
                return table[(top + row) * tile.stride + lane_index() + column];
            };
            CUIMG_UNROLL
            for (int i = 0; i < shape_lane_rows; ++i)
                results[i] = extreme(extreme(results[i], entry(upper + i)), entry(lower + i));
        });
    if (top < images.target.height - tile.outputs.top)
        store_column(images.target, tile.outputs.top + top, tile.sample_of_lane(images), results);
}

template <>
template <class Which>
KernelAddress ShapeEngine::address(int variant) {
    if (static_cast<ShapeWords>(variant) == ShapeWords::of_bytes)
        return CUIMG_KERNEL_ADDRESS(byte_shape_kernel<Which>);
    return CUIMG_KERNEL_ADDRESS(float_shape_kernel<Which>);
}

}  // namespace cuimg::kernels
