/// @file
/// Rearranging channels. Any type, the same for all the images of a call; samples keep their bits.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/options.hpp>
#include <cuimg/per_channel.hpp>
#include <cuimg/stream.hpp>

namespace cuimg {

/// Where an output channel comes from: an input channel, or a constant.
class ChannelSource {
public:
    /// The input channel with this index.
    constexpr ChannelSource(int channel = 0) noexcept : channel_(channel) {}

    /// The same value in every pixel, rounded and saturated.
    static constexpr ChannelSource constant(double value) noexcept {
        ChannelSource source;
        source.value_ = value;
        source.is_constant_ = true;
        return source;
    }

    constexpr bool is_constant() const noexcept { return is_constant_; }
    constexpr int channel() const noexcept { return channel_; }
    constexpr double value() const noexcept { return value_; }

private:
    double value_ = 0;
    int channel_;
    bool is_constant_ = false;
};

/// A source for each output channel.
using ChannelMap = PerChannel<ChannelSource>;

/// Reorders, repeats, adds or drops channels.
///
/// `{2, 1, 0}` turns BGR or BGRA into RGB, `{0, 0, 0}` gray into colour, `{1}` takes green out, and
/// `{0, 1, 2, ChannelSource::constant(255)}` adds alpha.
CUIMG_API void map_channels(ConstImageView src, ImageView dst, const ChannelMap& map, StreamRef stream = {});
CUIMG_API void map_channels(ConstImageView src, ImageView dst, const ChannelMap& map,
                            const WriteOptions& options, StreamRef stream = {});

/// Writes each channel to a one-channel image: `split(bgr, {blue, green, red})`.
CUIMG_API void split(ConstImageView src, const PerChannel<ImageView>& planes, StreamRef stream = {});
CUIMG_API void split(ConstImageView src, const PerChannel<ImageView>& planes, const Options<Mask>& options,
                     StreamRef stream = {});

/// Interleaves one-channel images: `merge({blue, green, red}, bgr)`.
CUIMG_API void merge(const PerChannel<ConstImageView>& planes, ImageView dst, StreamRef stream = {});
CUIMG_API void merge(const PerChannel<ConstImageView>& planes, ImageView dst, const WriteOptions& options,
                     StreamRef stream = {});

}  // namespace cuimg
