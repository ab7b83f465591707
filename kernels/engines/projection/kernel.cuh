// The projection engine. See layout.hpp.
#pragma once

#include "kernels/core/byte_words.hpp"
#include "kernels/core/registry.hpp"
#include "kernels/engines/projection/layout.hpp"
#include "kernels/engines/shared/collectives.cuh"

namespace cuimg::kernels {

// Integers may be added in any order, so here a lane takes whole vectors.
CUIMG_DEVICE s64 lane_sum_of_bytes(const u8* row, int width) {
    const RunParts parts(row, width);
    const int fringe = parts.fringe_offset(lane_index());
    s64 sum = fringe == RunParts::no_byte ? 0 : row[fringe];
    CUIMG_UNROLL_FOUR_TIMES
    for (int vector = lane_index(); vector < parts.vectors; vector += warp_size) {
        const auto bytes = load<Vector>(row + parts.vector_offset(vector));
        u32 of_vector = 0;
        CUIMG_UNROLL
        for (int i = 0; i < Vector::count; ++i)
            of_vector = dot_of_bytes(bytes[i], in_each_byte(1), of_vector);
        sum += of_vector;
    }
    return sum;
}

// A batch of loads is in flight together. Past the row's end it adds zeros, which changes no sum: one of
// floats starts at 0, and so is never -0.
template <class T>
CUIMG_DEVICE ProjectionSum<T> lane_sum_of_channel(const T* row, const ProjectionArguments& arguments) {
    constexpr int batch = 20;
    const int step = warp_size * arguments.channels;
    const T* from = row + lane_index() * arguments.channels;
    ProjectionSum<T> sum = 0;
    CUIMG_KEEP_ROLLED
    for (int left = arguments.width - lane_index(); left > 0;
         left -= batch * warp_size, from += batch * step) {
        T samples[batch];
        CUIMG_UNROLL
        for (int i = 0; i < batch; ++i) samples[i] = i * warp_size < left ? from[i * step] : T{0};
        Conditional<is_float<T>, double, int> of_batch = is_float<T> ? sum : 0;
        CUIMG_UNROLL
        for (const T sample : samples) of_batch += sample;
        sum = is_float<T> ? of_batch : sum + of_batch;
    }
    return sum;
}

template <class T>
__global__ void __launch_bounds__(row_projection_warps* warp_size)
    row_projection_kernel(const ProjectionArguments arguments) {
    const u32 channel = blockIdx.x % arguments.channels;
    const u32 y = blockIdx.x / arguments.channels * row_projection_warps + warp_index<row_projection_warps>();
    wait_for_previous_kernel();
    if (y >= arguments.height) return;
    ProjectionSum<T> sum = 0;
    if (is_same<T, u8> && arguments.channels == 1) {
        sum = lane_sum_of_bytes(arguments.input.row(y), arguments.width);
    } else {
        sum = lane_sum_of_channel(reinterpret_cast<const T*>(arguments.input.row(y)) + channel, arguments);
    }
    sum = warp_sum(sum);
    if (lane_index() == 0) store(arguments.output.row(y) + channel * sizeof(u32), arguments.result(sum));
}

// Adds a word's samples of every row of a phase to `sums`. A batch of loads is in flight together.
template <class T, int Count>
CUIMG_DEVICE void add_phase(const ProjectionArguments& arguments, u32 phase, s64 first_sample,
                            ProjectionSum<T> (&sums)[Count]) {
    constexpr int batch = 20;  // So that a 4K image takes one.
    const InputRows& input = arguments.input;
    const s64 samples = arguments.row_samples() - first_sample;
    const u8* from = input.row(phase) + first_sample * size_of<T>;
    const u64 step = input.pitch * projection_phases;
    int rows = (arguments.height - 1 - static_cast<int>(phase)) / projection_phases + 1;
    if (phase >= arguments.height) return;
    if (samples < Count || !input.aligned_to(word_bytes)) {
        CUIMG_UNROLL_FOUR_TIMES
        for (; rows > 0; --rows, from += step) {
            CUIMG_UNROLL
            for (int i = 0; i < Count; ++i) sums[i] += i < samples ? load<T>(from + i * size_of<T>) : 0;
        }
        return;
    }
    CUIMG_KEEP_ROLLED
    for (; rows > 0; rows -= batch) {
        Words<1> words[batch];
        CUIMG_UNROLL
        for (int row = 0; row < batch; ++row, from += step)
            words[row] = row < rows ? load<Words<1>>(from) : Words<1>{};
        CUIMG_UNROLL
        for (int i = 0; i < Count; ++i) {
            // A sum of floats starts at 0 and so is never -0, and adding more zeros does not change it.
            Conditional<is_float<T>, double, int> sum = is_float<T> ? sums[i] : 0;
            CUIMG_UNROLL
            for (const Words<1>& word : words) {
                if constexpr (is_same<T, u8>) {
                    sum = static_cast<int>(dot_of_bytes(word[0], 1U << 8 * i, sum));
                } else {
                    sum += unpack<T>(word, i);
                }
            }
            sums[i] = is_float<T> ? sum : sums[i] + sum;
        }
    }
}

template <class T>
__global__ void __launch_bounds__(column_projection_warps* warp_size)
    column_projection_kernel(const ProjectionArguments arguments) {
    constexpr int sector_words = sector_bytes / word_bytes;
    constexpr int sector_samples = sector_bytes / size_of<T>;
    constexpr int count = samples_per_word<T>;
    __shared__ ProjectionSum<T> warp_sums[column_projection_warps][sector_samples];
    const s64 left = s64{blockIdx.x} * sector_samples;
    const int in_sector = static_cast<int>(threadIdx.x % sector_words) * count;
    ProjectionSum<T> sums[count] = {};
    wait_for_previous_kernel();
    let_next_kernel_start();
    add_phase<T>(arguments, threadIdx.x / sector_words, left + in_sector, sums);
    CUIMG_UNROLL
    for (int i = 0; i < count; ++i) {
        CUIMG_UNROLL
        for (int distance = warp_size / 2; distance >= sector_words; distance /= 2)
            sums[i] += __shfl_xor_sync(~0U, sums[i], distance);
        if (lane_index() < sector_words) warp_sums[threadIdx.x / warp_size][in_sector + i] = sums[i];
    }
    __syncthreads();
    if (threadIdx.x >= sector_samples || left + threadIdx.x >= arguments.row_samples()) return;
    ProjectionSum<T> sum = 0;
    CUIMG_UNROLL
    for (const auto& of_warp : warp_sums) sum += of_warp[threadIdx.x];
    store(arguments.output.data + (left + threadIdx.x) * sizeof(u32), arguments.result(sum));
}

template <>
template <class Sample>
KernelAddress ProjectionEngine::address(int variant) {
    if (static_cast<ProjectedLine>(variant) == ProjectedLine::row)
        return CUIMG_KERNEL_ADDRESS(row_projection_kernel<Sample>);
    return CUIMG_KERNEL_ADDRESS(column_projection_kernel<Sample>);
}

}  // namespace cuimg::kernels
