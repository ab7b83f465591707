/// @file
/// Any function of a byte, as a table.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/options.hpp>
#include <cuimg/stream.hpp>

#include <cstdint>
#include <vector>

namespace cuimg {

/// `table[x]` for each sample. Both images are u8, and the table has 256 entries, on the host.
CUIMG_API void look_up(ConstImageView src, ImageView dst, const std::vector<std::uint8_t>& table,
                       StreamRef stream = {});
CUIMG_API void look_up(ConstImageView src, ImageView dst, const std::vector<std::uint8_t>& table,
                       const WriteOptions& options, StreamRef stream = {});

/// @cond
CUIMG_WARN_OF_IGNORED_OPTIONS(look_up, WriteOptions)
/// @endcond

}  // namespace cuimg
