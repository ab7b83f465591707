// What nvcc gives a kernel, for a host compiler. Included first, it makes the kernels plain C++. They then
// take the paths for a GPU with none of the optional instructions, whose indices are those of all the others.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "tests/simulator/block.hpp"
#include "tests/simulator/shared_memory.hpp"

// NOLINTBEGIN: the names are CUDA's.
#define __CUDACC__
#define __host__
#define __device__
#define __global__ inline  // Without it, the shared variables of a generated kernel are not COMMON.
#define __forceinline__ inline
#define __noinline__
#define __launch_bounds__(...)
#define __builtin_assume(...)
#define __shared__ static __attribute__((aligned(::cuimg::simulator::shared_slot_bytes)))
#define CUIMG_DYNAMIC_SHARED extern
#define CUIMG_KERNEL_ADDRESS(...) \
    reinterpret_cast<const void*>(&::cuimg::simulator::call_kernel<&__VA_ARGS__>)

#define threadIdx ::cuimg::simulator::thread_index
#define blockIdx ::cuimg::simulator::block_index
#define blockDim ::cuimg::simulator::block_size
#define gridDim ::cuimg::simulator::grid_size

namespace cuimg::simulator {

template <class Arguments>
void call_with(void (*kernel)(Arguments), void** parameters) {
    kernel(*static_cast<const Arguments*>(parameters[0]));
}
template <class Arguments, class Functor>
void call_with(void (*kernel)(Arguments, Functor), void** parameters) {
    kernel(*static_cast<const Arguments*>(parameters[0]), *static_cast<const Functor*>(parameters[1]));
}
template <auto Function>
void call_kernel(void** parameters) {
    call_with(Function, parameters);
}

inline int lane() {
    return static_cast<int>(thread_index.x % warp_size);
}

// After a switch of fibers the processor mispredicts each return, so a shuffle must not be a chain of calls.
#define CUIMG_SHUFFLE __attribute__((always_inline)) inline

// A lane outside the warp stands for the caller's own.
template <class T>
CUIMG_SHUFFLE T value_of_lane(T value, int source) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof value);
    const LaneValues& all = exchange_in_warp(bits);
    if (source >= 0 && source < warp_size) std::memcpy(&value, &all[source], sizeof value);
    return value;
}

template <class T, class Change>
T changed(T* address, const Change& change) {
    const T old = *address;
    *address = change(old);
    return old;
}

}  // namespace cuimg::simulator

// clang-format off
inline void __syncthreads() { cuimg::simulator::wait_for_block(false); }
inline int __syncthreads_or(int vote) { return cuimg::simulator::wait_for_block(vote != 0); }
inline void __syncwarp() { cuimg::simulator::exchange_in_warp(0); }
inline void __threadfence() {}

// Every mask in the kernels is the whole warp.
template <class T> CUIMG_SHUFFLE T __shfl_sync(unsigned, T value, int lane, int width = 32) { return cuimg::simulator::value_of_lane(value, (cuimg::simulator::lane() & -width) + (lane & (width - 1))); }
template <class T> CUIMG_SHUFFLE T __shfl_xor_sync(unsigned, T value, int bits) { return cuimg::simulator::value_of_lane(value, cuimg::simulator::lane() ^ bits); }
template <class T> CUIMG_SHUFFLE T __shfl_up_sync(unsigned, T value, int by) { return cuimg::simulator::value_of_lane(value, cuimg::simulator::lane() - by); }
template <class T> CUIMG_SHUFFLE T __shfl_down_sync(unsigned, T value, int by) { return cuimg::simulator::value_of_lane(value, cuimg::simulator::lane() + by); }
inline unsigned __ballot_sync(unsigned, bool vote) {
    const cuimg::simulator::LaneValues& votes = cuimg::simulator::exchange_in_warp(vote);
    unsigned bits = 0;
    for (int lane = 0; lane < cuimg::simulator::warp_size; ++lane) bits |= static_cast<unsigned>(votes[lane]) << lane;
    return bits;
}
inline int __any_sync(unsigned mask, bool vote) { return __ballot_sync(mask, vote) != 0; }
inline int __all_sync(unsigned mask, bool vote) { return __ballot_sync(mask, !vote) == 0; }

// Only one fiber runs at a time.
template <class T> T atomicAdd(T* at, std::decay_t<T> x) { return cuimg::simulator::changed(at, [=](T old) { return old + x; }); }
template <class T> T atomicMin(T* at, std::decay_t<T> x) { return cuimg::simulator::changed(at, [=](T old) { return std::min(old, x); }); }
template <class T> T atomicMax(T* at, std::decay_t<T> x) { return cuimg::simulator::changed(at, [=](T old) { return std::max(old, x); }); }
template <class T> T atomicAnd(T* at, std::decay_t<T> x) { return cuimg::simulator::changed(at, [=](T old) { return old & x; }); }
template <class T> T atomicExch(T* at, std::decay_t<T> x) { return cuimg::simulator::changed(at, [=](T) { return x; }); }
template <class T> T atomicCAS(T* at, std::decay_t<T> expected, std::decay_t<T> x) { return cuimg::simulator::changed(at, [=](T old) { return old == expected ? x : old; }); }

struct alignas(16) uint4 { unsigned x, y, z, w; };
template <class T> T __ldcg(const T* from) { return *from; }
template <class T> void __stcs(T* to, T value) { *to = value; }
inline std::size_t __cvta_generic_to_shared(const void* address) { return static_cast<const char*>(address) - cuimg_dynamic_shared_memory; }
inline void* __cvta_shared_to_generic(std::size_t bits) { return cuimg_dynamic_shared_memory + static_cast<int>(bits); }

inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline int __ffsll(long long x) { return __builtin_ffsll(x); }
inline int __clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }
inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned by) { return (std::uint64_t{high} << 32 | low) >> (by & 31); }
inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned by) { return (std::uint64_t{high} << 32 | low) << (by & 31) >> 32; }
inline int __float2int_rn(float x) { return std::isnan(x) ? 0 : static_cast<int>(std::clamp<double>(std::nearbyint(x), INT32_MIN, INT32_MAX)); }
inline unsigned __byte_perm(unsigned low, unsigned high, unsigned choices) {
    unsigned bytes = 0;
    for (int i = 0; i < 4; ++i) bytes |= ((std::uint64_t{high} << 32 | low) >> 8 * (choices >> 4 * i & 7) & 0xFF) << 8 * i;
    return bytes;
}
inline unsigned __vsadu4(unsigned a, unsigned b) {
    unsigned sum = 0;
    for (int i = 0; i < 4; ++i) sum += std::abs(static_cast<int>(a >> 8 * i & 0xFF) - static_cast<int>(b >> 8 * i & 0xFF));
    return sum;
}
inline unsigned __vcmpne4(unsigned a, unsigned b) {
    unsigned bytes = 0;
    for (int i = 0; i < 4; ++i) bytes |= ((a ^ b) & 0xFFU << 8 * i) != 0 ? 0xFFU << 8 * i : 0;
    return bytes;
}
// clang-format on
// NOLINTEND
