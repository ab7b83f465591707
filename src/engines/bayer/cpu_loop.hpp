// The CPU's loop for demosaicing.
#pragma once

#include <algorithm>
#include <array>

#include "kernels/core/border.hpp"
#include "kernels/functors/demosaic.hpp"
#include "src/base/call.hpp"
#include "src/runtime/instruction_set.hpp"
#include "src/runtime/threads.hpp"

namespace cuimg::cpu {

// One row of the output. `rows[reach + dy]` is a row of the mosaic.
template <class Functor, bool OwnIsChannel0>
struct BayerRow {
    using T = typename Functor::Sample;
    static constexpr int reach = Functor::Method::reach;

    std::array<const T*, 2 * reach + 1> rows;
    T* colors;
    int width;

    void fill(bool starts_with_green) const {
        // Pairs that start with green, and whose neighbours are all inside the row.
        const int first = starts_with_green ? 2 : 3;
        const std::ptrdiff_t pairs = std::max((width - 2 - first) / 2, 0);
        CUIMG_INDEPENDENT_ITERATIONS
        for (std::ptrdiff_t pair = 0; pair < pairs; ++pair) {
            const std::ptrdiff_t x = first + 2 * pair;
            store(x, Functor::pixel(true, OwnIsChannel0,
                                    [&](int dx, int dy) -> int { return rows[reach + dy][x + dx]; }));
            store(x + 1, Functor::pixel(false, OwnIsChannel0,
                                        [&](int dx, int dy) -> int { return rows[reach + dy][x + 1 + dx]; }));
        }
        for (int x = 0; x < width; x = x + 1 == first ? first + 2 * static_cast<int>(pairs) : x + 1)
            fill_near_edge(x, starts_with_green);
    }

    void fill_near_edge(int x, bool starts_with_green) const {
        const kernels::s64 centre = Functor::Method::copies_edges ? std::clamp(x, 1, width - 2) : x;
        store(x, Functor::pixel((centre % 2 == 0) == starts_with_green, OwnIsChannel0,
                                [&](int dx, int dy) -> int {
                                    return rows[reach + dy][kernels::border_index(
                                        centre + dx, width, kernels::BorderRule::reflect101)];
                                }));
    }

    void store(std::ptrdiff_t x, const kernels::Pixel<int, 3>& pixel) const {
        for (int c = 0; c < 3; ++c) colors[3 * x + c] = kernels::narrow<T>(pixel[c]);
    }
};

template <class Functor>
void demosaic_loop(kernels::BayerPhase phase, const Call* call, Share share) {
    using T = typename Functor::Sample;
    constexpr int reach = Functor::Method::reach;
    const ConstImageView& src = call->inputs[0].view;
    for (auto y = static_cast<int>(share.first); y < static_cast<int>(share.end); ++y) {
        const kernels::s64 centre = Functor::Method::copies_edges ? std::clamp(y, 1, src.height() - 2) : y;
        std::array<const T*, 2 * reach + 1> rows{};
        for (int dy = -reach; dy <= reach; ++dy)
            rows[reach + dy] = src.row<T>(static_cast<int>(
                kernels::border_index(centre + dy, src.height(), kernels::BorderRule::reflect101)));
        T* const colors = call->output().row<T>(y);
        if (phase.has_channel_0(centre)) {
            BayerRow<Functor, true>{rows, colors, src.width()}.fill(phase.starts_with_green(centre));
        } else {
            BayerRow<Functor, false>{rows, colors, src.width()}.fill(phase.starts_with_green(centre));
        }
    }
}

}  // namespace cuimg::cpu
