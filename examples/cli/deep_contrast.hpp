// Equalising, stretching and Otsu's threshold for the types that the library's own do not take. Each function
// reads a host image, of one channel unless it says otherwise, whose samples may have any range, and writes
// one of the same size. A NaN is left out of every histogram.
#pragma once

#include <cuimg/contrast.hpp>
#include <cuimg/image_view.hpp>

#include <utility>

namespace examples {

// As cuimg::equalize(), with a bin for every value. `dst` has the type of `src`, and goes from black to
// white.
void equalize_deep(cuimg::ConstImageView src, cuimg::ImageView dst);

// As cuimg::clahe(), with 256 bins between the least and the greatest sample. Within a bin it interpolates,
// so no levels merge. `dst` has the type of `src`.
void clahe_deep(cuimg::ConstImageView src, cuimg::ImageView dst, const cuimg::LocalContrast& contrast);

// Maps the least of the colours' low percentiles to black, and the greatest of their high ones to white. They
// are found by sorting, so no outlier costs precision. Infinite samples and transparent pixels are left out.
void stretch_deep(cuimg::ConstImageView src, cuimg::ImageView dst, std::pair<double, double> percents,
                  bool has_transparency);

// 255 above Otsu's level, which is one of 65536 between the least and the greatest sample. `dst` is u8.
void otsu_deep(cuimg::ConstImageView src, cuimg::ImageView dst);

}  // namespace examples
