#include "examples/common/codecs/orientation.hpp"

#include "examples/common/codecs/file_bytes.hpp"

namespace examples {

// Exif data is laid out like a TIFF: a byte order, and the offset of a list of 12-byte entries.
Orientation orientation_in_exif(std::string_view exif) try {
    using namespace std::string_view_literals;
    constexpr auto jpeg_prefix = "Exif\0\0"sv;  // Some programs copy it into other formats.
    constexpr std::uint32_t orientation_tag = 0x112;
    if (starts_with(exif, jpeg_prefix)) exif.remove_prefix(jpeg_prefix.size());

    const ByteOrder order = starts_with(exif, "II") ? ByteOrder::little_endian : ByteOrder::big_endian;
    const std::size_t list = number_at(exif, 4, 4, order);
    for (std::size_t index = 0; index < number_at(exif, list, 2, order); ++index) {
        const std::size_t entry = list + 2 + 12 * index;
        if (number_at(exif, entry, 2, order) == orientation_tag)
            return static_cast<Orientation>(number_at(exif, entry + 8, 2, order));
    }
    return Orientation::keep;
} catch (const std::out_of_range&) {
    return Orientation::keep;
}

cv::Mat upright(const cv::Mat& stored, Orientation orientation) {
    constexpr int about_x_axis = 0;
    constexpr int about_y_axis = 1;
    cv::Mat shown;
    switch (orientation) {
        case Orientation::mirror_left_right: cv::flip(stored, shown, about_y_axis); break;
        case Orientation::turn_half: cv::rotate(stored, shown, cv::ROTATE_180); break;
        case Orientation::mirror_top_bottom: cv::flip(stored, shown, about_x_axis); break;
        case Orientation::transpose: cv::transpose(stored, shown); break;
        case Orientation::turn_clockwise: cv::rotate(stored, shown, cv::ROTATE_90_CLOCKWISE); break;
        case Orientation::transpose_and_turn_half: cv::rotate(stored.t(), shown, cv::ROTATE_180); break;
        case Orientation::turn_anticlockwise:
            cv::rotate(stored, shown, cv::ROTATE_90_COUNTERCLOCKWISE);
            break;
        default: return stored;
    }
    return shown;
}

}  // namespace examples
