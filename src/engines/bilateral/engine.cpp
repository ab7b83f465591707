#include "src/engines/bilateral/engine.hpp"

#include "kernels/engines/bilateral/layout.hpp"

namespace cuimg {

void BilateralJob::launch() const {
    using kernels::bilateral_tile_side;
    const kernels::WindowTarget& target = window.images.target;
    const kernels::BilateralArguments arguments{
        window.images, guide, is_guided(),
        kernels::WindowGrid::of(target.width, target.height, bilateral_tile_side, bilateral_tile_side)};
    window.launch(kernel_among<kernels::BilateralEngine, kernels::Bilateral>(kernels::Bilaterals{},
                                                                             arguments.kernel_index()),
                  {arguments.grid.tiles, kernels::bilateral_warps, &arguments, &filter,
                   static_cast<std::size_t>(arguments.are_bytes() ? arguments.shared_bytes() : 0)});
}

}  // namespace cuimg
