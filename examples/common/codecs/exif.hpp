// The Exif data of a JPEG, a PNG or a WebP, through Exiv2.
#pragma once

#include <string>
#include <string_view>

#include "examples/common/codecs/layout.hpp"

namespace examples {

// What comes before the Exif data in a JPEG. Some programs copy it into other formats.
inline constexpr std::string_view exif_prefix{"Exif\0\0", 6};

// Turns the pixels upright, and takes the resolution from the Exif data if the file has stated no size
// outside it. Exif data that is empty or unreadable changes nothing.
FileContents with_exif_applied(FileContents stored, std::string_view exif);

// Exif data with nothing but the resolution.
std::string exif_stating(const Resolution& resolution);

// The values of the tag ResolutionUnit, which Exif shares with TIFF.
LengthUnit unit_of_tag(int value);
struct ResolutionTags {
    double x;
    double y;
    std::uint16_t unit;
};
ResolutionTags tags_of(const Resolution& resolution);

}  // namespace examples
