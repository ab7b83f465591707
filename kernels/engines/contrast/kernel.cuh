// The contrast engine. See layout.hpp.
#pragma once

#include "kernels/core/border.hpp"
#include "kernels/core/records.hpp"
#include "kernels/core/registry.hpp"
#include "kernels/engines/contrast/layout.hpp"
#include "kernels/engines/shared/collectives.cuh"

namespace cuimg::kernels {

// Each lane counts in a copy of the histogram that lies in its own bank, so no atomics of a warp conflict.
CUIMG_DEVICE void count_zone_part(const ContrastArguments& arguments) {
    constexpr int warps = contrast_threads / warp_size;
    alignas(vector_bytes) __shared__ u32 counts[histogram_bins][warp_size];
    auto* const vectors = reinterpret_cast<Vector*>(counts);
    static_assert(sizeof counts == 2 * contrast_threads * sizeof(Vector));
    vectors[threadIdx.x] = vectors[contrast_threads + threadIdx.x] = {};
    const ZoneGrid& grid = arguments.grid;
    const u32 zone = blockIdx.x / arguments.parts;
    const int zone_left = static_cast<int>(zone % grid.across.zones) * grid.across.length;
    const int zone_top = static_cast<int>(zone / grid.across.zones) * grid.down.length;
    const auto count = [&](u32 value) { atomicAdd(&counts[value][lane_index()], 1U); };
    __syncthreads();
    wait_for_previous_kernel();
    let_next_kernel_start();

    CUIMG_KEEP_ROLLED
    for (u32 run = blockIdx.x % arguments.parts * warps + warp_index<warps>(); run < grid.runs_per_zone();
         run += arguments.parts * warps) {
        const auto first = static_cast<int>(run % grid.runs_per_row()) * counted_run_bytes;
        const int y = zone_top + static_cast<int>(run / grid.runs_per_row());
        const u8* const row = arguments.input.row(
            static_cast<u32>(border_index<s64>(y, arguments.height, BorderRule::reflect101)));
        const int left = zone_left + first;
        const int bytes = lesser(grid.across.length - first, counted_run_bytes);
        const int inside = clamp(arguments.width - left, 0, bytes);
        const RunParts parts(row + left, inside);
        if (lane_index() < parts.vectors) {
            const auto pixels = load<Vector>(row + left + parts.vector_offset(lane_index()));
            CUIMG_UNROLL
            for (int i = 0; i < vector_bytes; ++i) count(unpack<u8>(pixels, i));
        }
        if (const int offset = parts.fringe_offset(lane_index()); offset != RunParts::no_byte)
            count(row[left + offset]);
        CUIMG_KEEP_ROLLED
        for (int x = inside + lane_index(); x < bytes; x += warp_size)
            count(row[border_index<s64>(left + x, arguments.width, BorderRule::reflect101)]);
    }
    __syncthreads();

    // Eight lanes add up a bin's copies.
    constexpr int lanes_per_bin = warp_size / Vector::count;
    CUIMG_UNROLL
    for (u32 vector = threadIdx.x; vector < 2 * contrast_threads; vector += contrast_threads) {
        const Vector copies = vectors[vector];
        u32 sum = copies[0] + copies[1] + copies[2] + copies[3];
        CUIMG_UNROLL
        for (int distance = 1; distance < lanes_per_bin; distance *= 2)
            sum += __shfl_xor_sync(~0U, sum, distance);
        if (vector % lanes_per_bin == 0)
            arguments.counts[blockIdx.x * histogram_bins + vector / lanes_per_bin] = sum;
    }
}

// In the block's zone, the count of the value that is the thread's index. It is 0 past the last value.
CUIMG_DEVICE u32 count_of_thread(const ContrastArguments& arguments) {
    constexpr int vectors = histogram_bins / Vector::count;
    constexpr int groups = contrast_threads / vectors;
    alignas(vector_bytes) __shared__ u32 group_counts[groups][histogram_bins];
    const auto* const parts =
        reinterpret_cast<const Vector*>(arguments.counts) + blockIdx.x * arguments.parts * vectors;
    wait_for_previous_kernel();
    let_next_kernel_start();
    Vector sums{};
    CUIMG_UNROLL_FOUR_TIMES
    for (u32 vector = threadIdx.x; vector < arguments.parts * vectors; vector += contrast_threads) {
        const Vector counts = parts[vector];
        CUIMG_UNROLL
        for (int i = 0; i < Vector::count; ++i) sums[i] += counts[i];
    }
    reinterpret_cast<Vector*>(group_counts)[threadIdx.x] = sums;
    __syncthreads();
    u32 count = 0;
    CUIMG_UNROLL
    for (int group = 0; group < groups; ++group)
        count += threadIdx.x < histogram_bins ? group_counts[group][threadIdx.x] : 0;
    return count;
}

template <class Method>
CUIMG_DEVICE void make_table(const ContrastArguments& arguments) {
    __shared__ u32 darkest;
    const u32 count = count_of_thread(arguments);
    const PrefixSum<u32> pixels = block_prefix_sum<contrast_threads>(count);
    if (pixels.before == 0 && count != 0) darkest = count;
    __syncthreads();
    if (threadIdx.x < histogram_bins)
        arguments.tables[threadIdx.x] =
            Method::entry(threadIdx.x, pixels.before + count, darkest, pixels.all);
}

template <class Method>
CUIMG_DEVICE void make_zone_tables(const ContrastArguments& arguments,
                                   const GivenOrStored<Method>& settings) {
    const u32 count = count_of_thread(arguments);
    const Method method = settings.get();
    const u32 excess = block_prefix_sum<contrast_threads>(method.excess(count)).all;
    const u32 clipped = method.clipped(threadIdx.x, count, excess);
    const u8 entry = method.entry(block_prefix_sum<contrast_threads>(clipped).before + clipped);
    if (threadIdx.x < histogram_bins)
        arguments.grid.spread_entry(blockIdx.x, threadIdx.x, entry, arguments.tables);
}

// The tables are read through the L1 cache. Neighbouring pixels tend to have like values, and so share its
// lines.
template <class Blend>
CUIMG_DEVICE void blend_tables(const ContrastArguments& arguments) {
    const ZoneGrid& grid = arguments.grid;
    const u32 word = blockIdx.x % arguments.blending_blocks_across() * blending_threads + threadIdx.x;
    const auto top = static_cast<int>(blockIdx.x / arguments.blending_blocks_across() * blended_rows);
    const s64 columns = arguments.width - s64{word} * word_bytes;
    const int rows = lesser(arguments.height - top, blended_rows);
    const auto left = static_cast<int>(word * word_bytes);
    const auto takes_words = [&](const auto& image) {
        return columns >= word_bytes && image.aligned_to(word_bytes);
    };
    wait_for_previous_kernel();
    if (columns <= 0) return;

    Words<1> pixels[blended_rows];
    const auto load_rows = [&](const auto& load_word) {
        CUIMG_UNROLL
        for (int i = 0; i < blended_rows; ++i)
            pixels[i] = load_word(arguments.input.row(static_cast<u32>(top + lesser(i, rows - 1))) + left);
    };
    if (takes_words(arguments.input)) {
        load_rows([](const u8* from) { return load<Words<1>>(from); });
    } else {
        load_rows([&](const u8* from) { return load_some_bytes<1>(from, columns); });
    }
    ZonePlace across[word_bytes];
    CUIMG_UNROLL
    for (int i = 0; i < word_bytes; ++i) across[i] = grid.across.place(left + i);

    CUIMG_UNROLL
    for (int row = 0; row < blended_rows; ++row) {
        const ZonePlace down = grid.down.place(top + lesser(row, rows - 1));
        As<float, u8> results[word_bytes];
        CUIMG_UNROLL
        for (int i = 0; i < word_bytes; ++i) {
            const Words<1> entries = reinterpret_cast<const Words<1>*>(
                arguments.tables)[grid.first_word(across[i].gap, down.gap) + unpack<u8>(pixels[row], i)];
            results[i] = Blend::mixed(
                [&](int corner) { return unpack<As<float, u8>>(entries, corner).value; }, across[i], down);
        }
        pixels[row][0] = pack_word(results);
    }
    CUIMG_UNROLL
    for (int row = 0; row < blended_rows; ++row) {
        if (row >= rows) break;
        u8* const to = arguments.output.row(static_cast<u32>(top + row)) + left;
        if (takes_words(arguments.output)) {
            store(to, pixels[row]);
            continue;
        }
        CUIMG_UNROLL
        for (int i = 0; i < word_bytes; ++i) {
            if (i < columns) to[i] = unpack<u8>(pixels[row], i);
        }
    }
}

template <class Method>
__global__ void __launch_bounds__(threads_of(Method::pass))
    contrast_kernel(const ContrastArguments arguments, const GivenOrStored<Method> method) {
    if constexpr (Method::pass == ContrastPass::count) count_zone_part(arguments);
    if constexpr (Method::pass == ContrastPass::make_table) make_table<Method>(arguments);
    if constexpr (Method::pass == ContrastPass::make_zone_tables) make_zone_tables(arguments, method);
    if constexpr (Method::pass == ContrastPass::blend_tables) blend_tables<Method>(arguments);
}

template <>
template <class Method>
KernelAddress ContrastEngine::address(int /*variant*/) {
    return CUIMG_KERNEL_ADDRESS(contrast_kernel<Method>);
}

}  // namespace cuimg::kernels
