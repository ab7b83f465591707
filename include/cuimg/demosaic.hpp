/// @file
/// Colour from a camera's raw Bayer mosaic.
#pragma once

#include <cuimg/color.hpp>
#include <cuimg/detail/export.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/stream.hpp>

namespace cuimg {

/// The colours of the image's top left 2x2 pixels, row by row. A region that starts at an odd column or row
/// has another pattern than its parent. OpenCV's `BayerBG` is rggb.
enum class BayerPattern { rggb, bggr, grbg, gbrg };

/// How a pixel gets the two colours that it did not measure.
enum class Demosaicing {
    /// The mean of the nearest pixels of that colour, rounded half up. The outermost rows and columns copy
    /// their inner neighbours. It equals OpenCV's.
    bilinear,
    /// Malvar, He and Cutler's 5x5 filters, which are sharper and have less false colour. They are rounded
    /// half up and saturated, and the border is Border::reflect101.
    malvar,
};

/// From one channel of u8 or u16 to three of the same type, in `order`. Both sides are at least 3. Without a
/// `method` it is Demosaicing::bilinear.
CUIMG_API void demosaic(ConstImageView src, ImageView dst, BayerPattern pattern, ChannelOrder order,
                        StreamRef stream = {});
/// @overload
CUIMG_API void demosaic(ConstImageView src, ImageView dst, BayerPattern pattern, ChannelOrder order,
                        Demosaicing method, StreamRef stream = {});

}  // namespace cuimg
