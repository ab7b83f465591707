// The Canny engine. See layout.hpp.
#pragma once

#include "kernels/core/records.hpp"
#include "kernels/core/registry.hpp"
#include "kernels/engines/canny/layout.hpp"
#include "kernels/engines/shared/staging.cuh"

namespace cuimg::kernels {

// A thread's columns or rows, and one more on either side.
inline constexpr int canny_span = canny_side + 2;

template <class Number>
struct GradientRow {
    Number dx[canny_span];
    Number dy[canny_span];
};

// There is a class for each GradientSource, which gives the rows of a thread's span in turn. Outside the
// image, those may hold anything.

// Sobel's derivatives of an image of bytes, with a replicated border.
class SobelGradients {
    static constexpr int taps = canny_span + 2;

public:
    // All the loads are in flight together.
    CUIMG_DEVICE SobelGradients(const CannyArguments& arguments, int left, int top) {
        const BrickGrid& grid = arguments.grid;
        const InputRows& input = arguments.inputs[0];
        const auto row_at = [&](int i) {
            return input.row(static_cast<u32>(clamp(top + i - 2, 0, grid.height - 1)));
        };
        const int after = grid.width - left - canny_side;
        if (input.aligned_to(canny_side) && (after == 0 || after >= 2)) {
            const int left_pair = left == 0 ? 0 : -2;
            const int right_pair = after == 0 ? canny_side - 2 : canny_side;
            const u32 sides = (left == 0 ? 0x0000 : 0x0010) | (after == 0 ? 0x5500 : 0x5400);
            CUIMG_UNROLL
            for (int i = 0; i < taps; ++i) {
                const u8* const from = row_at(i) + left;
                own_[i] = load<Words<2>>(from);
                sides_[i] = __byte_perm(load<u16>(from + left_pair), load<u16>(from + right_pair), sides);
            }
            return;
        }
        CUIMG_UNROLL
        for (int i = 0; i < taps; ++i) {
            const auto at = [&](int x) {
                return row_at(i)[static_cast<u32>(clamp(left + x, 0, grid.width - 1))];
            };
            const u8 own[]{at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)};
            const u8 sides[]{at(-2), at(-1), at(8), at(9)};
            own_[i] = pack(own);
            sides_[i] = pack_word(sides);
        }
    }

    CUIMG_DEVICE GradientRow<float> row(int y) const {
        const auto across = [&](int row, int x) { return pixel(row, x + 2) - pixel(row, x); };
        const auto down = [&](int x) { return pixel(y + 2, x) - pixel(y, x); };
        GradientRow<float> row;
        CUIMG_UNROLL
        for (int x = 0; x < canny_span; ++x) {
            row.dx[x] = multiply_add(2.0F, across(y + 1, x), across(y, x) + across(y + 2, x));
            row.dy[x] = multiply_add(2.0F, down(x + 1), down(x) + down(x + 2));
        }
        return row;
    }

private:
    // Plus 2^23, which drops out of every difference.
    CUIMG_DEVICE float pixel(int y, int x) const {
        const bool is_own = x >= 2 && x < 2 + canny_side;
        const u32 word = is_own ? own_[y][(x - 2) / word_bytes] : sides_[y];
        const int byte = is_own ? (x - 2) % word_bytes : x % canny_side;
        return bit_cast<float>(__byte_perm(word, bit_cast<u32>(0x1p23F), 0x7440 + byte));
    }

    Words<2> own_[taps];
    u32 sides_[taps];  // Two pixels on the left, and two on the right.
};

// Reads a thread's surroundings through the L1 cache, with a replicated border.
template <class Sample>
class ThreadSamples {
public:
    CUIMG_DEVICE ThreadSamples(const CannyArguments& arguments, int left, int top)
        : arguments_(arguments), left_(left), top_(top) {}

protected:
    // `x` and `y` count from the corner of the thread's span.
    CUIMG_DEVICE Wide<Sample> sample(int input, int x, int y) const {
        const BrickGrid& grid = arguments_.grid;
        const u8* const row = arguments_.inputs[input].row(clamp(top_ + y - 1, 0, grid.height - 1));
        return reinterpret_cast<const Sample*>(row)[clamp(left_ + x - 1, 0, grid.width - 1)];
    }
    CUIMG_DEVICE const ApertureWeights& aperture() const { return arguments_.aperture; }

private:
    const CannyArguments& arguments_;
    int left_;
    int top_;
};

template <class Sample, class Number>
struct ApertureGradients : ThreadSamples<Sample> {
    using ThreadSamples<Sample>::ThreadSamples;

    CUIMG_DEVICE GradientRow<Number> row(int y) const {
        constexpr int margin = ApertureWeights::most_radius;
        const ApertureWeights& weights = this->aperture();
        Wide<Sample> smoothed[canny_span + 2 * margin] = {};
        Wide<Sample> differenced[canny_span + 2 * margin] = {};
        CUIMG_UNROLL
        for (int x = -margin; x < canny_span + margin; ++x) {
            if (x < -weights.radius || x >= canny_span + weights.radius) continue;
            const auto down = [&](int i) { return this->sample(0, x, y + i); };
            smoothed[margin + x] = weights.smoothed(down);
            differenced[margin + x] = weights.differenced(down);
        }
        GradientRow<Number> row;
        CUIMG_UNROLL
        for (int x = 0; x < canny_span; ++x) {
            row.dx[x] = weights.differenced([&](int i) { return smoothed[margin + x + i]; });
            row.dy[x] = weights.smoothed([&](int i) { return differenced[margin + x + i]; });
        }
        return row;
    }
};

template <class Sample, class Number>
struct GivenGradients : ThreadSamples<Sample> {
    using ThreadSamples<Sample>::ThreadSamples;

    CUIMG_DEVICE GradientRow<Number> row(int y) const {
        GradientRow<Number> row;
        CUIMG_UNROLL
        for (int x = 0; x < canny_span; ++x) {
            row.dx[x] = this->sample(0, x, y);
            row.dy[x] = this->sample(1, x, y);
        }
        return row;
    }
};

// Bit i is set if index `first - 1 + i` is from 0 to before `length`.
CUIMG_DEVICE u32 span_inside(int first, int length) {
    return ((2U << clamp(length - first, 0, canny_span)) - 1) & (first == 0 ? ~1U : ~0U);
}

template <class Rule>
__global__ void __launch_bounds__(canny_threads)
    canny_kernel(const CannyArguments arguments, const GivenOrStored<decltype(Rule::bounds)> bounds) {
    using Number = typename Rule::Number;
    constexpr bool is_sobel3 = Rule::source == GradientSource::sobel3;
    using FromMemory =
        Conditional<Rule::source == GradientSource::given, GivenGradients<typename Rule::Sample, Number>,
                    ApertureGradients<typename Rule::Sample, Number>>;
    const BrickGrid& grid = arguments.grid;
    const u32 thread = blockIdx.x * canny_threads + threadIdx.x;
    const u32 column = thread % arguments.threads_across();
    const auto left = static_cast<int>(column * canny_side);
    const auto top = static_cast<int>(thread / arguments.threads_across() * canny_side);
    const u32 columns_inside = span_inside(left, grid.width);
    const u32 rows_inside = span_inside(top, grid.height);
    wait_for_previous_kernel();
    let_next_kernel_start();
    const Rule rule{bounds.get()};
    const Conditional<is_sobel3, SobelGradients, FromMemory> gradients(arguments, left, top);

    Number magnitudes[3][canny_span] = {};
    GradientRow<Number> middle{};
    u32 bits = 0;  // A byte each: the upper row's candidates, the lower row's, and the columns with a seed.
    const auto take_row = [&](int y) CUIMG_ALWAYS_INLINE {
        const GradientRow<Number> newest = gradients.row(y);
        const u32 inside = (rows_inside >> y & 1) != 0 ? columns_inside : 0;
        CUIMG_UNROLL
        for (int x = 0; x < canny_span; ++x) {
            magnitudes[0][x] = magnitudes[1][x];
            magnitudes[1][x] = magnitudes[2][x];
            magnitudes[2][x] = (inside >> x & 1) != 0 ? Rule::magnitude(newest.dx[x], newest.dy[x]) : 0;
        }
        if (y >= 2) {
            CUIMG_UNROLL
            for (int x = 0; x < canny_side; ++x) {
                const auto around = [&](int right, int down) { return magnitudes[1 + down][x + 1 + right]; };
                const bool is_candidate = rule.is_candidate(middle.dx[x + 1], middle.dy[x + 1], around);
                if (is_candidate) bits |= 1U << (y % 2 * 8 + x);
                if (is_candidate & rule.is_strong(around(0, 0))) bits |= 1U << (16 + x);
            }
        }
        middle = newest;
        if (y < 2 || y % 2 == 0) return;
        const u32 right_half = __shfl_down_sync(~0U, bits, 1);
        const int course = (top + y - 2) / 2;
        if (column % 2 == 0 && course < grid.courses) {
            const u32 brick = static_cast<u32>(course) * grid.bricks_across + column / 2;
            arguments.bricks[brick] = {__byte_perm(bits, right_half, 0x5140),
                                       __byte_perm(bits, right_half, 0x3362)};
        }
        bits = 0;
    };
    if constexpr (is_sobel3) {
        CUIMG_UNROLL
        for (int y = 0; y < canny_span; ++y) take_row(y);
    } else {
        CUIMG_KEEP_ROLLED
        for (int y = 0; y < canny_span; ++y) take_row(y);
    }
}

template <>
template <class Rule>
KernelAddress CannyEngine::address(int /*variant*/) {
    return CUIMG_KERNEL_ADDRESS(canny_kernel<Rule>);
}

}  // namespace cuimg::kernels
