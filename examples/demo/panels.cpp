#include "examples/demo/panels.hpp"

#include <cuimg/cuimg.hpp>

#include <algorithm>

#include "examples/common/adapt.hpp"
#include "examples/common/example_run.hpp"

namespace examples {
namespace {

using cuimg::ConstImageView;
using cuimg::ImageView;

constexpr cuimg::Format color{cuimg::Type::u8, 3};
constexpr cuimg::Format plane{cuimg::Type::u8, 1};
constexpr cuimg::ChannelOrder bgr = cuimg::ChannelOrder::bgr;
constexpr cuimg::HueRange half = cuimg::HueRange::half;

struct Board {
    ConstImageView photo;
    std::vector<Panel> panels{};

    // The image of a new panel, for an operation to fill.
    ImageView add(const char* label, cuimg::Format format) {
        return panels.emplace_back(Panel{label, image_like(photo, format)}).image;
    }
};

void add_color_panels(Board& board) {
    const ImageView hsv = board.add("to_hsv", color);
    cuimg::to_hsv(board.photo, hsv, bgr, half);
    const ImageView hue = board.add("split: hue", plane);
    const ImageView saturation = board.add("split: saturation", plane);
    const ImageView value = board.add("split: value", plane);
    cuimg::split(hsv, {hue, saturation, value});

    const ImageView turned = board.add("from_hsv, hue turned", color);
    cuimg::convert(hsv, turned, 1, {60, 0, 0});
    cuimg::from_hsv(turned, turned, bgr, half);
    cuimg::merge({value, saturation, hue}, board.add("merge: V, S, H", color));
    cuimg::map_channels(board.photo, board.add("map_channels: 2, 1, 0", color), {2, 1, 0});

    const ImageView red = board.add("in_range: red", plane);
    cuimg::in_range(hsv, red, {170, 100, 50}, {10, 255, 255});
    const ImageView keyed = board.add("fill, and copy with a mask", color);
    cuimg::fill(keyed, {70, 50, 40});
    cuimg::copy(board.photo, keyed, cuimg::Mask{red});
}

void add_linear_panels(Board& board) {
    const ImageView negative = board.add("invert", color);
    cuimg::invert(board.photo, negative);
    cuimg::scale_channels(board.photo, board.add("scale_channels: warmer", color), {0.6, 0.9, 1.2});
    cuimg::blend(board.photo, negative, board.add("blend with the negative", color), 0.7, 0.3);
    cuimg::convert(board.photo, board.add("convert: 2x - 128", color), 2, -128);
}

void add_arithmetic_panels(Board& board) {
    const ImageView greener = board.add("add: 0, 60, 0", color);
    cuimg::add(board.photo, {0, 60, 0}, greener);
    cuimg::subtract(board.photo, 80, board.add("subtract: 80", color));
    cuimg::multiply(board.photo, 1.5, board.add("multiply: 1.5", color));
    cuimg::divide(board.photo, greener, board.add("divide by the sum, scale -7", color), cuimg::Scale{-7});
    cuimg::multiply_scaled(board.photo, greener, board.add("multiply_scaled by the sum", color));
    const ImageView distance = board.add("absdiff: 128", color);
    cuimg::absdiff(board.photo, 128, distance);
    cuimg::minimum(board.photo, 128, board.add("minimum: 128", color));
    cuimg::maximum(board.photo, 128, board.add("maximum: 128", color));
    cuimg::square(board.photo, board.add("square, scale 8", color), cuimg::Scale{8});
    cuimg::sqrt(board.photo, board.add("sqrt, scale -4", color), cuimg::Scale{-4});
    cuimg::log(board.photo, board.add("log, scale -5", color), cuimg::Scale{-5});

    cuimg::Image floats = image_like(board.photo, {cuimg::Type::f32, 3});
    cuimg::convert(board.photo, floats, 5.5 / 255, 0);
    cuimg::exp(floats, floats);
    cuimg::convert(floats, board.add("exp, in float", color));
    cuimg::convert(board.photo, floats);
    cuimg::accumulate_weighted(distance, floats, 0.5);
    cuimg::convert(floats, board.add("accumulate_weighted", color));

    cuimg::bitwise_and(board.photo, 0xC0, board.add("bitwise_and: 0xC0", color));
    cuimg::compare(board.photo, 128, board.add("compare: greater than 128", color),
                   cuimg::Comparison::greater);
}

void add_gray_panels(Board& board) {
    const ImageView gray = board.add("to_gray", plane);
    cuimg::to_gray(board.photo, gray, bgr);
    cuimg::threshold(gray, board.add("threshold: 128", plane), 128, 255, cuimg::ThresholdMode::binary);
    cuimg::sobel(gray, board.add("sobel: x", plane), cuimg::Axis::x);
    cuimg::sobel(gray, board.add("sobel: y", plane), cuimg::Axis::y);
    cuimg::sobel_magnitude(gray, board.add("sobel_magnitude: L2", plane), cuimg::Norm::l2);
    cuimg::sobel_magnitude(board.photo, board.add("sobel_magnitude: L1, colour", color), cuimg::Norm::l1);
    cuimg::sobel(gray, board.add("sobel: Scharr, x", plane), cuimg::Axis::x, cuimg::Aperture::scharr);
    cuimg::sobel(gray, board.add("sobel: second derivative, y", plane), cuimg::Axis::y,
                 {cuimg::Aperture::five, cuimg::Derivative::second});
    cuimg::Image degrees = image_like(gray, {cuimg::Type::f32, 1});
    cuimg::sobel_direction(gray, degrees, cuimg::Aperture::seven);
    cuimg::convert(degrees, board.add("sobel_direction", plane), 255.0 / 360, 0);
    cuimg::laplacian(gray, board.add("laplacian: eight neighbours", plane), cuimg::Neighbors::eight);
}

void add_filter_panels(Board& board) {
    cuimg::gaussian_blur(board.photo, board.add("gaussian_blur: 21", color), 21);
    cuimg::box_blur(board.photo, board.add("box_blur: 31 x 1", color), {31, 1});
    cuimg::erode(board.photo, board.add("erode: 11", color), 11);
    cuimg::dilate(board.photo, board.add("dilate: 11", color), 11);
    cuimg::separable_filter(board.photo, board.add("separable_filter: sharpen", color), {-1, 0, 3, 0, -1},
                            {-1, 0, 3, 0, -1});
    cuimg::filter(board.photo, board.add("filter: emboss", color), 3, {-2, -1, 0, -1, 1, 1, 0, 1, 2});
}

void add_nonlinear_panels(Board& board) {
    const auto disc = cuimg::StructuringElement::ellipse(15);
    cuimg::gaussian_blur(board.photo, board.add("gaussian_blur: sigmas 15 and 1", color),
                         cuimg::Sigmas{15, 1});
    cuimg::median(board.photo, board.add("median: 15", color), 15);
    cuimg::bilateral(board.photo, board.add("bilateral: 21, 80, 6", color), {21, 80, 6});
    cuimg::open(board.photo, board.add("open: ellipse 15", color), disc);
    cuimg::close(board.photo, board.add("close: ellipse 15", color), disc);
    cuimg::top_hat(board.photo, board.add("top_hat: 51", color), 51);
    cuimg::morphological_gradient(board.photo, board.add("morphological_gradient: 5", color), 5);
    cuimg::Image gray = image_like(board.photo, plane);
    cuimg::to_gray(board.photo, gray, bgr);
    cuimg::adaptive_threshold(gray, board.add("adaptive_threshold: 31, 8", plane), {31, 8}, 255,
                              cuimg::ThresholdMode::binary);
}

void add_sampling_and_measuring_panels(Board& board) {
    const cuimg::Size size = board.photo.size();
    cuimg::Image small({size.width / 16 + 1, size.height / 16 + 1}, color, board.photo.memory());
    cuimg::resize(board.photo, small, cuimg::Interpolation::area);
    cuimg::resize(small, board.add("resize: area, then nearest", color), cuimg::Interpolation::nearest);
    cuimg::resize(small, board.add("resize: area, then bilinear", color), cuimg::Interpolation::bilinear);

    constexpr cuimg::YuvEncoding video{cuimg::YuvMatrix::bt709, cuimg::YuvRange::limited};
    const ImageView luma = board.add("to_nv12: luma", plane);
    cuimg::Image chroma(cuimg::chroma_size(size), {cuimg::Type::u8, 2}, board.photo.memory());
    cuimg::to_nv12(board.photo, {luma, chroma}, bgr, video);
    cuimg::from_nv12({luma, chroma}, board.add("from_nv12", color), bgr, video);

    cuimg::threshold(luma, board.add("otsu_threshold", plane), cuimg::otsu_threshold(luma), 255,
                     cuimg::ThresholdMode::binary);
    std::vector<std::uint8_t> table(256);
    for (int value = 0; value < 256; ++value) table[value] = static_cast<std::uint8_t>(value * value / 255);
    cuimg::look_up(luma, board.add("look_up: squares", plane), table);
}

void add_object_panels(Board& board) {
    cuimg::Image gray = image_like(board.photo, plane);
    cuimg::to_gray(board.photo, gray, bgr);
    cuimg::equalize(gray, board.add("equalize", plane));
    cuimg::clahe(gray, board.add("clahe: 4, 8 x 8", plane), {4});
    cuimg::canny(gray, board.add("canny: 50, 150", plane), {50, 150});

    // The objects are the patches of vivid colour.
    cuimg::Image mask = image_like(gray, plane);
    cuimg::Pipeline(color)
        .to_hsv(bgr, cuimg::HueRange::full)
        .in_range({0, 170, 0}, 255)
        .run(board.photo, mask);
    cuimg::keep_components(mask, board.add("keep_components: 8000 or more", plane), {8000});
    cuimg::fill_holes(mask, board.add("fill_holes", plane));

    const cuimg::Blobs found = cuimg::find_blobs(mask, cuimg::BlobRoom{200}, cuimg::AreaRange{100});
    const ImageView boxed = board.add("find_blobs", color);
    cuimg::copy(board.photo, boxed);
    for (const cuimg::Blob& blob : found.list) draw_box(boxed, blob.box);

    std::vector<cuimg::Scalar> colors{{0, 0, 0}};
    for (int i = 1; i < 256; ++i)
        colors.emplace_back(55 + i * 67 % 200, 55 + i * 131 % 200, 55 + i * 29 % 200);
    cuimg::Image labels = image_like(gray, {cuimg::Type::s32, 1});
    cuimg::label_components(mask, labels);
    cuimg::convert(labels, mask);
    cuimg::look_up(mask, board.add("label_components, in colours", color), cuimg::Palette(colors));

    cuimg::Image means({board.photo.width(), 1}, {cuimg::Type::f32, 3}, board.photo.memory());
    cuimg::column_means(board.photo, means);
    cuimg::Image row = image_like(means, color);
    cuimg::convert(means, row);
    cuimg::resize(row, board.add("column_means", color), cuimg::Interpolation::nearest);
}

void add_geometry_panels(Board& board) {
    using cuimg::Interpolation;
    const auto [width, height] = board.photo.size();
    const cuimg::Memory memory = board.photo.memory();
    cuimg::flip(board.photo, board.add("flip: left and right", color), cuimg::Flip::left_right);
    cuimg::Image turned({height, width}, color, memory);
    cuimg::rotate(board.photo, turned, cuimg::Turn::clockwise);
    cuimg::resize(turned, board.add("rotate, and Pillow's resize", color), Interpolation::pillow_cubic);
    cuimg::Image padded({2 * width, 2 * height}, color, memory);
    cuimg::pad(board.photo, padded, {0, 0, width, height}, cuimg::Border::reflect);
    cuimg::resize(padded, board.add("pad: reflect", color), Interpolation::area);

    const double x = width / 2.0;
    const double y = height / 2.0;
    cuimg::warp_affine(board.photo, board.add("warp_affine: 15 degrees", color),
                       cuimg::rotation_about({x, y}, 15), Interpolation::cubic);
    cuimg::warp_perspective(
        board.photo, board.add("warp_perspective", color),
        cuimg::homography_between({{{0, 0}, {2 * x, 0}, {2 * x, 2 * y}, {0, 2 * y}}},
                                  {{{x / 2, 0}, {1.5 * x, 0}, {2 * x, 2 * y}, {0, 2 * y}}}));
    cuimg::Image map = image_like(board.photo, {cuimg::Type::f32, 2});
    cuimg::undistortion_map({{{{x, 0, x}, {0, x, y}, {0, 0, 1}}}, {0.3, 0, 0, 0}}, map);
    cuimg::remap(board.photo, map, board.add("remap: a lens", color));
}

void add_camera_panels(Board& board) {
    const ImageView lab = board.add("to_lab", color);
    cuimg::to_lab(board.photo, lab, bgr);
    cuimg::apply_color_matrix(
        board.photo, board.add("apply_color_matrix: sepia", color),
        {{{0.131, 0.534, 0.272, 0}, {0.168, 0.686, 0.349, 0}, {0.189, 0.769, 0.393, 0}}});
    cuimg::Image gray = image_like(board.photo, plane);
    cuimg::to_gray(board.photo, gray, bgr);
    cuimg::composite(board.photo, lab, gray, board.add("composite over Lab, by gray", color));
    if (std::min(gray.width(), gray.height()) < 3) return;  // That is too small for a Bayer pattern.

    // A sensor with the pattern BGGR keeps channel x % 2 + y % 2 of each pixel.
    const cuimg::Image photo = cuimg::download(board.photo);
    cuimg::Image raw = image_like(photo, plane);
    for (int y = 0; y < raw.height(); ++y) {
        for (int x = 0; x < raw.width(); ++x)
            raw.row<std::uint8_t>(y)[x] = photo.row<std::uint8_t>(y)[3 * x + x % 2 + y % 2];
    }
    const ImageView mosaic = board.add("a Bayer mosaic", plane);
    cuimg::copy(raw, mosaic);
    cuimg::demosaic(mosaic, board.add("demosaic: Malvar", color), cuimg::BayerPattern::bggr, bgr,
                    cuimg::Demosaicing::malvar);
}

}  // namespace

std::vector<Panel> demo_panels(ConstImageView photo) {
    Board board{photo};
    cuimg::copy(photo, board.add("input", color));
    add_linear_panels(board);
    add_color_panels(board);
    add_arithmetic_panels(board);
    add_gray_panels(board);
    add_filter_panels(board);
    add_nonlinear_panels(board);
    add_sampling_and_measuring_panels(board);
    add_object_panels(board);
    add_geometry_panels(board);
    add_camera_panels(board);
    return std::move(board.panels);
}

}  // namespace examples
