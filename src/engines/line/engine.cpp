#include "src/engines/line/engine.hpp"

#include <algorithm>

#include "kernels/engines/line/layout.hpp"

namespace cuimg {
namespace {

using kernels::fold_windows;
using kernels::WindowPasses;

// The largest tile that fits, up to one that gives every thread a line in each round, and is twice as tall as
// its halo.
kernels::LineArguments line_arguments(const kernels::WindowImages& images, WindowPasses passes) {
    constexpr int most_loaded_rows = 32;
    constexpr int samples = kernels::line_threads / most_loaded_rows * fold_windows;
    static constexpr int most_side = 128;
    const int channels = images.source.channels;
    const auto in_folds = [](int least, int wanted) {
        return kernels::round_up(std::clamp(wanted, least, most_side), fold_windows);
    };
    kernels::LineArguments arguments{images, {}, most_loaded_rows, passes};
    int& columns = arguments.grid.tile_columns = in_folds(samples / channels, images.columns - 1);
    int& rows = arguments.grid.tile_rows = in_folds(most_loaded_rows, 2 * (images.rows - 1));
    while (arguments.shared_bytes() > kernels::most_window_shared_bytes) {
        const int loaded_bytes = arguments.loaded_rows * arguments.input_stride() * kernels::word_bytes;
        const bool is_tall = rows * (images.columns * channels + kernels::warp_size) >
                             columns * channels * (images.rows + fold_windows);
        if (loaded_bytes > kernels::most_window_shared_bytes / 3) {
            arguments.loaded_rows /= 2;
        } else if (rows > fold_windows && (is_tall || columns == fold_windows)) {  // For its halo.
            rows -= fold_windows;
        } else {
            columns -= fold_windows;
        }
    }
    arguments.grid =
        kernels::WindowGrid::of(images.target.row_samples() / channels, images.target.height, columns, rows);
    return arguments;
}

}  // namespace

void launch_line_kernel(const WindowJob& job, kernels::KernelAddress kernel, const void* filter) {
    const auto launch = [&](const kernels::WindowImages& images, WindowPasses passes) {
        const kernels::LineArguments arguments = line_arguments(images, passes);
        job.launch(kernel, {arguments.grid.tiles, kernels::line_warps, &arguments, filter,
                            static_cast<std::size_t>(arguments.shared_bytes())});
    };
    if (!SeparatePasses::are_needed(job.images)) return launch(job.images, WindowPasses::both);
    const SeparatePasses passes = SeparatePasses::of(job, Type::f32);
    launch(passes.across, WindowPasses::across);
    launch(passes.down, WindowPasses::down);
}

}  // namespace cuimg
