#include "src/engines/band/engine.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "kernels/engines/band/layout.hpp"

namespace cuimg {
namespace {

using kernels::BandShape;

// With as many warps as fit in a block's shared memory, or else with one.
BandShape band_shape(Window window, int channels, int lead_bytes, int weight_bytes) {
    for (int warps = kernels::most_band_warps;; warps /= 2) {
        const BandShape shape =
            BandShape::of(warps, lead_bytes, channels, window.width, window.height, weight_bytes);
        if (warps == 1 || shape.shared_bytes() <= kernels::most_window_shared_bytes) return shape;
    }
}

// The tests set the variable, to run the code of the GPUs that have no integer tensor cores.
kernels::BandArithmetic band_arithmetic() {
    static const bool uses_tensor_cores = std::getenv("CUIMG_NO_TENSOR_CORES") == nullptr;
    return uses_tensor_cores ? kernels::BandArithmetic::tensor_cores : kernels::BandArithmetic::dot_products;
}

// A taller tile spends less on its halo and its tables, but a block that starts late can hide the others'
// first loads. So the tiles are as few whole waves, of the blocks that the GPU runs at once, as keep them
// within a height.
kernels::WindowGrid band_grid(const kernels::WindowImages& images, const BandShape& shape,
                              const gpu::Capacity& capacity) {
    using kernels::divide_rounding_up;
    using kernels::s64;
    constexpr int reserved_shared_bytes = 1024;  // The driver's, for each block.
    const kernels::WindowTarget& target = images.target;
    const s64 most_rows = 256 + 4 * (images.rows - 1);
    const int tile_bytes = shape.warps * kernels::band_side;
    const s64 wave = s64{capacity.multiprocessors} *
                     std::min(capacity.blocks * kernels::most_band_warps / shape.warps,
                              capacity.shared_bytes / (shape.shared_bytes() + reserved_shared_bytes));
    const s64 across = divide_rounding_up<s64>(target.row_samples(), tile_bytes);
    const s64 waves = divide_rounding_up(across * divide_rounding_up<s64>(target.height, most_rows), wave);
    const auto rows = static_cast<int>(divide_rounding_up<s64>(target.height, waves * wave / across));
    return kernels::WindowGrid::of(target.row_samples(), target.height, tile_bytes,
                                   kernels::round_up(rows, kernels::band_side));
}

}  // namespace

kernels::WholeWeights whole_weights(const std::vector<float>& weights) {
    using kernels::WholeWeights;
    const std::size_t centre = weights.size() / 2;
    constexpr float room = 65530;  // Rounding adds a little.
    int bits = WholeWeights::most_bits;
    while (bits > WholeWeights::least_bits && std::ldexp(weights[centre], bits) > room) --bits;
    WholeWeights whole{{}, 1U << (24 - bits)};

    // Rounding the running total keeps the errors from adding up, and the centre takes what is left.
    double total = 0;
    long taken = 0;
    for (std::size_t i = 0; i < centre; ++i) {
        total += weights[i];
        const long rounded = std::lround(std::ldexp(total, bits));
        whole.weights[i] = whole.weights[2 * centre - i] = static_cast<kernels::u16>(rounded - taken);
        taken = rounded;
    }
    whole.weights[centre] = static_cast<kernels::u16>((1L << bits) - 2 * taken);
    return whole;
}

bool ByteBlur::mean_fits_gpu(Window window, int channels) {
    return band_shape(window, channels, kernels::vector_bytes - 1, kernels::ByteMean::weight_bytes)
               .shared_bytes() <= kernels::most_window_shared_bytes;
}

void ByteBlur::launch(const WindowJob& job) const {
    const kernels::WindowImages& images = job.images;
    const auto launch_blur = [&](const auto& functor) {
        const BandShape shape = band_shape({images.columns, images.rows}, images.source.channels,
                                           images.source.lead_bytes(), functor.weight_bytes);
        const kernels::KernelAddress kernel =
            kernel_among<kernels::BandEngine, std::decay_t<decltype(functor)>>(
                kernels::ByteBlurs{}, static_cast<int>(band_arithmetic()));
        const gpu::Capacity capacity =
            gpu::capacity(job.call.operation, kernel, kernels::most_band_warps * kernels::warp_size);
        const kernels::BandArguments arguments{images, shape, band_grid(images, shape, capacity),
                                               threshold.has_value(),
                                               threshold.value_or(kernels::LocalThreshold{})};
        job.launch(kernel, {arguments.grid.tiles, static_cast<unsigned>(shape.warps), &arguments, &functor,
                            static_cast<std::size_t>(shape.shared_bytes())});
    };
    std::visit(launch_blur, blur);
}

}  // namespace cuimg
