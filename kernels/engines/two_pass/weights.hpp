// The weights of a resize that filters along the rows, and then down the columns.
//
// They are defined in double, as in Pillow. A GPU works them out in a kernel of their own, so that a call
// needs no copy from the host. Only IEEE operations are used, in one order, so the CPU gets the same bits.
#pragma once

#include "kernels/core/sample.hpp"
#include "kernels/engines/shared/run.hpp"

namespace cuimg::kernels {

// sin(pi x) / (pi x), by Taylor's series around the nearest whole number.
CUIMG_FN double sinc(double x) {
    constexpr double pi = 3.14159265358979323846;
    if (x == 0) return 1;
    const double whole = ::rint(x);
    const double angle = (x - whole) * pi;
    double series = 1;
    CUIMG_UNROLL
    for (int n = 22; n >= 2; n -= 2)
        series = multiply_add(series * (angle * angle), -1.0 / (n * (n + 1)), 1.0);
    return (static_cast<int>(whole) % 2 == 0 ? angle : -angle) * series / (x * pi);
}

struct ResizeFilter {
    enum class Shape { triangle, cubic, lanczos };

    Shape shape;
    int radius;
    // Pillow's filters widen where the image shrinks, and leave out the taps past an edge. OpenCV's keep
    // their width, and replicate the edge.
    bool is_pillows;

    CUIMG_FN double at(double distance) const {
        const double x = absolute(distance);
        if (x >= radius) return 0;
        if (shape == Shape::triangle) return 1 - x;
        if (shape == Shape::lanczos) return sinc(x) * sinc(x / radius);
        const double a = is_pillows ? -0.5 : -0.75;
        return x < 1 ? ((a + 2) * x - (a + 3)) * x * x + 1 : (((x - 5) * x + 8) * x - 4) * a;
    }
};

// The source pixels of one output column or row. There is at least one.
struct alignas(8) TapSpan {
    int first;
    int count;
};

// Weights are loaded four at a time, so each output has a multiple of that. Those past its span are 0.
inline constexpr int taps_per_group = 4;
// Pillow's weights for bytes have so many bits of fraction.
inline constexpr int pillow_weight_bits = 22;

// The weights of some outputs along one axis.
struct AxisWeights {
    ResizeFilter filter;
    int source;
    double scale;  // Source pixels for each output pixel.
    int first_output;
    int outputs;
    u32 stride;        // Weights for each output.
    int lanes;         // That share the work of one output: a power of two, up to a warp.
    bool are_integer;  // If not, they are floats.
    TapSpan* spans;
    u32* weights;

    CUIMG_FN double widening() const { return filter.is_pillows ? greater(scale, 1.0) : 1; }
    CUIMG_FN double centre(int index) const { return (first_output + index + 0.5) * scale; }

    CUIMG_FN TapSpan span(int index) const {
        const auto edge = [&](double distance) {
            return static_cast<int>(clamp(centre(index) + distance + 0.5, 0.0, static_cast<double>(source)));
        };
        const int first = edge(-filter.radius * widening());
        return {first, edge(filter.radius * widening()) - first};
    }

    CUIMG_FN double unnormalised(int index, int pixel) const {
        const int from = !filter.is_pillows && pixel == 0 ? -filter.radius : 0;
        const int to = !filter.is_pillows && pixel == source - 1 ? filter.radius : 0;
        double weight = 0;
        CUIMG_KEEP_ROLLED
        for (int past = from; past <= to; ++past)
            weight += filter.at((static_cast<double>(pixel) + past - centre(index) + 0.5) * (1 / widening()));
        return weight;
    }

    // The lanes' sums are then added in a tree: lane i and lane i + lanes / 2, and so on.
    CUIMG_FN double sum_of_lane(int index, int lane) const {
        const TapSpan taps = span(index);
        double sum = 0;
        CUIMG_KEEP_ROLLED
        for (s64 tap = lane; tap < taps.count; tap += lanes)
            sum += unnormalised(index, taps.first + static_cast<int>(tap));
        return sum;
    }

    CUIMG_FN void store_lane(int index, int lane, double sum) const {
        const TapSpan taps = span(index);
        if (lane == 0) spans[index] = taps;
        CUIMG_KEEP_ROLLED
        for (s64 tap = lane; tap < stride; tap += lanes) {
            const double weight =
                tap < taps.count ? unnormalised(index, taps.first + static_cast<int>(tap)) / sum : 0;
            const double rounded = weight * (1 << pillow_weight_bits) + (weight < 0 ? -0.5 : 0.5);
            weights[s64{index} * stride + tap] = are_integer ? static_cast<u32>(static_cast<int>(rounded))
                                                             : bit_cast<u32>(static_cast<float>(weight));
        }
    }

    CUIMG_FN const u32* weights_of(int index) const { return weights + s64{index} * stride; }
};

}  // namespace cuimg::kernels
