// OpenCV only presents the results here: it shrinks them and draws the labels.
#include <cuimg/cuimg.hpp>
#include <cuimg/opencv.hpp>
#include <opencv2/imgproc.hpp>

#include <algorithm>

#include "examples/common/adapt.hpp"
#include "examples/demo/panels.hpp"

namespace examples {
namespace {

constexpr int columns = 5;
constexpr int panel_side = 320;
constexpr int label_height = 28;
constexpr int gap = 8;

}  // namespace

cuimg::Image contact_sheet(const std::vector<Panel>& panels) {
    const cuimg::Size size = panels.front().image.size();
    const double zoom = static_cast<double>(panel_side) / std::max(size.width, size.height);
    const cv::Size thumbnail(std::max(cvRound(size.width * zoom), 1),
                             std::max(cvRound(size.height * zoom), 1));
    const cv::Size cell(panel_side + gap, label_height + thumbnail.height + gap);
    const int rows = (static_cast<int>(panels.size()) + columns - 1) / columns;

    cv::Mat sheet(rows * cell.height, columns * cell.width + gap, CV_8UC3, cv::Scalar::all(32));
    cv::Mat pixels(size.height, size.width, CV_8UC3);
    int index = 0;
    for (const Panel& panel : panels) {
        const cv::Point corner(gap + index % columns * cell.width,
                               index / columns * cell.height + label_height);
        cuimg::copy(adapted(panel.image, {cuimg::Type::u8, 3}), cuimg::view_of(pixels));
        cv::resize(pixels, sheet(cv::Rect(corner, thumbnail)), thumbnail, 0, 0, cv::INTER_AREA);
        cv::putText(sheet, panel.label, corner - cv::Point(0, gap), cv::FONT_HERSHEY_SIMPLEX, 0.55,
                    cv::Scalar::all(235), 1, cv::LINE_AA);
        ++index;
    }
    return cuimg::download(cuimg::view_of(sheet));
}

}  // namespace examples
