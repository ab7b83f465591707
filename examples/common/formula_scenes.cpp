#include <cuimg/cuimg.hpp>

#include "examples/common/scenes.hpp"

namespace examples {
namespace {

using cuimg::Expr;

constexpr cuimg::Size scene_size{960, 540};

cuimg::Image drawn(const std::vector<Expr>& channels) {
    cuimg::Image scene(scene_size, {cuimg::Type::u8, 3}, cuimg::Memory::host);
    cuimg::fill(scene, 0);
    cuimg::Pipeline(scene.format()).compute(cuimg::Type::u8, channels).run(scene, scene);
    return scene;
}

Expr fraction_of(const Expr& x) {
    return x - floor(x);
}

// From 0 to 1, and without a pattern that the eye can see.
Expr grain() {
    const Expr mixed = fraction_of(Expr::x() * 0.7548777 + Expr::y() * 0.5698403) * 91;
    return fraction_of(mixed * mixed + Expr::y() * 0.618034);
}

}  // namespace

cuimg::Image road_scene() {
    const Expr below_horizon = Expr::y() - scene_size.height * 0.5;
    const Expr distance = scene_size.height / max(below_horizon, 1);
    const Expr sideways = (Expr::x() - scene_size.width * 0.5) * distance /
                          scene_size.width;  // The lines are at -1/2, 0 and 1/2.
    const Expr is_line =
        abs(abs(sideways) - 0.5) < 0.02 || (abs(sideways) < 0.015 && fraction_of(distance * 0.8) < 0.5);
    const auto channel = [&](double sky, double grass) {
        const Expr road = select(is_line, 235, 80);
        return select(below_horizon < 0, sky + below_horizon * 0.15,
                      select(abs(sideways) < 0.62, road, grass) + 12 * grain());
    };
    return drawn({channel(250, 50), channel(215, 105), channel(185, 65)});
}

cuimg::Image belt_scene() {
    constexpr double spacing = 135;
    const Expr column = floor(Expr::x() / 160);
    const Expr row = floor(Expr::y() / spacing);
    const Expr x = Expr::x() - (column + 0.5) * 160;
    const Expr y = Expr::y() - (row + 0.5) * spacing;
    const Expr shear = (column - 2.5) * 0.25;
    const Expr radius = 18 + 5 * row;
    const Expr is_part = (x - shear * y) * (x - shear * y) + y * y < radius * radius;
    const Expr gray = select(is_part || grain() > 0.995, 190, 60) + 10 * grain();
    return drawn({gray * 0.8, gray * 0.95, gray});
}

}  // namespace examples
