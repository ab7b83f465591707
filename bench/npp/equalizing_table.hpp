#pragma once

#include <cuimg/stream.hpp>

#include <cstdint>

namespace cuimg::bench {

// NPP has no call that turns 256 counts into a table, so its users write this kernel.
void make_equalizing_table(const int* counts, int pixels, std::uint8_t* table, StreamRef stream);

}  // namespace cuimg::bench
