#include "src/graph/nodes/footprint.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "kernels/functors/parts/tensor_output.hpp"

namespace cuimg {

Rect Footprint::input_for(Rect region, Size output, Size input) const {
    if (centre_) {
        const auto start = [](int length, int side) {
            return std::max(-kernels::content_start(length, side, kernels::Placing::centre), 0);
        };
        return {start(input.width, centre_->width), start(input.height, centre_->height),
                std::min(input.width, centre_->width), std::min(input.height, centre_->height)};
    }
    if (kind_ == Kind::whole_image) return {0, 0, input.width, input.height};
    if (kind_ == Kind::shifted)
        return {region.x + offset_.x, region.y + offset_.y, region.width, region.height};

    // Gives the first index and the length along one axis.
    const auto along = [this](std::int64_t start, int length, int halo, int output_length, int input_length) {
        const std::int64_t first = (start - outputs_) * input_length / output_length - halo;
        const std::int64_t end =
            ((start + length + outputs_) * input_length + output_length - 1) / output_length + halo;
        if (halo_.wraps && (first < 0 || end > input_length)) return std::pair(0, input_length);
        const auto inside = static_cast<int>(std::max<std::int64_t>(first, 0));
        return std::pair(inside, static_cast<int>(std::min<std::int64_t>(end, input_length)) - inside);
    };
    const auto [x, width] = along(region.x, region.width, halo_.columns, output.width, input.width);
    const auto [y, height] = along(region.y, region.height, halo_.rows, output.height, input.height);
    return {x, y, width, height};
}

}  // namespace cuimg
