#include "tests/support/random_filter.hpp"

#include <algorithm>
#include <cmath>

#include "tests/support/placed_image.hpp"
#include "tests/support/random_choice.hpp"

namespace cuimg::test {

RandomFilter::RandomFilter(int kind, std::mt19937& random)
    : kind_(static_cast<Kind>(kind % kinds)),
      format_{chance(random, 2) ? Type::u8 : one_of(random, {Type::u16, Type::s16, Type::f32}),
              between(random, 1, max_channels)},
      border_(up_to(random, Border::constant)) {
    const auto sides_up_to = [&](int most) {
        const int limit = std::min(one_of(random, {7, 31, 31, 255, 255}), most);
        window_ = {between(random, 2, limit), between(random, 1, limit)};
    };
    switch (kind_) {
        case Kind::gaussian: sides_up_to(max_gaussian_window); break;
        case Kind::shape:
        case Kind::top_hat: sides_up_to(max_shape_window); break;
        case Kind::median: sides_up_to(format_.type == Type::u8 ? 15 : max_wide_median_window); break;
        case Kind::bilateral: sides_up_to(9); break;
        default: sides_up_to(max_box_window);
    }
    if (kind_ == Kind::adaptive) format_ = u8c1;
}

Tolerance RandomFilter::tolerance_in_a_region() const {
    if (kind_ != Kind::box || format_.type == Type::u8) return {};
    return {format_.type == Type::f32 ? 1e-5 : 1};
}

std::string RandomFilter::description() const {
    return "kind " + std::to_string(static_cast<int>(kind_)) + ", " + to_string(format_) + ", window " +
           std::to_string(window_.width) + "x" + std::to_string(window_.height) + ", border " +
           std::to_string(static_cast<int>(border_));
}

void RandomFilter::call(ConstImageView src, ImageView dst, FilterOptions options) const {
    options.border = border_;
    switch (kind_) {
        case Kind::gaussian: return gaussian_blur(src, dst, odd(), options);
        case Kind::box: return box_blur(src, dst, odd(), options);
        case Kind::rectangle: return erode(src, dst, window_, options);
        case Kind::shape: return dilate(src, dst, StructuringElement::ellipse(window_), options);
        case Kind::close: return close(src, dst, window_, options);
        case Kind::top_hat: return top_hat(src, dst, StructuringElement::cross(window_), options);
        case Kind::gradient: return morphological_gradient(src, dst, window_, options);
        case Kind::median: return median(src, dst, odd().width, options);
        case Kind::bilateral: return bilateral(src, dst, weights(), options);
        case Kind::adaptive:
            return adaptive_threshold(src, dst, {odd(), 1}, 255, ThresholdMode::binary, options);
    }
}

void RandomFilter::add_to(Pipeline& p) const {
    switch (kind_) {
        case Kind::gaussian: p.gaussian_blur(odd(), border_); break;
        case Kind::box: p.box_blur(odd(), border_); break;
        case Kind::rectangle: p.erode(window_, border_); break;
        case Kind::shape: p.dilate(StructuringElement::ellipse(window_), border_); break;
        case Kind::close: p.close(window_, border_); break;
        case Kind::top_hat: p.top_hat(StructuringElement::cross(window_), border_); break;
        case Kind::gradient: p.morphological_gradient(window_, border_); break;
        case Kind::median: p.median(odd().width, border_); break;
        case Kind::bilateral: p.bilateral(weights(), border_); break;
        case Kind::adaptive: p.adaptive_threshold({odd(), 1}, 255, ThresholdMode::binary, border_); break;
    }
}

Picture RandomFilter::on_the_cpu(const Picture& input) const {
    Image dst(input.size, format_, Memory::host);
    call(input.in(Memory::host), dst);
    return Picture::read(dst);
}

testing::AssertionResult RandomFilter::is_the_same_on_the_gpu(Size size, std::mt19937& random) const {
    // With NaNs, infinities and both zeros, or else with a result that varies.
    const Picture input = format_.type == Type::f32 && chance(random, 3)
                              ? Picture::random(size, format_, random)
                              : sloped_noise(size, format_, random);
    const PlacedImage src(input, Memory::device, Placement::random(random), Surround::nothing);
    const PlacedImage dst(input, Memory::device, Placement::random(random), Surround::guard_bytes);
    call(src.view(), dst.view());
    testing::AssertionResult result = same(Picture::read(dst.view()), on_the_cpu(input));
    if (!result) return result << ", at " << size.width << "x" << size.height;
    return dst.guards_intact();
}

BilateralWeights RandomFilter::weights() const {
    return {window_.width, is_float(format_.type) ? 0.4 : type_max(format_.type) / 3, 2};
}

Picture sloped_noise(Size size, Format format, std::mt19937& random) {
    Picture picture = Picture::random(size, format, random, Draw::colors);
    const double top = is_float(format.type) ? 1 : type_max(format.type);
    const auto row_samples = static_cast<std::size_t>(size.width) * format.channels;
    for (std::size_t i = 0; i < picture.values.size(); ++i) {
        const std::size_t height = (i % row_samples / format.channels + 2 * (i / row_samples)) % 1400;
        picture.values[i] = nearest(
            format.type, picture.values[i] / 4 + top * std::abs(static_cast<double>(height) - 700) / 1000);
    }
    return picture;
}

}  // namespace cuimg::test
