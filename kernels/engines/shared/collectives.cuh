// Sums and extremes over the threads of a warp, a block or a grid. All those threads must make the call.
#pragma once

#include "kernels/engines/shared/staging.cuh"

namespace cuimg::kernels {

// The most that a multiprocessor runs at once, for __launch_bounds__.
#if __CUDA_ARCH__ < 750 || __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000
inline constexpr int most_resident_threads = 2048;
#else
inline constexpr int most_resident_threads = 1024;
#endif

// Each lane combines its value with that of lane ^ 16, then with that of lane ^ 8, and so on.
template <class T, class Combine>
CUIMG_DEVICE T fold_warp(T value, const Combine& combine) {
    CUIMG_UNROLL
    for (int distance = warp_size / 2; distance > 0; distance /= 2)
        value = combine(value, __shfl_xor_sync(~0U, value, distance));
    return value;
}

template <class T>
CUIMG_DEVICE T warp_sum(T value) {
#if __CUDA_ARCH__ >= 800
    if constexpr (is_same<T, u32>) return __reduce_add_sync(~0U, value);
#endif
    return fold_warp(value, [](T a, T b) { return a + b; });
}

// For int and u32.
template <class T>
CUIMG_DEVICE T warp_maximum(T value) {
#if __CUDA_ARCH__ >= 800
    return __reduce_max_sync(~0U, value);
#else
    return fold_warp(value, [](T a, T b) { return greater(a, b); });
#endif
}

template <class T>
CUIMG_DEVICE T warp_minimum(T value) {
#if __CUDA_ARCH__ >= 800
    return __reduce_min_sync(~0U, value);
#else
    return fold_warp(value, [](T a, T b) { return lesser(a, b); });
#endif
}

template <class T>
struct PrefixSum {
    T before;  // Of the threads with a lower index.
    T all;
};

// For integers. It starts with a barrier, so one call can follow another.
template <int Threads, class T>
CUIMG_DEVICE PrefixSum<T> block_prefix_sum(T value) {
    __shared__ T warp_sums[Threads / warp_size];
    const auto warp = static_cast<int>(threadIdx.x / warp_size);
    T through = value;
    CUIMG_UNROLL
    for (int distance = 1; distance < warp_size; distance *= 2) {
        const T earlier = __shfl_up_sync(~0U, through, distance);
        if (lane_index() >= distance) through += earlier;
    }
    __syncthreads();
    if (lane_index() == warp_size - 1) warp_sums[warp] = through;
    __syncthreads();
    const T of_warp = lane_index() < Threads / warp_size ? warp_sums[lane_index()] : 0;
    return {through - value + warp_sum<T>(lane_index() < warp ? of_warp : 0), warp_sum(of_warp)};
}

// True in the block that calls this last. That block then sees all that the others wrote before their calls.
// The counter is 0 before the launch, and again after it.
CUIMG_DEVICE bool finishes_last(u64& finished_blocks) {
    __syncthreads();
    bool is_last = false;
    if (threadIdx.x == 0) {
        __threadfence();
        is_last = atomicAdd(&finished_blocks, 1ULL) == gridDim.x - 1;
        __threadfence();
        if (is_last) finished_blocks = 0;
    }
    return __syncthreads_or(is_last) != 0;
}

}  // namespace cuimg::kernels
