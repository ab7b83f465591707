// Turns a picture the way that its file says it is to be shown.
#pragma once

#include "examples/common/codecs/layout.hpp"

namespace examples {

// The values of the Orientation tag of TIFF and Exif, named for what a viewer must do.
enum class Orientation : std::uint16_t {
    keep = 1,
    mirror_left_right,
    turn_half,
    mirror_top_bottom,
    transpose,
    turn_clockwise,
    transpose_and_turn_half,
    turn_anticlockwise,
};

// Turns the pixels and their resolution. An orientation that is none of the eight is ignored, as by a viewer.
FileContents upright(FileContents stored, Orientation orientation);

}  // namespace examples
