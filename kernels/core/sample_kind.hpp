// The sample types that filters take, as a run-time value.
#pragma once

#include "kernels/core/base.hpp"

namespace cuimg::kernels {

// With its images' types as arguments, a filter is one kernel and not sixteen.
enum class SampleKind { unsigned_8, unsigned_16, signed_16, float_32 };

// Calls `visit` with a sample of that kind.
template <class Visit>
CUIMG_FN void with_sample(SampleKind kind, Visit visit) {
    switch (kind) {
        case SampleKind::unsigned_8: return visit(u8{});
        case SampleKind::unsigned_16: return visit(u16{});
        case SampleKind::signed_16: return visit(s16{});
        default: return visit(f32{});
    }
}

}  // namespace cuimg::kernels
