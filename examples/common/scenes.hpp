// Generated pictures for the examples to work on when they are given none. Each is a BGR host image.
#pragma once

#include <cuimg/image.hpp>

namespace examples {

// Every hue, shading, and edges in all directions.
cuimg::Image test_scene();

// A road with three lines, as a car's camera sees it.
cuimg::Image road_scene();

// 24 bright parts on a belt, with specks of dust.
cuimg::Image belt_scene();

}  // namespace examples
