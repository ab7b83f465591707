// Steps that mix neighbouring pixels weigh each colour by its alpha. Otherwise the colours of transparent
// pixels, which nobody sees, would show as fringes. A picture without transparency takes the steps as it is.
#pragma once

#include <functional>

#include "examples/cli/picture.hpp"

namespace examples {

using AddSteps = std::function<void(cuimg::Pipeline&)>;

// For steps that mix alpha with the colours. With transparency they get floats, in which white is 1, so that
// a faint pixel keeps all the levels of its colour.
void mix_pixels(Picture& picture, const AddSteps& add_steps);

// For steps that also make pixels transparent, as a warp does at its edges. In an opaque picture, the pixels
// that stay opaque get the bytes that they would without alpha.
void mix_with_transparent_border(Picture& picture, const AddSteps& add_steps);

// For steps that measure how the colours change, and copy alpha.
void differentiate(Picture& picture, const AddSteps& add_steps);

void add_median(Picture& picture, int side);

}  // namespace examples
