#include "src/graph/recipe.hpp"

#include <algorithm>

namespace cuimg {

int Images::count(Memory memory) const {
    const auto is_there = [memory](const ImageLayout& image) { return image.memory() == memory; };
    return static_cast<int>(std::count_if(inputs.begin(), inputs.end(), is_there) +
                            std::count_if(outputs.begin(), outputs.end(), is_there));
}

Halo Recipe::halo() const {
    Halo halo;
    for (const Step& step : steps) halo = halo + step.node->footprint().halo();
    return halo;
}

std::size_t Recipe::bytes_per_pixel() const {
    std::size_t bytes = pixel_bytes(output()) * outputs();
    for (const Format format : inputs) bytes += pixel_bytes(format);
    return bytes;
}

std::size_t Recipe::widest_pixel() const {
    std::size_t widest = 0;
    for (const Format format : inputs) widest = std::max(widest, pixel_bytes(format));
    for (const Step& step : steps) widest = std::max(widest, pixel_bytes(step.output));
    return widest;
}

}  // namespace cuimg
