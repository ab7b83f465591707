// Short names for the values that the tests and the benchmark use most.
#pragma once

#include <cuimg/color.hpp>
#include <cuimg/format.hpp>

namespace cuimg::short_names {

inline constexpr Format u8c1{Type::u8, 1};
inline constexpr Format u8c2{Type::u8, 2};
inline constexpr Format u8c3{Type::u8, 3};
inline constexpr Format u8c4{Type::u8, 4};
inline constexpr Format u16c1{Type::u16, 1};
inline constexpr Format s16c1{Type::s16, 1};
inline constexpr Format f32c1{Type::f32, 1};
inline constexpr Format f32c3{Type::f32, 3};
inline constexpr ChannelOrder rgb = ChannelOrder::rgb;

}  // namespace cuimg::short_names
