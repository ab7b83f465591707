#include "examples/common/codecs/exif.hpp"

#include <exiv2/error.hpp>
#include <exiv2/exif.hpp>

#include <algorithm>
#include <cmath>

#include "examples/common/codecs/file_bytes.hpp"
#include "examples/common/codecs/orientation.hpp"

namespace examples {
namespace {

constexpr const char* orientation_key = "Exif.Image.Orientation";
constexpr const char* x_resolution_key = "Exif.Image.XResolution";
constexpr const char* y_resolution_key = "Exif.Image.YResolution";
constexpr const char* unit_key = "Exif.Image.ResolutionUnit";

constexpr std::uint16_t no_unit_tag = 1;
constexpr std::uint16_t inch_tag = 2;
constexpr std::uint16_t centimetre_tag = 3;

Exiv2::ExifData parsed_exif(std::string_view exif) try {
    if (starts_with(exif, exif_prefix)) exif.remove_prefix(exif_prefix.size());
    Exiv2::LogMsg::setLevel(Exiv2::LogMsg::mute);
    Exiv2::ExifData tags;
    if (!exif.empty())
        Exiv2::ExifParser::decode(tags, unsigned_data(exif), static_cast<std::uint32_t>(exif.size()));
    return tags;
} catch (const std::exception&) {
    return {};
}

float number_in(const Exiv2::ExifData& tags, const char* key, float otherwise) {
    const auto tag = tags.findKey(Exiv2::ExifKey(key));
    return tag == tags.end() || tag->count() == 0 ? otherwise : tag->toFloat();
}

std::uint16_t code_in(const Exiv2::ExifData& tags, const char* key, std::uint16_t otherwise) {
    const float number = number_in(tags, key, otherwise);
    return number >= 0 && number <= UINT16_MAX ? static_cast<std::uint16_t>(number) : otherwise;
}

Exiv2::URational fraction_for(double value) {
    std::uint32_t denominator = 1;
    while (std::max(value, 1.0) * denominator < 1e8) denominator *= 10;
    return {static_cast<std::uint32_t>(std::round(value * denominator)), denominator};
}

}  // namespace

FileContents with_exif_applied(FileContents stored, std::string_view exif) {
    const Exiv2::ExifData tags = parsed_exif(exif);
    const std::optional<Resolution> in_exif =
        stated_resolution(number_in(tags, x_resolution_key, 0), number_in(tags, y_resolution_key, 0),
                          unit_of_tag(code_in(tags, unit_key, inch_tag)));
    std::optional<Resolution>& resolution = stored.metadata.resolution;
    if (in_exif && (!resolution || resolution->unit == LengthUnit::none)) resolution = in_exif;
    return upright(std::move(stored), static_cast<Orientation>(code_in(tags, orientation_key, 1)));
}

std::string exif_stating(const Resolution& resolution) {
    const ResolutionTags values = tags_of(resolution);
    Exiv2::ExifData tags;
    tags[x_resolution_key] = fraction_for(values.x);
    tags[y_resolution_key] = fraction_for(values.y);
    tags[unit_key] = values.unit;
    Exiv2::Blob bytes;
    Exiv2::ExifParser::encode(bytes, Exiv2::littleEndian, tags);
    return {bytes.begin(), bytes.end()};
}

LengthUnit unit_of_tag(int value) {
    if (value == inch_tag) return LengthUnit::inch;
    return value == centimetre_tag ? LengthUnit::centimetre : LengthUnit::none;
}

ResolutionTags tags_of(const Resolution& resolution) {
    const auto [x, y, unit] = resolution;
    switch (unit) {
        case LengthUnit::inch: return {x, y, inch_tag};
        case LengthUnit::centimetre: return {x, y, centimetre_tag};
        case LengthUnit::metre: return {x / 100, y / 100, centimetre_tag};
        default: return {x, y, no_unit_tag};
    }
}

}  // namespace examples
