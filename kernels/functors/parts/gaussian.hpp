// A Gaussian's weights from its sigma, with the same bits on every processor.
#pragma once

#include "kernels/core/records.hpp"

namespace cuimg::kernels {

// e^x for x <= 0, to about a double's precision. Under -200, where a float has nothing left, and for a NaN,
// it is 0. The standard libraries' exp() differ in their last bit.
CUIMG_FN double decay(double x) {
    if (!(x > -200)) return 0;
    constexpr double log2_e = 1.4426950408889634;
    constexpr double ln_2 = 0x1.62e42fefa39efp-1;
    constexpr double rest_of_ln_2 = 0x1.abc9e3b39803fp-56;
    const double power_of_two = round_down(x * log2_e + 0.5);
    const double rest = multiply_add(-power_of_two, rest_of_ln_2, multiply_add(-power_of_two, ln_2, x));
    // Taylor's series, by Horner's rule.
    constexpr int terms = 13;
    double inverse_factorial = 1 / 6227020800.0;
    double sum = inverse_factorial;
    CUIMG_UNROLL
    for (int n = terms; n > 0; --n) {
        inverse_factorial *= n;
        sum = multiply_add(sum, rest, n <= 2 ? 1.0 : inverse_factorial);
    }
    return sum * bit_cast<double>(static_cast<u64>(static_cast<int>(power_of_two) + 1023) << 52);
}

// `side` weights that add up to 1. A sigma of 0 or NaN gives a filter that changes nothing.
CUIMG_FN void gaussian_weights(double sigma, int side, float* weights) {
    const int radius = side / 2;
    const auto height = [&](int i) {
        const double distance = absolute(i - radius) / sigma;
        return i == radius ? 1 : decay(-(distance * distance) / 2);
    };
    double total = 0;
    for (int i = 0; i < side; ++i) total += height(i);
    for (int i = 0; i <= radius; ++i)
        weights[i] = weights[side - 1 - i] = static_cast<float>(height(i) / total);
}

// For a Separable in the tile engine. The records are the sigmas along x and y.
template <int Width, int Height>
struct SmallGaussianSetup : ScalarSetup<2> {
    template <class Filter>
    CUIMG_FN void operator()(Filter& filter, int /*channels*/, const ScalarRecord* sigmas) const {
        float across[Width];
        float down[Height];
        gaussian_weights(sigmas[0].values[0], Width, across);
        gaussian_weights(sigmas[1].values[0], Height, down);
        filter.horizontal.set(across, Width);
        filter.vertical.set(down, Height);
    }
};

}  // namespace cuimg::kernels
