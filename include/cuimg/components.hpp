/// @file
/// The connected components of a mask: a u8c1 image, whose pixels are *set* where they are not 0.
///
/// On the GPU each function is a few launches and never waits for the host, so a graph can capture it. Each
/// needs working memory: see UsingScratch. The results are the same on every run, and on the CPU. An output
/// must not overlap the mask. With its width rounded up to a multiple of 64, a mask has fewer than 2^31
/// pixels.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/options.hpp>
#include <cuimg/scratch.hpp>
#include <cuimg/stream.hpp>

#include <cstdint>

namespace cuimg {

/// Which of its neighbours a set pixel touches.
enum class Connectivity {
    four,   ///< Those beside, above and below it.
    eight,  ///< The diagonal ones too.
};

/// Numbers of pixels, with both ends included: `AreaRange{50}` is 50 or more.
struct AreaRange {
    std::int64_t least = 0;
    std::int64_t greatest = INT64_MAX;
};

template <>
struct Setting<Connectivity> {
    Connectivity connectivity = Connectivity::eight;

    Setting() = default;
    Setting(Connectivity option) : connectivity(option) {}
};

/// The options of the functions on components.
using ComponentOptions = Options<Connectivity, UsingScratch>;

/// Numbers the components from 1 on, in the raster order of their first pixels. `labels` is s32c1, and gets 0
/// where the mask is not set. So the mask `0 0 1 / 1 0 0` gives `0 0 1 / 2 0 0`.
/// @see find_blobs(), which also counts and measures them.
CUIMG_API void label_components(ConstImageView mask, ImageView labels, StreamRef stream = {});
CUIMG_API void label_components(ConstImageView mask, ImageView labels, const ComponentOptions& options,
                                StreamRef stream = {});

/// 255 in the components whose area is in the range, and 0 elsewhere. `dst` is u8c1.
///
///     keep_components(mask, clean, AreaRange{20});  // Drops the specks of under 20 pixels.
CUIMG_API void keep_components(ConstImageView mask, ImageView dst, AreaRange areas, StreamRef stream = {});
CUIMG_API void keep_components(ConstImageView mask, ImageView dst, AreaRange areas,
                               const ComponentOptions& options, StreamRef stream = {});

/// 255 where the mask is set and in its *holes*, and 0 elsewhere. `dst` is u8c1.
///
/// A hole is background from which no path leads to the image's edge. The connectivity is that of the set
/// pixels, and a path has the other one. So by default a ring that is closed only diagonally has a hole.
CUIMG_API void fill_holes(ConstImageView mask, ImageView dst, StreamRef stream = {});
CUIMG_API void fill_holes(ConstImageView mask, ImageView dst, const ComponentOptions& options,
                          StreamRef stream = {});

}  // namespace cuimg
