// Large separable filters in floats. `slide(axis, get, taps, results)` makes 16 neighbouring results along a
// row or a column, where `get(i)` is the first one's tap i. `finish` takes the result of both passes.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/core/sample.hpp"
#include "kernels/functors/parts/extreme.hpp"
#include "kernels/functors/parts/gaussian.hpp"
#include "kernels/functors/parts/setup_task.hpp"
#include "kernels/functors/parts/sliding_fold.hpp"

namespace cuimg::kernels {

// Each result adds up its taps in order, and so has the bits of a RealSeparable's.
struct WeightedLines {
    static constexpr int most_taps = 127;
    float weights[2][most_taps];  // For each LineAxis.
    float multiplier;

    // A weight of 0 would turn an infinite sample into NaN, so there is none unless `SkipsZeros`.
    template <bool SkipsZeros = false, class Get>
    CUIMG_FN void slide(LineAxis axis, const Get& get, int taps, LineResults& results) const {
        float ring[fold_windows];
        CUIMG_UNROLL
        for (int i = 0; i < fold_windows; ++i) {
            results[i] = 0;
            ring[i] = i + 1 < fold_windows ? get(i) : 0;
        }
        CUIMG_KEEP_ROLLED
        for (int first = 0; first < taps; first += fold_windows) {
            CUIMG_UNROLL
            for (int tap = 0; tap < fold_windows; ++tap) {
                if (first + tap >= taps) break;
                ring[(tap + fold_windows - 1) % fold_windows] = get(first + tap + fold_windows - 1);
                const float weight = weights[static_cast<int>(axis)][first + tap];
                if (SkipsZeros && weight == 0) continue;
                CUIMG_UNROLL
                for (int i = 0; i < fold_windows; ++i)
                    results[i] = multiply_add(weight, ring[(tap + i) % fold_windows], results[i]);
            }
        }
    }

    CUIMG_FN float finish(float sum) const { return sum * multiplier; }
};

// The records are the sigmas along x and y.
struct GaussianLinesSetup : ScalarSetup<2> {
    int width;
    int height;

    CUIMG_FN void operator()(WeightedLines& lines, int /*channels*/, const ScalarRecord* sigmas) const {
        gaussian_weights(sigmas[0].values[0], width, lines.weights[static_cast<int>(LineAxis::across)]);
        gaussian_weights(sigmas[1].values[0], height, lines.weights[static_cast<int>(LineAxis::down)]);
    }
};

// WeightedLines that a setup kernel has put in device memory.
struct StoredLines {
    const WeightedLines* lines;

    template <class Get>
    CUIMG_FN void slide(LineAxis axis, const Get& get, int taps, LineResults& results) const {
        lines->slide<true>(axis, get, taps, results);
    }
    CUIMG_FN float finish(float sum) const { return lines->finish(sum); }
};

// A box's mean. How a sum is rounded depends on its place among the 16, so those must always start at a
// multiple of 16 of the output.
struct SummedLines {
    float area;
    float reciprocal;
    bool is_of_bytes;

    template <class Get, class Value>
    CUIMG_FN static void slide(LineAxis /*axis*/, const Get& get, int taps, Value (&results)[fold_windows]) {
        sliding_fold(
            get, taps, [](const Value& a, const Value& b) { return multiply_add(1.0F, b, a); }, results);
    }

    // A sum of bytes is exact, and so is its remainder. That puts right a product that was rounded across a
    // tie.
    CUIMG_FN float finish(float sum) const {
        const float mean = sum * reciprocal;
        if (!is_of_bytes) return mean;
        const auto rounded = [](float x) { return (x + integers_only<float>)-integers_only<float>; };
        return rounded(mean) + rounded(multiply_add(-rounded(mean), area, sum) * reciprocal);
    }
};

template <class Which>
struct ExtremeLines {
    template <class Get>
    CUIMG_FN static void slide(LineAxis /*axis*/, const Get& get, int taps, LineResults& results) {
        sliding_fold(get, taps, KeptExtreme<Which>{}, results);
    }

    CUIMG_FN static float finish(float extreme) { return extreme; }
};

using LineFilters = TypeList<WeightedLines, StoredLines, SummedLines, ExtremeLines<Keeps::Least>,
                             ExtremeLines<Keeps::Greatest>>;
CUIMG_COMPILE_AHEAD(LineEngine, LineFilters);
CUIMG_COMPILE_AHEAD(RecordEngine, SetupTasks<GaussianLinesSetup, WeightedLines>);

}  // namespace cuimg::kernels
