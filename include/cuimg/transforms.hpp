/// @file
/// Matrices and maps for warp.hpp. They are worked out on the host, in double.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/stream.hpp>

#include <array>
#include <vector>

namespace cuimg {

/// `x' = rows[0][0] * x + rows[0][1] * y + rows[0][2]`, and y' likewise from `rows[1]`.
struct AffineMatrix {
    double rows[2][3] = {{1, 0, 0}, {0, 1, 0}};
};

/// As AffineMatrix, and then x' and y' are divided by what `rows[2]` gives.
struct Homography {
    double rows[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
};

/// Turns an image counterclockwise about a point, and enlarges it by `scale`, as OpenCV's
/// `getRotationMatrix2D`. Multiples of 90 degrees are exact.
CUIMG_API AffineMatrix rotation_about(PixelPoint center, double degrees, double scale = 1);

/// The matrix that undoes this one. @throws Error if there is none.
CUIMG_API AffineMatrix inverse(const AffineMatrix& matrix);
CUIMG_API Homography inverse(const Homography& matrix);

/// The homography that takes each of four points to its counterpart, as OpenCV's `getPerspectiveTransform`.
/// @throws Error if three of either four lie on a line.
CUIMG_API Homography homography_between(const std::array<PixelPoint, 4>& from,
                                        const std::array<PixelPoint, 4>& to);

/// A pinhole camera, as OpenCV's `calibrateCamera` describes it.
struct Calibration {
    /// `{{fx, 0, cx}, {0, fy, cy}, {0, 0, 1}}`. As in OpenCV, a skew in place of the first 0 is not applied
    /// to the distorted position.
    Homography camera_matrix;
    /// k1, k2, p1, p2, and perhaps k3, then k4 to k6, then s1 to s4, then the sensor's tilts about x and y.
    /// So there are 4, 5, 8, 12 or 14. The four of `fisheye::calibrate` mean something else: see
    /// FisheyeCalibration.
    std::vector<double> coefficients;
};

/// A camera as OpenCV's `fisheye::calibrate` describes it.
struct FisheyeCalibration {
    Homography camera_matrix;            ///< As in Calibration.
    std::array<double, 4> coefficients;  ///< k1 to k4.
};

/// Fills an f32c2 map, in any memory, with which remap() removes the lens's distortion, as OpenCV's
/// `initUndistortRectifyMap` does. The result keeps the camera's matrix. Make the map once, as this waits for
/// the stream.
CUIMG_API void undistortion_map(const Calibration& camera, ImageView map, StreamRef stream = {});
/// The same for a result that has another camera matrix, which may include a rectifying rotation, as in
/// `new_matrix * R`.
CUIMG_API void undistortion_map(const Calibration& camera, const Homography& new_matrix, ImageView map,
                                StreamRef stream = {});

/// The same two for a fisheye, as OpenCV's `fisheye::initUndistortRectifyMap`. A pixel that looks backwards
/// gets a position that is NaN.
CUIMG_API void fisheye_undistortion_map(const FisheyeCalibration& camera, ImageView map,
                                        StreamRef stream = {});
CUIMG_API void fisheye_undistortion_map(const FisheyeCalibration& camera, const Homography& new_matrix,
                                        ImageView map, StreamRef stream = {});

}  // namespace cuimg
