// The host's side of the band engine, which blurs bytes in integers.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "kernels/functors/byte_blur.hpp"
#include "src/engines/window/job.hpp"

namespace cuimg {

// From symmetric weights that add up to 1.
kernels::WholeWeights whole_weights(const std::vector<float>& weights);

struct ByteBlur {
    std::variant<kernels::ByteGaussian, kernels::ByteMean> blur;
    std::optional<kernels::LocalThreshold>
        threshold{};  // What to make of the blur and the source, if anything.

    // Whether launch() has the shared memory for a box of this window. It has for one channel, and for every
    // Gaussian.
    static bool mean_fits_gpu(Window window, int channels);

    void launch(const WindowJob& job) const;
    void run_on_cpu(const WindowJob& job) const;
};

// For a blur that is in device memory.
void launch_stored_blur(const WindowJob& job, const kernels::ByteGaussian* blur);

}  // namespace cuimg
