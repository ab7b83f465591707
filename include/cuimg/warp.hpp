/// @file
/// Moving pixels by a matrix or a map, and padding.
///
/// Coordinates are OpenCV's: the centre of the top left pixel is (0, 0). So matrices and calibration maps
/// from there carry over. The images have one format, and do not overlap. That is any format for `nearest`,
/// and otherwise u8, u16, s16, f16 or f32. Either both are empty, or neither. The default border is a
/// constant 0.
///
/// Positions in the source are kept to 1/65536 of a pixel. So u8 results are within 1 of the exact value, and
/// others within 1 plus 1/10000 of the contrast between neighbouring pixels. That holds up to 2^31 pixels
/// from the image. Farther out, as next to a homography's horizon, a position is only as precise as a float.
/// A matrix from the source to the output stands for its inverse(), which is rounded to doubles.
/// A position that is NaN gives the constant border's value.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/filter_options.hpp>
#include <cuimg/resize.hpp>
#include <cuimg/transforms.hpp>

namespace cuimg {

/// Which way a warp's matrix goes.
enum class MapDirection {
    source_to_output,
    output_to_source,  ///< As OpenCV's `WARP_INVERSE_MAP`. Then the matrix need not have an inverse.
};

template <>
struct Setting<MapDirection> {
    MapDirection direction = MapDirection::source_to_output;

    Setting() = default;
    Setting(MapDirection option) : direction(option) {}
};

/// The options of remap(). The interpolation is `nearest`, `bilinear`, which is the default, or `cubic`.
using RemapOptions = Options<Interpolation, Border>;

/// The options of a warp: those of remap(), and a MapDirection.
using WarpOptions = Options<Interpolation, Border, MapDirection>;

/// Moves the source's point p to `matrix * p` in `dst`, which may have any size.
///
///     warp_affine(src, dst, rotation_about({959.5, 539.5}, 15), Border::replicate);
///
/// @throws Error if the matrix is not finite, or has no inverse.
CUIMG_API void warp_affine(ConstImageView src, ImageView dst, const AffineMatrix& matrix,
                           StreamRef stream = {});
CUIMG_API void warp_affine(ConstImageView src, ImageView dst, const AffineMatrix& matrix,
                           const WarpOptions& options, StreamRef stream = {});

/// The same with a homography. An output pixel on its horizon comes from infinitely far away.
CUIMG_API void warp_perspective(ConstImageView src, ImageView dst, const Homography& matrix,
                                StreamRef stream = {});
CUIMG_API void warp_perspective(ConstImageView src, ImageView dst, const Homography& matrix,
                                const WarpOptions& options, StreamRef stream = {});

/// `dst(x, y) = src(map_x(x, y), map_y(x, y))`. The maps are f32c1, and have the size of `dst`. See also
/// undistortion_map().
CUIMG_API void remap(ConstImageView src, ConstImageView map_x, ConstImageView map_y, ImageView dst,
                     StreamRef stream = {});
CUIMG_API void remap(ConstImageView src, ConstImageView map_x, ConstImageView map_y, ImageView dst,
                     const RemapOptions& options, StreamRef stream = {});

/// The same with one f32c2 map of x and y.
CUIMG_API void remap(ConstImageView src, ConstImageView map, ImageView dst, StreamRef stream = {});
CUIMG_API void remap(ConstImageView src, ConstImageView map, ImageView dst, const RemapOptions& options,
                     StreamRef stream = {});

/// The pixels that pad() adds on each side. They may be more than the image has.
struct Padding {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
};

/// The source with a border around it, as OpenCV's `copyMakeBorder`. `dst` is larger by the padding.
CUIMG_API void pad(ConstImageView src, ImageView dst, const Padding& padding, StreamRef stream = {});
CUIMG_API void pad(ConstImageView src, ImageView dst, const Padding& padding, const BorderOptions& options,
                   StreamRef stream = {});

}  // namespace cuimg
