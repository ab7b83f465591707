/// @file
/// Any function of a sample, as a table.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/options.hpp>
#include <cuimg/per_channel.hpp>
#include <cuimg/stream.hpp>

#include <cstdint>
#include <utility>
#include <vector>

namespace cuimg {

/// `table[x]` for each sample. Both images are u8, and the table has 256 entries, on the host.
CUIMG_API void look_up(ConstImageView src, ImageView dst, const std::vector<std::uint8_t>& table,
                       StreamRef stream = {});
CUIMG_API void look_up(ConstImageView src, ImageView dst, const std::vector<std::uint8_t>& table,
                       const WriteOptions& options, StreamRef stream = {});

/// A table of 256 entries for each channel of the output, on the host.
struct ChannelTables {
    std::vector<std::vector<std::uint8_t>> tables;

    explicit ChannelTables(std::vector<std::vector<std::uint8_t>> by_channel)
        : tables(std::move(by_channel)) {}
};

/// `tables[c][x[c]]` for each channel c. Both images are u8, with 2 to 4 channels. `src` may also have one
/// channel, which then indexes every table.
CUIMG_API void look_up(ConstImageView src, ImageView dst, const ChannelTables& tables, StreamRef stream = {});
CUIMG_API void look_up(ConstImageView src, ImageView dst, const ChannelTables& tables,
                       const WriteOptions& options, StreamRef stream = {});

/// Up to 256 colours, each with a value from 0 to 255 for every channel of the output. A value of the source
/// that has no colour becomes 0 in all channels.
struct Palette {
    std::vector<Scalar> colors;

    explicit Palette(std::vector<Scalar> by_value) : colors(std::move(by_value)) {}
};

/// `colors[x]` for each pixel of a u8c1 image, as for class labels or a heat map. `dst` is u8 with 2 to 4
/// channels.
CUIMG_API void look_up(ConstImageView src, ImageView dst, const Palette& palette, StreamRef stream = {});
CUIMG_API void look_up(ConstImageView src, ImageView dst, const Palette& palette, const WriteOptions& options,
                       StreamRef stream = {});

/// A table for 16-bit samples: one row of one channel, of u8, u16 or f32, with up to 65536 entries. It is too
/// large to be a kernel's argument, so it is an image, in the same kind of memory as the others.
struct TableImage {
    ConstImageView entries;

    explicit TableImage(ConstImageView row) : entries(row) {}
};

/// `entries[x]` for each sample of a u16 image. `dst` has the table's type. A sample past the table's end
/// gets the last entry, so 4096 entries do for a 12-bit camera.
CUIMG_API void look_up(ConstImageView src, ImageView dst, const TableImage& table, StreamRef stream = {});
CUIMG_API void look_up(ConstImageView src, ImageView dst, const TableImage& table,
                       const WriteOptions& options, StreamRef stream = {});

}  // namespace cuimg
