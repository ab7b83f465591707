// What an image file says about its pixels, and the examples carry from an input to an output.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace examples {

// Which colours the samples mean. An empty one leaves that to the viewer, which takes sRGB.
struct ColorSpace {
    std::string icc_profile;
    // A PNG can also say it in chunks such as gAMA, which no other format has. Their contents, by name.
    std::map<std::string, std::string> png_chunks;
};

// With `none`, a resolution gives only the shape of a pixel.
enum class LengthUnit { none, inch, centimetre, metre };

// How many pixels make a unit of length, across and down.
struct Resolution {
    double x;
    double y;
    LengthUnit unit;

    bool operator==(const Resolution& other) const {
        return x == other.x && y == other.y && unit == other.unit;
    }
};

struct Metadata {
    ColorSpace color_space;
    std::optional<Resolution> resolution;
};

// Nothing if the numbers are no size: 0, absurd, or the 1:1 without a unit that most JPEGs have.
std::optional<Resolution> stated_resolution(double x, double y, LengthUnit unit);

// Nothing if only one of the two units is `none`.
std::optional<Resolution> in_unit(const Resolution& resolution, LengthUnit unit);

// The same for a field that holds whole numbers up to `most`. Nothing if rounding would falsify the size.
std::optional<Resolution> in_whole_numbers(const Resolution& resolution, LengthUnit unit, std::uint32_t most);

// The profile if it is whole and describes an image of that many channels, and otherwise an empty string.
// So a CMYK profile does not follow its pixels into RGB, nor an RGB one into gray.
std::string profile_for(int channels, std::string icc_profile);

}  // namespace examples
