#include <cuimg/cuimg.hpp>

#include <array>
#include <cmath>

#include "examples/common/scenes.hpp"

namespace examples {
namespace {

constexpr cuimg::Size test_scene_size{640, 480};
constexpr float horizon = 300;

struct Hsv {
    float hue;
    float saturation;
    float value;
};

struct Ball {
    float x;
    float y;
    float radius;
    float hue;
};

// Nearest first.
constexpr std::array<Ball, 4> balls{
    {{345, 395, 48, 52}, {175, 310, 100, 356}, {505, 320, 78, 215}, {345, 270, 58, 125}}};

Hsv shade(const Ball& ball, float dx, float dy) {
    const float towards_viewer = std::sqrt(1 - dx * dx - dy * dy);
    const float light = std::fmax(-0.45F * dx - 0.55F * dy + 0.7F * towards_viewer, 0.0F);
    return {ball.hue, 0.9F - 0.85F * std::pow(light, 40.0F), 0.25F + 0.75F * light};
}

Hsv color_at(float x, float y) {
    for (const Ball& ball : balls) {
        const float dx = (x - ball.x) / ball.radius;
        const float dy = (y - ball.y) / ball.radius;
        if (dx * dx + dy * dy < 1) return shade(ball, dx, dy);
    }
    const float from_middle = x - test_scene_size.width / 2.0F;
    if (y >= horizon) {
        const float depth = 400 / (y - horizon + 60);
        const long square = std::lround(depth * 1.5F) + std::lround(from_middle * depth / 200);
        return {35, 0.12F, square % 2 == 0 ? 0.9F : 0.35F};
    }
    const float across_rainbow = (280 - std::hypot(from_middle, y - horizon)) / 70;
    if (across_rainbow > 0 && across_rainbow < 1) return {360 * across_rainbow, 0.85F, 1};
    return {210, 0.55F - 0.4F * y / horizon, 0.7F + 0.3F * y / horizon};
}

}  // namespace

cuimg::Image test_scene() {
    cuimg::Image floats(test_scene_size, {cuimg::Type::f32, 3}, cuimg::Memory::host);
    for (int y = 0; y < test_scene_size.height; ++y) {
        for (int x = 0; x < test_scene_size.width; ++x) {
            floats.row<Hsv>(y)[x] = color_at(static_cast<float>(x), static_cast<float>(y));
        }
    }
    cuimg::from_hsv(floats, floats, cuimg::ChannelOrder::bgr, cuimg::HueRange::degrees);
    cuimg::Image scene(test_scene_size, {cuimg::Type::u8, 3}, cuimg::Memory::host);
    cuimg::convert(floats, scene, 255, 0);
    return scene;
}

}  // namespace examples
