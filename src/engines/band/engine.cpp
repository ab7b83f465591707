#include "src/engines/band/engine.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "kernels/engines/band/register_layout.hpp"

namespace cuimg {
namespace {

using kernels::BandArithmetic;
using kernels::BandShape;
using kernels::RegisterBandShape;

// With as many warps as fit in a block's shared memory, or else with one.
BandShape band_shape(Window window, int channels, int lead_bytes, int weight_bytes) {
    for (int warps = kernels::most_band_warps;; warps /= 2) {
        const BandShape shape =
            BandShape::of(warps, lead_bytes, channels, window.width, window.height, weight_bytes);
        if (warps == 1 || shape.shared_bytes() <= kernels::most_window_shared_bytes) return shape;
    }
}

// The index of the register kernel's shape that takes these images, if one does.
std::optional<int> register_band_index(const kernels::WindowImages& images) {
    if (!kernels::suits_register_band(images.source)) return std::nullopt;
    const RegisterBandShape needed = RegisterBandShape::of(images);
    int index = 0;
    for (const RegisterBandShape& shape : kernels::register_band_shapes) {
        if (shape.spans_across >= needed.spans_across && shape.spans_down >= needed.spans_down) return index;
        ++index;
    }
    return std::nullopt;
}

// A taller tile spends less on its halo and its tables, but a block that starts late can hide the others'
// first loads. So the tiles are as few whole waves as keep them within a height. A `wave` is the blocks that
// the GPU runs at once, and a tile's height is a multiple of `rows_at_once`.
kernels::WindowGrid band_grid(const kernels::WindowImages& images, int tile_bytes, int rows_at_once,
                              int wave) {
    using kernels::divide_rounding_up;
    using kernels::s64;
    const kernels::WindowTarget& target = images.target;
    const s64 most_rows = 256 + 4 * (images.rows - 1);
    const s64 across = divide_rounding_up<s64>(target.row_samples(), tile_bytes);
    const s64 waves =
        divide_rounding_up<s64>(across * divide_rounding_up<s64>(target.height, most_rows), wave);
    const auto rows = static_cast<int>(divide_rounding_up<s64>(target.height, waves * wave / across));
    return kernels::WindowGrid::of(target.row_samples(), target.height, tile_bytes,
                                   kernels::round_up(rows, rows_at_once));
}

// How a blur is launched.
struct BandLaunch {
    kernels::KernelAddress kernel;
    BandShape shape;  // For the general kernel.
    kernels::WindowGrid grid;
    int warps;
    int shared_bytes;
};

template <class Blur>
BandLaunch band_launch(const WindowJob& job) {
    const kernels::WindowImages& images = job.images;
    const auto kernel_of = [](int variant) {
        return kernel_among<kernels::BandEngine, Blur>(kernels::ByteBlurs{}, variant);
    };
    constexpr int first_with_tensor_cores = 75;
    const kernels::KernelAddress with_tensor_cores =
        kernel_of(static_cast<int>(BandArithmetic::tensor_cores));
    const bool has_tensor_cores =
        gpu::kernel_architecture(job.call.operation, with_tensor_cores) >= first_with_tensor_cores;
    if (const std::optional<int> index = register_band_index(images);
        index && has_tensor_cores && !Blur::is_stored) {
        const kernels::KernelAddress kernel = kernel_of(kernels::first_register_band + *index);
        const gpu::Capacity capacity =
            gpu::capacity(job.call.operation, kernel, RegisterBandShape::warps * kernels::warp_size);
        return {kernel,
                {},
                band_grid(images, RegisterBandShape::tile_bytes, kernels::band_span,
                          capacity.multiprocessors * capacity.blocks),
                RegisterBandShape::warps,
                0};
    }
    constexpr int reserved_shared_bytes = 1024;  // The driver's, for each block.
    const BandShape shape = band_shape({images.columns, images.rows}, images.source.channels,
                                       images.source.lead_bytes(), Blur::weight_bytes);
    const kernels::KernelAddress kernel =
        has_tensor_cores ? with_tensor_cores : kernel_of(static_cast<int>(BandArithmetic::dot_products));
    const gpu::Capacity capacity =
        gpu::capacity(job.call.operation, kernel, kernels::most_band_warps * kernels::warp_size);
    const int blocks = std::min(capacity.blocks * kernels::most_band_warps / shape.warps,
                                capacity.shared_bytes / (shape.shared_bytes() + reserved_shared_bytes));
    return {kernel, shape,
            band_grid(images, shape.warps * kernels::band_side, kernels::band_side,
                      capacity.multiprocessors * blocks),
            shape.warps, shape.shared_bytes()};
}

template <class Blur>
void launch_band(const WindowJob& job, const Blur& blur,
                 const std::optional<kernels::LocalThreshold>& threshold) {
    const BandLaunch band = band_launch<Blur>(job);
    const kernels::BandArguments arguments{job.images, band.shape, band.grid, threshold.has_value(),
                                           threshold.value_or(kernels::LocalThreshold{})};
    job.launch(band.kernel, {band.grid.tiles, static_cast<unsigned>(band.warps), &arguments, &blur,
                             static_cast<std::size_t>(band.shared_bytes)});
}

}  // namespace

kernels::WholeWeights whole_weights(const std::vector<float>& weights) {
    kernels::WholeWeights whole{};
    whole.set(weights.data(), static_cast<int>(weights.size()));
    return whole;
}

bool ByteBlur::mean_fits_gpu(Window window, int channels) {
    return band_shape(window, channels, kernels::vector_bytes - 1, kernels::ByteMean::weight_bytes)
               .shared_bytes() <= kernels::most_window_shared_bytes;
}

void ByteBlur::launch(const WindowJob& job) const {
    std::visit([&](const auto& functor) { launch_band(job, functor, threshold); }, blur);
}

void launch_stored_blur(const WindowJob& job, const kernels::ByteGaussian* blur) {
    launch_band(job, kernels::StoredByteGaussian{blur}, {});
}

}  // namespace cuimg
