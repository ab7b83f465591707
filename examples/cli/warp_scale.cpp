#include "examples/cli/warp_scale.hpp"

#include <algorithm>
#include <cmath>

namespace examples {
namespace {

// How far a point of the result moves for one pixel along an axis of the source, at (x, y).
double gain_along(int axis, const cuimg::Homography& warp, double x, double y) {
    const auto& m = warp.rows;
    const auto row = [&](int index) { return m[index][0] * x + m[index][1] * y + m[index][2]; };
    const auto slope = [&](int index) {
        return (m[index][axis] * row(2) - row(index) * m[2][axis]) / (row(2) * row(2));
    };
    return row(2) == 0 ? HUGE_VAL : std::hypot(slope(0), slope(1));
}

}  // namespace

std::optional<Resolution> resolution_after(const cuimg::Homography& warp, const Resolution& source) {
    if (warp.rows[2][0] != 0 || warp.rows[2][1] != 0) return std::nullopt;
    // One pixel to the right in the result, and one down, in units of length.
    const cuimg::Homography back = cuimg::inverse(warp);
    const auto step = [&](int axis) {
        return cuimg::PixelPoint{back.rows[0][axis] / back.rows[2][2] / source.x,
                                 back.rows[1][axis] / back.rows[2][2] / source.y};
    };
    const cuimg::PixelPoint right = step(0);
    const cuimg::PixelPoint down = step(1);
    const double width = std::hypot(right.x, right.y);
    const double height = std::hypot(down.x, down.y);
    constexpr double most_cosine = 1e-3;  // Typed numbers are rounded.
    if (std::abs(right.x * down.x + right.y * down.y) > most_cosine * width * height) return std::nullopt;
    return stated_resolution(1 / width, 1 / height, source.unit);
}

std::optional<cuimg::Sigmas> antialiasing_for(const cuimg::Homography& warp, cuimg::Size source) {
    constexpr double least_sigma = 0.1;  // Changes no sample.
    constexpr double least_useful_sigma = 0.35;
    constexpr double most_sigma = 15;  // Fits gaussian_blur()'s window.
    // A pixel has a blur of about half its width. This adds what makes it half of the result's pixel.
    const auto sigma_along = [&](int axis) {
        double gain = 0;
        for (const int x : {0, source.width - 1}) {
            for (const int y : {0, source.height - 1}) gain = std::max(gain, gain_along(axis, warp, x, y));
        }
        return std::clamp(0.5 * std::sqrt(std::max(1 / (gain * gain) - 1, 0.0)), least_sigma, most_sigma);
    };
    const cuimg::Sigmas sigmas{sigma_along(0), sigma_along(1)};
    if (std::max(sigmas.x, sigmas.y) < least_useful_sigma) return std::nullopt;
    return sigmas;
}

}  // namespace examples
