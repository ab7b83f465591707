// What the examples share that take `OUTPUT [PHOTO]`.
#pragma once

#include <cuimg/image.hpp>

#include <filesystem>
#include <string>

#include "examples/common/metadata.hpp"

namespace examples {

struct ExampleRun {
    std::filesystem::path output;
    cuimg::Image photo;      // BGR bytes, on the host.
    ColorSpace color_space;  // The photo's.
    cuimg::Memory memory;    // The GPU's if there is one.

    // `generated` gives the photo if none is named.
    ExampleRun(const std::string& name, int argc, char** argv, cuimg::Image (*generated)());

    // Writes the photo and the result side by side, both as tall as the photo.
    void write_beside_photo(cuimg::ConstImageView result) const;
};

// Two pixels wide, in red, inside the rectangle.
void draw_box(cuimg::ImageView bgr, cuimg::Rect box);

}  // namespace examples
