#include "src/graph/nodes/records.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace cuimg {

static_assert(sizeof(Scalar) == sizeof(ScalarRecord) &&
              sizeof(ColorMatrix) == sizeof(kernels::ColorMatrixRecord) &&
              sizeof(AffineMatrix) == sizeof(kernels::AffineRecord) &&
              sizeof(Homography) == sizeof(kernels::HomographyRecord) &&
              sizeof(Rect) == sizeof(kernels::RectRecord) && sizeof(Flip) == sizeof(kernels::FlipRecord));

const char* describe(RecordType type) {
    constexpr std::array names{"a number",     "a Scalar", "a ColorMatrix", "an AffineMatrix",
                               "a Homography", "a Rect",   "a Flip"};
    return names[static_cast<std::size_t>(type)];
}

AnySource given_source(const detail::Record& record) {
    AnySource source{nullptr, kernels::all_channels, record.as<kernels::ColorMatrixRecord>()};
    if (!is_scalar(record.type)) return source;
    const auto scalar = record.as<ScalarRecord>();
    if (scalar.size == 1) set_given(source, ScalarRecord::of(scalar.values[0]));
    return source;
}

bool has_nan(const detail::Record& record) {
    if (record.type == RecordType::rect || record.type == RecordType::flip) return false;
    // The bytes past a matrix are 0.
    const auto numbers = record.as<std::array<double, sizeof(ColorMatrix) / sizeof(double)>>();
    const std::size_t count =
        is_scalar(record.type) ? std::clamp(record.as<ScalarRecord>().size, 0, max_channels) : numbers.size();
    return std::any_of(numbers.data(), numbers.data() + count,
                       [](double number) { return std::isnan(number); });
}

}  // namespace cuimg
