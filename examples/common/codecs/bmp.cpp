// OpenCV reads and writes the pixels, and passes over the header's resolution.
#include "examples/common/codecs/bmp.hpp"

#include <opencv2/imgcodecs.hpp>

#include <climits>
#include <stdexcept>
#include <vector>

#include "examples/common/codecs/file_bytes.hpp"
#include "examples/common/codecs/opencv_codecs.hpp"

namespace examples {
namespace {

// Where the fields of a Windows header are in the file.
namespace bmp_field {
constexpr std::size_t header_size = 14;
constexpr std::size_t width = 18;
constexpr std::size_t compression = 30;
constexpr std::size_t x_per_metre = 38;
constexpr std::size_t y_per_metre = 42;
}  // namespace bmp_field

}  // namespace

FileContents decode_bmp(std::string bytes) {
    constexpr std::uint32_t windows_header_size = 40;
    constexpr std::uint32_t run_length_8 = 1;
    const auto field = [&](std::size_t at) { return number_at(bytes, at, ByteOrder::little_endian); };
    if (field(bmp_field::header_size) < windows_header_size) return {decode_with_opencv(bytes)};
    const Metadata metadata{
        {},
        stated_resolution(field(bmp_field::x_per_metre), field(bmp_field::y_per_metre), LengthUnit::metre)};
    if (field(bmp_field::compression) != run_length_8) return {decode_with_opencv(bytes), metadata};

    // ImageMagick pads each row of a run-length BMP to a multiple of four pixels, and OpenCV would start the
    // next row with that padding. So the image is decoded at the padded width, which also suits rows without
    // padding.
    const std::uint32_t width = field(bmp_field::width);
    set_number_at(bytes, bmp_field::width, ByteOrder::little_endian, (width + 3) / 4 * 4);
    return {decode_with_opencv(bytes).colRange(0, static_cast<int>(width)), metadata};
}

std::string encode_bmp(const FileContents& contents) {
    std::vector<unsigned char> encoded;
    if (!cv::imencode(".bmp", contents.pixels, encoded)) throw std::runtime_error("encoding failed");
    std::string bytes(encoded.begin(), encoded.end());
    const std::optional<Resolution>& resolution = contents.metadata.resolution;
    if (const auto whole =
            resolution ? in_whole_numbers(*resolution, LengthUnit::metre, INT_MAX) : std::nullopt) {
        set_number_at(bytes, bmp_field::x_per_metre, ByteOrder::little_endian,
                      static_cast<std::uint32_t>(whole->x));
        set_number_at(bytes, bmp_field::y_per_metre, ByteOrder::little_endian,
                      static_cast<std::uint32_t>(whole->y));
    }
    return bytes;
}

}  // namespace examples
