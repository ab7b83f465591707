#include "src/operations/surround.hpp"

#include <algorithm>
#include <cstring>

#include "src/base/number_check.hpp"
#include "src/graph/nodes/filter_node.hpp"

namespace cuimg {
namespace {

TapRange folded_range(TapRange taps, int length, kernels::BorderRule rule) {
    using kernels::BorderRule;
    const std::int64_t last = taps.end - 1;
    if (rule == BorderRule::constant || rule == BorderRule::replicate || length == 1)
        return {std::clamp<std::int64_t>(taps.first, 0, length - 1),
                std::clamp<std::int64_t>(last, 0, length - 1) + 1};

    // The axis is a row of copies of the image, of which every second one may be mirrored.
    const std::int64_t copy_length = rule == BorderRule::reflect101 ? length - 1 : length;
    const auto copy_of = [&](std::int64_t tap) {
        return (tap < 0 ? tap - copy_length + 1 : tap) / copy_length;
    };
    const std::int64_t seams = copy_of(last) - copy_of(taps.first);
    if (seams > (rule == BorderRule::wrap ? 0 : 1)) return {0, length};
    const int a = kernels::far_border_index(taps.first, length, rule);
    const int b = kernels::far_border_index(last, length, rule);
    if (seams == 0) return {std::min(a, b), std::max(a, b) + 1};
    return copy_of(last) % 2 == 0 ? TapRange{0, std::max(a, b) + 1} : TapRange{std::min(a, b), length};
}

}  // namespace

kernels::Surround checked_surround(const char* operation, const PartOf<BorderOptions>& options,
                                   Format format) {
    kernels::Surround surround{
        0, 0, checked_border_rule(operation, options.border.value_or(Border::constant)), {}};
    const NumberCheck border(operation, "border_value");
    for (int c = 0; c < format.channels; ++c) {
        const double value = border.for_channel(options.border_value, c, format.channels);
        with_sample_type(format.type, [&](auto type) {
            const auto sample = border.sample<decltype(type)>(value);
            std::memcpy(reinterpret_cast<char*>(&surround.constant) + c * sizeof sample, &sample,
                        sizeof sample);
        });
    }
    return surround;
}

kernels::Surround around_input(kernels::Surround surround, const Call& call) {
    const Size size = call.sizes().whole_input;
    surround.width = size.width;
    surround.height = size.height;
    return surround;
}

Rect pixels_read_by(TapRange columns, TapRange rows, Size image, kernels::BorderRule rule) {
    const TapRange x = folded_range(columns, image.width, rule);
    const TapRange y = folded_range(rows, image.height, rule);
    return {static_cast<int>(x.first), static_cast<int>(y.first), static_cast<int>(x.end - x.first),
            static_cast<int>(y.end - y.first)};
}

}  // namespace cuimg
