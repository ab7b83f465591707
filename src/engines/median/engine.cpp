#include "src/engines/median/engine.hpp"

#include <algorithm>

namespace cuimg {
namespace {

using kernels::ByHistogram;

void launch_float_network(const WindowJob& job) {
    using kernels::network_tile_side;
    const kernels::WindowImages& images = job.images;
    const kernels::MedianArguments arguments{
        images, kernels::WindowGrid::of(images.target.width, images.target.height, network_tile_side,
                                        network_tile_side)};
    const std::size_t input_side = network_tile_side + images.columns - 1;
    with_network<float>(job, [&](auto network) {
        job.launch(kernel_among<kernels::MedianEngine, decltype(network)>(kernels::WindowMedians{}),
                   {arguments.grid.tiles * images.source.channels, kernels::network_warps, &arguments,
                    nullptr, input_side * input_side * sizeof(float)});
    });
}

template <int Side>
void launch_byte_network(const WindowJob& job) {
    using Tile = kernels::ByteNetworkTile;
    const kernels::WindowTarget& target = job.images.target;
    const kernels::MedianArguments arguments{
        job.images, kernels::WindowGrid::of(target.row_samples(), target.height, Tile::columns, Tile::rows)};
    job.launch(kernel_among<kernels::MedianEngine, kernels::Median<int, Side>>(kernels::WindowMedians{}),
               {arguments.grid.tiles, kernels::network_warps, &arguments, nullptr, Tile::shared_bytes});
}

void launch_histograms(const WindowJob& job) {
    // A taller tile spends less on its first window, but fills the GPU less evenly.
    constexpr int most_rows = 64;
    const kernels::WindowImages& images = job.images;
    kernels::MedianArguments arguments{images, {}};
    const int halo = images.rows - 1;
    const int rows = std::min(
        most_rows,
        (kernels::most_window_shared_bytes - ByHistogram::count_bytes) / arguments.byte_pitch() - halo);
    arguments.grid = kernels::WindowGrid::of(images.target.row_samples(), images.target.height,
                                             ByHistogram::threads, rows);
    const int shared_bytes = ByHistogram::count_bytes + (rows + halo) * arguments.byte_pitch();
    job.launch(kernel_among<kernels::MedianEngine, ByHistogram>(kernels::WindowMedians{}),
               {arguments.grid.tiles, ByHistogram::warps, &arguments, nullptr,
                static_cast<std::size_t>(shared_bytes)});
}

}  // namespace

void launch_median(const WindowJob& job) {
    const int side = job.images.columns;
    if (side > max_network_side) return launch_histograms(job);
    if (side == 3 || job.images.source.kind != kernels::SampleKind::unsigned_8)
        return launch_float_network(job);
    side == 5 ? launch_byte_network<5>(job) : launch_byte_network<7>(job);
}

}  // namespace cuimg
