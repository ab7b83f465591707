#include <cub/block/block_scan.cuh>

#include "bench/npp/equalizing_table.hpp"

namespace cuimg::bench {
namespace {

constexpr int bins = 256;

__global__ void scale_cumulative_counts(const int* counts, float scale, std::uint8_t* table) {
    using Scan = cub::BlockScan<int, bins>;
    __shared__ Scan::TempStorage storage;
    int cumulative = 0;
    Scan(storage).InclusiveSum(counts[threadIdx.x], cumulative);
    table[threadIdx.x] = static_cast<std::uint8_t>(__float2int_rn(static_cast<float>(cumulative) * scale));
}

}  // namespace

void make_equalizing_table(const int* counts, int pixels, std::uint8_t* table, StreamRef stream) {
    scale_cumulative_counts<<<1, bins, 0, stream.handle()>>>(counts, 255.0F / static_cast<float>(pixels),
                                                             table);
}

}  // namespace cuimg::bench
