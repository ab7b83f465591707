/// @file
/// Spreading the values of a u8c1 image of up to 2^30 pixels, with OpenCV's results.
///
/// On the GPU each function is three launches and never waits for the host, so a graph can capture it. Each
/// needs working memory: see UsingScratch. `dst` is u8c1, and must not overlap `src`.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/scratch.hpp>
#include <cuimg/stream.hpp>

namespace cuimg {

/// Maps the values so that their histogram is about flat, as OpenCV's `equalizeHist` does: `10 10 20 30`
/// gives `0 0 128 255`. An image of one value stays as it is.
CUIMG_API void equalize(ConstImageView src, ImageView dst, StreamRef stream = {});
CUIMG_API void equalize(ConstImageView src, ImageView dst, const ScratchOptions& options,
                        StreamRef stream = {});

/// The most tiles on a side of a LocalContrast.
inline constexpr int max_clahe_tiles = 256;

/// The parameters of clahe(). The defaults are OpenCV's.
struct LocalContrast {
    /// Each bin of a tile's histogram is clipped to this many times the mean bin. A low limit, such as 2,
    /// keeps noise from being amplified. With 0 nothing is clipped.
    double clip_limit = 40;
    Size tiles{8, 8};  ///< How many there are across and down.
};

/// Contrast-limited adaptive histogram equalisation. It equalises each tile on its own, and blends between
/// them.
///
///     clahe(gray, enhanced, {2.0, {8, 8}}, UsingScratch{scratch}, stream);
///
/// @throws Error for a clip limit that is negative or NaN, or tiles outside 1 to max_clahe_tiles.
CUIMG_API void clahe(ConstImageView src, ImageView dst, const LocalContrast& contrast, StreamRef stream = {});
CUIMG_API void clahe(ConstImageView src, ImageView dst, const LocalContrast& contrast,
                     const ScratchOptions& options, StreamRef stream = {});

}  // namespace cuimg
