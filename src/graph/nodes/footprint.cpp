#include "src/graph/nodes/footprint.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

namespace cuimg {

Rect Footprint::input_for(Rect region, Size output, Size input) const {
    if (kind_ == Kind::whole_image || kind_ == Kind::moved) return {0, 0, input.width, input.height};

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
