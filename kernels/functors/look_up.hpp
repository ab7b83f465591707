#pragma once

#include "kernels/core/pixel.hpp"
#include "kernels/core/registry.hpp"

namespace cuimg::kernels {

struct LookUp {
    static constexpr bool has_packed = true;
    static constexpr int entries = 256;
    u32 table[entries / 4];

    CUIMG_FN u8 operator()(u8 x) const { return reinterpret_cast<const u8*>(table)[x]; }

    // Constant memory serves one address at a time, so lanes that look up different entries would be
    // serialised. Each lane therefore holds 8 entries in registers, and a look-up is a shuffle.
    CUIMG_FN u32 packed(Slot /*slot*/, u32 samples) const {
        u32 results = 0;
        for (int shift = 0; shift < 32; shift += 8) {
            const u32 x = samples >> shift & 0xFF;
#ifdef __CUDA_ARCH__
            const u32 mine = threadIdx.x % 32 * 2;
            const u32 entry = __byte_perm(__shfl_sync(~0U, table[mine], x / 8),
                                          __shfl_sync(~0U, table[mine + 1], x / 8), x % 8);
#else
            const u32 entry = (*this)(static_cast<u8>(x));
#endif
            results |= (entry & 0xFF) << shift;
        }
        return results;
    }
};
using LookUpFunctors = TypeList<LookUp>;

CUIMG_COMPILE_AHEAD(PointwiseEngine, LookUpFunctors);

}  // namespace cuimg::kernels
