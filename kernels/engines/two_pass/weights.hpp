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

// For the tensor cores, integer weights are laid out as the A operands of byte_product.cuh. A *group* of
// outputs has a row of such matrices, and each of those is stored once for each signed 8-bit digit.
inline constexpr int matrix_outputs = 16;
inline constexpr int matrix_taps = 32;
inline constexpr int matrix_lines = 8;  // Of the B operand.
inline constexpr int matrix_bytes = matrix_outputs * matrix_taps;
inline constexpr int weight_digits = 3;

// The weights of some outputs along one axis.
struct AxisWeights {
    ResizeFilter filter;
    int source;
    double scale;  // Source pixels for each output pixel.
    int first_output;
    int outputs;
    u32 stride;         // Weights for each output.
    int lanes;          // That share the work of one output: a power of two, up to a warp.
    bool are_integer;   // If not, they are floats.
    bool are_matrices;  // Then the outputs start at 0, and `stride` is the taps of a group's matrices.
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

    // A table of matrices ends with a whole group, whose further weights are 0.
    CUIMG_FN int stored_outputs() const { return are_matrices ? round_up(outputs, matrix_outputs) : outputs; }

    // Of the group that has this output.
    CUIMG_FN int first_tap_of_matrices(int index) const {
        return span(index & -matrix_outputs).first & -taps_per_group;
    }

    CUIMG_FN void store_lane(int index, int lane, double sum) const {
        const TapSpan taps = index < outputs ? span(index) : TapSpan{};
        if (lane == 0 && !are_matrices) spans[index] = taps;
        const int before_span = are_matrices ? taps.first - first_tap_of_matrices(index) : 0;
        CUIMG_KEEP_ROLLED
        for (s64 place = lane; place < stride; place += lanes) {
            const s64 tap = place - before_span;
            const double weight = tap >= 0 && tap < taps.count
                                      ? unnormalised(index, taps.first + static_cast<int>(tap)) / sum
                                      : 0;
            const auto integer = [&] {
                return static_cast<u32>(
                    static_cast<int>(weight * (1 << pillow_weight_bits) + (weight < 0 ? -0.5 : 0.5)));
            };
            if (are_matrices) {
                store_in_matrix(index, static_cast<int>(place), integer());
            } else {
                weights[s64{index} * stride + place] =
                    are_integer ? integer() : bit_cast<u32>(static_cast<float>(weight));
            }
        }
    }

    CUIMG_FN const u32* weights_of(int index) const { return weights + s64{index} * stride; }

    // The first digit's matrix with this output's weight for this tap, which counts from the group's first.
    CUIMG_FN u8* matrix_of(u32 index, u32 tap) const {
        const u32 matrix = index / matrix_outputs * (stride / matrix_taps) + tap / matrix_taps;
        return reinterpret_cast<u8*>(weights) + u64{matrix} * (weight_digits * matrix_bytes);
    }

private:
    CUIMG_FN void store_in_matrix(int index, int tap, u32 weight) const {
        const int lane = index % 8 * 4 + tap / 4 % 4;
        const int word = index / 8 % 2 + tap / 16 % 2 * 2;
        u8* const first = matrix_of(index, tap) + lane * vector_bytes + word * word_bytes + tap % 4;
        // A digit from 128 on counts as negative, and carries 1 into the next.
        const u32 digits = (weight + 0x8080) ^ 0x8080;
        for (int digit = 0; digit < weight_digits; ++digit)
            first[digit * matrix_bytes] = static_cast<u8>(digits >> 8 * digit);
    }
};

}  // namespace cuimg::kernels
