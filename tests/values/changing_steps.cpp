#include "tests/values/changing_steps.hpp"

#include <cmath>

#include "tests/support/random_choice.hpp"

namespace cuimg::test {
namespace {

using Arguments = DrawnArguments;

ArithmeticOptions scaled(Arguments& a) {
    return {Scale{one_of(a.form(), {0, 0, 1, -2})}, up_to(a.form(), Alpha::leave)};
}

Border any_border(Arguments& a) {
    return up_to(a.form(), Border::constant);
}

Window odd_window(Arguments& a, int least, int most) {
    const int width = between(a.form(), least, most) | 1;
    return {width, chance(a.form(), 2) ? width : between(a.form(), least, most) | 1};
}

// So that the order of the parameters does not depend on the compiler's order of evaluation.
template <class Draw>
auto two(const Draw& draw) {
    auto first = draw();
    return std::pair(first, draw());
}

WarpOptions warp_options(Arguments& a) {
    return {up_to(a.form(), Interpolation::bilinear), any_border(a),
            up_to(a.form(), MapDirection::output_to_source)};
}

AffineMatrix random_affine(Arguments& a) {
    const PixelPoint centre{a.draw(0, 50), a.draw(0, 20)};
    const double degrees = a.draw(-180, 180);
    return rotation_about(centre, degrees, chance(a.random(), 4) ? a.draw(0.01, 0.04) + 0.005 : a.draw(1, 2));
}

void add_gaussian(Pipeline& p, Arguments& a, Window window) {
    const auto [x, y] = two([&] { return a.number(chance(a.random(), 4) ? 0.05 : a.draw(1, 6)); });
    p.gaussian_blur(window, x, y, any_border(a));
}

std::vector<ChangingStep> arithmetic_steps() {
    using WithOptions = Pipeline& (Pipeline::*)(const StepScalar&, const StepOptions<ArithmeticOptions>&);
    using Plain = Pipeline& (Pipeline::*)(const StepScalar&, const StepOptions<WriteOptions>&);
    std::vector<ChangingStep> steps;
    const auto add_scaled = [&](const char* name, WithOptions add, double most) {
        steps.push_back(
            {name, [=](Pipeline& p, Arguments& a) { (p.*add)(a.scalar(-most / 4, most), scaled(a)); }});
    };
    const auto add_plain = [&](const char* name, Plain add, bool is_whole) {
        steps.push_back(
            {name, [=](Pipeline& p, Arguments& a) { (p.*add)(a.scalar(-100, 250, is_whole), {}); }});
    };
    add_scaled("add", &Pipeline::add, 200);
    add_scaled("subtract", &Pipeline::subtract, 200);
    add_scaled("subtract_from", &Pipeline::subtract_from, 200);
    add_scaled("multiply", &Pipeline::multiply, 8);
    add_scaled("absdiff", &Pipeline::absdiff, 200);
    add_scaled("minimum", &Pipeline::minimum, 200);
    add_scaled("maximum", &Pipeline::maximum, 200);
    add_plain("multiply_scaled", &Pipeline::multiply_scaled, false);
    add_plain("bitwise_and", &Pipeline::bitwise_and, true);
    add_plain("bitwise_or", &Pipeline::bitwise_or, true);
    add_plain("bitwise_xor", &Pipeline::bitwise_xor, true);
    add_plain("fill", &Pipeline::fill, false);
    steps.push_back({"divide", [](Pipeline& p, Arguments& a) {
                         p.divide(a.scalar(-2, 9), {scaled(a), up_to(a.form(), Rounding::toward_zero)});
                     }});
    steps.push_back({"compare", [](Pipeline& p, Arguments& a) {
                         p.compare(a.scalar(0, 255), up_to(a.form(), Comparison::greater));
                     }});
    return steps;
}

std::vector<ChangingStep> other_pointwise_steps() {
    return {{"scale_channels",
             [](Pipeline& p, Arguments& a) {
                 const bool has_three = p.output_format().channels == 4 && chance(a.random(), 3);
                 p.scale_channels(has_three ? a.scalar({a.draw(0, 2), 0.5, 1.25}) : a.scalar(0, 2));
             }},
            {"blend",
             [](Pipeline& p, Arguments& a) {
                 const auto original = p.keep();
                 const auto [first, second] = two([&] { return a.number(-1, 2); });
                 p.invert().blend(original, first, second);
             }},
            {"convert",
             [](Pipeline& p, Arguments& a) {
                 const auto [multiplier, offset] = two([&] { return a.scalar(-3, 3); });
                 p.convert(up_to(a.form(), Type::f32), multiplier, offset);
             }},
            {"threshold",
             [](Pipeline& p, Arguments& a) {
                 const auto [level, value] = two([&] { return a.number(-50, 300); });
                 p.threshold(level, value, up_to(a.form(), ThresholdMode::to_zero_inverted));
             }},
            {"in_range",
             [](Pipeline& p, Arguments& a) {
                 const StepScalar lower = a.scalar(-20, 150);
                 p.in_range(lower, a.scalar(100, 300));
             }},
            {"accumulate_weighted",
             [](Pipeline& p, Arguments& a) {
                 const auto frame = p.keep();
                 const auto sum = p.convert(Type::f32, 0.5, 3).keep();
                 p.from(frame).accumulate_weighted(sum, a.number(0, 1));
             }},
            {"apply_color_matrix",
             [](Pipeline& p, Arguments& a) {
                 ColorMatrix matrix;
                 for (int i = 0; i < 12; ++i) matrix.rows[i / 4][i % 4] = a.draw(-1, 2);
                 a.with(matrix, [&](const auto& given) { p.apply_color_matrix(given); });
             }},
            {"masked_add", [](Pipeline& p, Arguments& a) {
                 const auto original = p.keep();
                 const auto mask = p.in_range(30, 1e6).keep();
                 p.from(original).add(a.scalar(0, 90)).where(mask);
             }}};
}

std::vector<ChangingStep> window_steps() {
    return {{"small_gaussian", [](Pipeline& p, Arguments& a) { add_gaussian(p, a, odd_window(a, 1, 7)); }},
            {"large_gaussian", [](Pipeline& p, Arguments& a) { add_gaussian(p, a, odd_window(a, 8, 37)); }},
            {"bilateral",
             [](Pipeline& p, Arguments& a) {
                 const auto [color, space] = two([&] { return a.number(1, 40); });
                 p.bilateral(between(a.form(), 1, 5), color, space);
             }},
            {"adaptive_threshold",
             [](Pipeline& p, Arguments& a) {
                 const Expr offset = a.number(-20, 20);
                 const Window window = odd_window(a, 3, 13);
                 const LocalMean mean = up_to(a.form(), LocalMean::gaussian);
                 p.adaptive_threshold(window, offset, mean, a.number(1, 255),
                                      up_to(a.form(), ThresholdMode::binary_inverted));
             }},
            {"canny",
             [](Pipeline& p, Arguments& a) {
                 const auto [low, high] = two([&] { return a.number(50, 600); });
                 p.canny(low, high, up_to(a.form(), Norm::l2));
             }},
            {"clahe",
             [](Pipeline& p, Arguments& a) {
                 p.clahe(a.number(0, 5), {2, 1});
             }},
            {"keep_components", [](Pipeline& p, Arguments& a) {
                 const Expr least = a.number(0, 4);
                 p.threshold(180, 255, ThresholdMode::binary).keep_components(least, a.number(4, 30));
             }}};
}

std::vector<ChangingStep> moving_steps() {
    return {{"warp_affine",
             [](Pipeline& p, Arguments& a) {
                 a.with(random_affine(a),
                        [&](const auto& matrix) { p.warp_affine(matrix, warp_options(a)); });
             }},
            {"warp_perspective",
             [](Pipeline& p, Arguments& a) {
                 const auto [x, y] = random_affine(a).rows;
                 const double tilt = chance(a.random(), 3) ? 0 : a.draw(-2, 2) / 300;
                 const Homography homography{{{x[0], x[1], x[2]}, {y[0], y[1], y[2]}, {tilt, -tilt, 2}}};
                 a.with(homography, [&](const auto& matrix) { p.warp_perspective(matrix, warp_options(a)); });
             }},
            {"flip",
             [](Pipeline& p, Arguments& a) {
                 a.with(up_to(a.random(), Flip::none), [&](auto sides) { p.flip(sides); });
             }},
            {"crop",
             [](Pipeline& p, Arguments& a) {
                 const Size half{least_cropped_size.width / 2, least_cropped_size.height / 2};
                 const Rect region{between(a.random(), 0, half.width), between(a.random(), 0, half.height),
                                   between(a.random(), 1, half.width), between(a.random(), 1, half.height)};
                 a.with(region, [&](auto given) { p.crop(given); });
             },
             false}};
}

}  // namespace

double DrawnArguments::draw(double least, double most) {
    const double value = least + (most - least) * between(random_, 0, 9973) / 9973;
    return chance(random_, 2) ? std::round(value) : value;
}

Expr DrawnArguments::number(double value) {
    Expr given;
    with(value, [&](const Expr& constant_or_parameter) { given = constant_or_parameter; });
    return given;
}

StepScalar DrawnArguments::scalar(const Scalar& value) {
    StepScalar given;
    with(value, [&](const StepScalar& constant_or_parameter) { given = constant_or_parameter; });
    return given;
}

StepScalar DrawnArguments::scalar(double least, double most, bool is_whole) {
    is_whole = is_whole || chance(random_, 3);
    Scalar values;
    for (int c = chance(random_, 3) ? 1 : pipeline_.output_format().channels; c > 0; --c)
        values.push_back(is_whole ? std::round(draw(least, most)) : draw(least, most));
    return scalar(values);
}

const std::vector<ChangingStep>& changing_steps() {
    static const std::vector<ChangingStep> all = [] {
        std::vector<ChangingStep> steps;
        for (const auto& family :
             {arithmetic_steps(), other_pointwise_steps(), window_steps(), moving_steps()})
            steps.insert(steps.end(), family.begin(), family.end());
        return steps;
    }();
    return all;
}

}  // namespace cuimg::test
