#include "examples/common/metadata.hpp"

#include <algorithm>
#include <cmath>

#include "examples/common/codecs/file_bytes.hpp"

namespace examples {
namespace {

double centimetres_in(LengthUnit unit) {
    switch (unit) {
        case LengthUnit::inch: return 2.54;
        case LengthUnit::metre: return 100;
        default: return 1;
    }
}

}  // namespace

std::optional<Resolution> stated_resolution(double x, double y, LengthUnit unit) {
    const auto fits_a_32_bit_fraction = [](double value) { return value > 1e-6 && value < 4e9; };
    if (!fits_a_32_bit_fraction(x) || !fits_a_32_bit_fraction(y)) return std::nullopt;
    if (unit == LengthUnit::none && x == 1 && y == 1) return std::nullopt;
    return Resolution{x, y, unit};
}

std::optional<Resolution> in_unit(const Resolution& resolution, LengthUnit unit) {
    if ((resolution.unit == LengthUnit::none) != (unit == LengthUnit::none)) return std::nullopt;
    const double factor = centimetres_in(unit) / centimetres_in(resolution.unit);
    return Resolution{resolution.x * factor, resolution.y * factor, unit};
}

std::optional<Resolution> in_whole_numbers(const Resolution& resolution, LengthUnit unit,
                                           std::uint32_t most) {
    constexpr double tolerance = 2e-4;  // Lets 72 dpi be the usual 2835 pixels a metre.
    const auto fits = [&](double value) {
        return value <= most && std::abs(std::round(value) - value) <= tolerance * value;
    };
    const std::optional<Resolution> exact = in_unit(resolution, unit);
    if (!exact || !fits(exact->x) || !fits(exact->y)) return std::nullopt;
    return Resolution{std::round(exact->x), std::round(exact->y), unit};
}

std::string profile_for(int channels, std::string icc_profile) {
    constexpr std::size_t least_size = 132;
    constexpr std::size_t version_at = 8;
    constexpr std::size_t color_space_at = 16;
    if (icc_profile.size() < least_size) return {};
    if (icc_profile.compare(color_space_at, 4, channels == 1 ? "GRAY" : "RGB ") != 0) return {};
    std::uint32_t size = number_at(icc_profile, 0, ByteOrder::big_endian);
    if (size < least_size || size > icc_profile.size()) return {};

    // libpng takes a profile only at its stated size, which from version 4 on must be a multiple of 4.
    if (icc_profile[version_at] >= 4) size = (size + 3) / 4 * 4;
    icc_profile.resize(size);
    set_number_at(icc_profile, 0, ByteOrder::big_endian, size);
    return icc_profile;
}

}  // namespace examples
