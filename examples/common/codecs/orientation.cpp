#include "examples/common/codecs/orientation.hpp"

#include <utility>

namespace examples {
namespace {

cv::Mat turned(const cv::Mat& stored, Orientation orientation) {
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

}  // namespace

FileContents upright(FileContents stored, Orientation orientation) {
    stored.pixels = turned(stored.pixels, orientation);
    const bool swaps_axes =
        orientation >= Orientation::transpose && orientation <= Orientation::turn_anticlockwise;
    if (auto& resolution = stored.metadata.resolution; resolution && swaps_axes)
        std::swap(resolution->x, resolution->y);
    return stored;
}

}  // namespace examples
