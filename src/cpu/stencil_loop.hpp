// A filter's loop over a stretch of a row.
#pragma once

#include <array>
#include <cstddef>

#include "kernels/core/sample.hpp"
#include "src/cpu/instruction_set.hpp"

namespace cuimg::cpu {

inline constexpr int max_stencil_radius = 1;

// Each input row starts `radius` pixels before the stretch, and goes as far past its end.
struct StencilStretch {
    std::array<const kernels::u8*, 2 * max_stencil_radius + 1> rows;
    kernels::u8* output;
    std::size_t samples;
    std::size_t channels;
};

using StencilLoop = void (*)(const void* filter, const StencilStretch* stretch);

template <class Filter>
void stencil_loop(const void* erased_filter, const StencilStretch* shared_stretch) {
    static_assert(Filter::radius <= max_stencil_radius);
    using In = typename Filter::In;
    using Out = typename Filter::Out;
    using Value = kernels::Wide<In>;
    constexpr std::size_t taps = 2 * Filter::radius + 1;

    // Copies, so that the compiler knows that no store changes them.
    const Filter filter = *static_cast<const Filter*>(erased_filter);
    const StencilStretch stretch = *shared_stretch;

    CUIMG_INDEPENDENT_ITERATIONS
    for (std::size_t i = 0; i < stretch.samples; ++i) {
        typename Filter::template Row<Value> rows[taps];
        for (std::size_t y = 0; y < taps; ++y) {
            const auto* row = reinterpret_cast<const In*>(stretch.rows[y]);
            Value values[taps];
            for (std::size_t x = 0; x < taps; ++x)
                values[x] = kernels::widen<Value>(row[i + x * stretch.channels]);
            rows[y] = filter.across(values);
        }
        reinterpret_cast<Out*>(stretch.output)[i] = kernels::narrow<Out>(filter.down(rows));
    }
}

}  // namespace cuimg::cpu
