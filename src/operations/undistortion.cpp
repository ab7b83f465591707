// The maps that undo a lens's distortion, by OpenCV's two models.
#include <cuimg/copy.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "src/base/number_check.hpp"
#include "src/operations/transforms.hpp"
#include "src/runtime/float_state.hpp"
#include "src/runtime/threads.hpp"

namespace cuimg {
namespace {

// A direction from the camera, whose axis is z.
struct Ray {
    double x;
    double y;
    double z;

    static Ray through(PixelPoint point, const Homography& matrix) {
        const auto row = [&](int i) {
            return matrix.rows[i][0] * point.x + matrix.rows[i][1] * point.y + matrix.rows[i][2];
        };
        return {row(0), row(1), row(2)};
    }

    PixelPoint at_unit_depth() const { return {x / z, y / z}; }
};

// Projects the plane at depth 1 onto a sensor that is tilted about x and then about y, in radians.
Homography onto_tilted_sensor(double about_x, double about_y) {
    const Homography turn_x{
        {{1, 0, 0}, {0, std::cos(about_x), std::sin(about_x)}, {0, -std::sin(about_x), std::cos(about_x)}}};
    const Homography turn_y{
        {{std::cos(about_y), 0, -std::sin(about_y)}, {0, 1, 0}, {std::sin(about_y), 0, std::cos(about_y)}}};
    const Homography turn = product_of(turn_y, turn_x);
    const auto& r = turn.rows;
    return product_of({{{r[2][2], 0, -r[0][2]}, {0, r[2][2], -r[1][2]}, {0, 0, 1}}}, turn);
}

// Both lenses give the point where a ray meets the sensor, in focal lengths from its centre.

struct PinholeLens {
    std::array<double, 14> coefficients;
    Homography tilt;

    PixelPoint operator()(Ray ray) const {
        const auto [k1, k2, p1, p2, k3, k4, k5, k6, s1, s2, s3, s4, tilt_x, tilt_y] = coefficients;
        const auto [x, y] = ray.at_unit_depth();
        const double r2 = x * x + y * y;
        const double radial = (1 + r2 * (k1 + r2 * (k2 + r2 * k3))) / (1 + r2 * (k4 + r2 * (k5 + r2 * k6)));
        const PixelPoint bent{x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x) + r2 * (s1 + r2 * s2),
                              y * radial + 2 * p2 * x * y + p1 * (r2 + 2 * y * y) + r2 * (s3 + r2 * s4)};
        return tilt_x == 0 && tilt_y == 0 ? bent : Ray::through(bent, tilt).at_unit_depth();
    }
};

struct FisheyeLens {
    std::array<double, 4> coefficients;

    PixelPoint operator()(Ray ray) const {
        constexpr double nowhere = std::numeric_limits<double>::quiet_NaN();
        if (ray.z <= 0) return {nowhere, nowhere};
        const auto [k1, k2, k3, k4] = coefficients;
        const auto [x, y] = ray.at_unit_depth();
        const double r = std::sqrt(x * x + y * y);
        const double angle = std::atan(r);
        const double a2 = angle * angle;
        const double scale = r == 0 ? 1 : angle * (1 + a2 * (k1 + a2 * (k2 + a2 * (k3 + a2 * k4)))) / r;
        return {x * scale, y * scale};
    }
};

template <class Lens>
void fill_map(const char* caller, const Lens& lens, const Homography& camera_matrix,
              const Homography& new_matrix, ImageView map, StreamRef stream) {
    for (const double coefficient : lens.coefficients)
        NumberCheck(caller, "a coefficient").finite<double>(coefficient);
    check_finite(caller, camera_matrix);
    const Homography to_rays = inverse_for(caller, new_matrix);
    if (map.empty()) return;
    check_format_among(caller, In{"map", map}, {{Type::f32, 2}});

    const auto& camera = camera_matrix.rows;
    Image on_host(map.size(), map.format(), Memory::host);
    cpu::in_shares(map.height(), map.row_bytes() * map.height(), [&](cpu::Share rows) {
        for (auto y = static_cast<int>(rows.first); y < static_cast<int>(rows.end); ++y) {
            auto* next = on_host.row<float>(y);
            for (int x = 0; x < map.width(); ++x) {
                const PixelPoint on_sensor =
                    lens(Ray::through({static_cast<double>(x), static_cast<double>(y)}, to_rays));
                *next++ = static_cast<float>(camera[0][0] * on_sensor.x + camera[0][2]);
                *next++ = static_cast<float>(camera[1][1] * on_sensor.y + camera[1][2]);
            }
        }
    });
    copy(on_host, map, stream);
}

}  // namespace

void undistortion_map(const Calibration& camera, ImageView map, StreamRef stream) {
    undistortion_map(camera, camera.camera_matrix, map, stream);
}

void undistortion_map(const Calibration& camera, const Homography& new_matrix, ImageView map,
                      StreamRef stream) {
    constexpr const char* caller = "undistortion_map";
    const StandardFloatState standard_floats;
    const std::size_t count = camera.coefficients.size();
    if (count != 4 && count != 5 && count != 8 && count != 12 && count != 14)
        fail(ErrorCode::invalid_argument, caller, "there are ", count,
             " coefficients; accepted: 4, 5, 8, 12 or 14");
    PinholeLens lens{};
    std::copy(camera.coefficients.begin(), camera.coefficients.end(), lens.coefficients.begin());
    lens.tilt = onto_tilted_sensor(lens.coefficients[12], lens.coefficients[13]);
    fill_map(caller, lens, camera.camera_matrix, new_matrix, map, stream);
}

void fisheye_undistortion_map(const FisheyeCalibration& camera, ImageView map, StreamRef stream) {
    fisheye_undistortion_map(camera, camera.camera_matrix, map, stream);
}

void fisheye_undistortion_map(const FisheyeCalibration& camera, const Homography& new_matrix, ImageView map,
                              StreamRef stream) {
    fill_map("fisheye_undistortion_map", FisheyeLens{camera.coefficients}, camera.camera_matrix, new_matrix,
             map, stream);
}

}  // namespace cuimg
