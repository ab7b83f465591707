// What the derivatives share with Canny's edges, and with the filters that take the caller's weights.
#pragma once

#include <cuimg/derivatives.hpp>

#include <array>

#include "src/graph/nodes/step.hpp"

namespace cuimg {

struct SobelWeights {
    int size;
    std::array<int, 7> smoothing;
    std::array<int, 7> first;
    std::array<int, 7> second;
};

// Throws if the aperture is no enumerator.
const SobelWeights& sobel_weights(const char* operation, Aperture aperture);

// Gives a step whose weights add up to 0 a type that holds all its results: s16 if that does, and otherwise
// f32. `gain` is the sum of the weights of one sign, whichever is greater. Alpha::copy and Alpha::leave need
// the input's format, so they keep that.
Step with_signed_result(Step derivative, Format input, double gain);

}  // namespace cuimg
