#pragma once

#include <cuimg/image.hpp>

#include <string>
#include <vector>

namespace examples {

struct Panel {
    std::string label;
    cuimg::Image image;
};

// The main operations' results for an 8-bit BGR image, computed where that image is.
std::vector<Panel> demo_panels(cuimg::ConstImageView photo);

// The panels in a labelled grid, as a BGR host image.
cuimg::Image contact_sheet(const std::vector<Panel>& panels);

}  // namespace examples
