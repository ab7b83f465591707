#include "src/engines/rectangle/engine.hpp"

#include <algorithm>

#include "kernels/engines/rectangle/layout.hpp"
#include "src/engines/line/engine.hpp"

namespace cuimg {
namespace {

struct RectangleTuning {
    // These give each of a block's threads about one line in both passes. On an H100, tiles of 96 to 384
    // bytes by 32 or 64 rows are all within 8% of each other.
    static constexpr int tile_bytes = 256;
    static constexpr int tile_rows = 64;
    // With fewer tiles than this, shorter ones fill the GPU better.
    static constexpr unsigned least_tiles = 400;
};

kernels::RectangleArguments rectangle_arguments(const kernels::WindowImages& images) {
    using kernels::fold_windows;
    using Tuning = RectangleTuning;
    const int channels = images.source.channels;
    const auto grid_of = [&](int columns, int rows) {
        return kernels::WindowGrid::of(images.target.row_samples() / channels, images.target.height, columns,
                                       rows);
    };
    kernels::RectangleArguments arguments{
        images,
        grid_of(kernels::round_up(std::max(Tuning::tile_bytes / channels, 2 * images.columns), fold_windows),
                Tuning::tile_rows),
        images.source.lead_bytes()};
    int& columns = arguments.grid.tile_columns;
    int& rows = arguments.grid.tile_rows;
    if (arguments.grid.tiles < Tuning::least_tiles && images.rows <= max_window) rows /= 2;
    while (arguments.shared_bytes() > kernels::most_window_shared_bytes) {
        if (columns == fold_windows || rows > std::max(2 * images.rows, fold_windows)) {
            rows /= 2;
        } else {
            columns -= fold_windows;
        }
    }
    arguments.grid = grid_of(columns, rows);
    return arguments;
}

}  // namespace

std::size_t rectangle_scratch_bytes(Window window, Size output, Format format) {
    return format.type == Type::u8 ? SeparatePasses::scratch_bytes(window, output, format)
                                   : line_scratch_bytes(window, output, format.channels);
}

template <class Which>
void launch_rectangle(const WindowJob& job) {
    if (job.images.source.kind != kernels::SampleKind::unsigned_8)
        return launch_lines(job, kernels::ExtremeLines<Which>{});
    const auto launch = [&](const kernels::WindowImages& images) {
        const kernels::RectangleArguments arguments = rectangle_arguments(images);
        job.launch(kernel_among<kernels::RectangleEngine, Which>(kernels::BothExtremes{}),
                   {arguments.grid.tiles, kernels::rectangle_warps, &arguments, nullptr,
                    static_cast<std::size_t>(arguments.shared_bytes())});
    };
    if (!SeparatePasses::are_needed(job.images)) return launch(job.images);
    const SeparatePasses passes = SeparatePasses::of(job, Type::u8);
    launch(passes.across);
    launch(passes.down);
}
template void launch_rectangle<kernels::Keeps::Least>(const WindowJob&);
template void launch_rectangle<kernels::Keeps::Greatest>(const WindowJob&);

}  // namespace cuimg
