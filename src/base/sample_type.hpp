// Between the API's run-time Type and the kernels' sample types.
#pragma once

#include <cuimg/format.hpp>

#include <array>

#include "kernels/core/sample.hpp"
#include "kernels/core/sample_kind.hpp"

namespace cuimg {

inline constexpr std::array all_types{Type::u8, Type::u16, Type::s16, Type::s32, Type::f16, Type::f32};

template <class Sample>
constexpr Type type_of() {
    using kernels::is_same;
    if (is_same<Sample, kernels::u8>) return Type::u8;
    if (is_same<Sample, kernels::u16>) return Type::u16;
    if (is_same<Sample, kernels::s16>) return Type::s16;
    if (is_same<Sample, kernels::s32>) return Type::s32;
    return is_same<Sample, kernels::f16> ? Type::f16 : Type::f32;
}

// For the four types that filters take.
constexpr kernels::SampleKind sample_kind(Type type) {
    using kernels::SampleKind;
    if (type == Type::u8) return SampleKind::unsigned_8;
    if (type == Type::u16) return SampleKind::unsigned_16;
    return type == Type::s16 ? SampleKind::signed_16 : SampleKind::float_32;
}

// Calls `visit` with a sample of the type.
template <class Visit>
auto with_sample_type(Type type, Visit visit) {
    switch (type) {
        case Type::u8: return visit(kernels::u8{});
        case Type::u16: return visit(kernels::u16{});
        case Type::s16: return visit(kernels::s16{});
        case Type::s32: return visit(kernels::s32{});
        case Type::f16: return visit(kernels::f16{});
        default: return visit(kernels::f32{});
    }
}

}  // namespace cuimg
