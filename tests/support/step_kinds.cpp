#include "tests/support/step_kinds.hpp"

#include <algorithm>
#include <functional>
#include <string_view>
#include <type_traits>

#include "tests/support/random_choice.hpp"
#include "tests/support/samples.hpp"

namespace cuimg::test {
namespace {

// A step gets its mask from where(), and a call from its options.
template <class Options, class Arguments, class... Given>
Options masked(const Arguments& a, Given... given) {
    Options options(given...);
    if constexpr (std::is_same_v<Arguments, CallArguments>) options.mask = a.mask;
    return options;
}

template <class Options, class Arguments, class... Given>
Options bordered(const Arguments& a, Given... given) {
    auto options = masked<Options>(a, a.alpha, a.border, given...);
    options.border_value = a.upper;
    return options;
}

const auto mask_only = [](const auto& a) { return masked<WriteOptions>(a); };
const auto write = [](const auto& a) { return masked<WriteOptions>(a, a.alpha); };
const auto gray = [](const auto& a) { return masked<GrayOptions>(a, GrayWeights{a.weight, 0.5, 0.125}); };
const auto arithmetic = [](const auto& a) { return masked<ArithmeticOptions>(a, a.alpha, a.scale); };
const auto division = [](const auto& a) {
    return masked<ArithmeticOptions>(a, a.alpha, a.scale, a.rounding);
};
const auto filtering = [](const auto& a) { return bordered<FilterOptions>(a); };
const auto derivative = [](const auto& a) {
    return bordered<DerivativeOptions>(a, a.aperture, a.multiplier);
};

}  // namespace

Parameters Parameters::random(Format format, std::mt19937& random) {
    Parameters p{};
    for (int c = 0; c < format.channels; ++c) {
        p.constant.push_back(one_of(random, {1.0, 2.0, 3.0, 7.0, 40.0, 1.0, 2.0, 0.75, -3.0}));
        p.upper.push_back(between(random, 90, 220));
    }
    p.weight = one_of(random, {0.3, 0.5, 0.7});
    p.order = up_to(random, ChannelOrder::bgr);
    p.range = up_to(random, HueRange::degrees);
    p.mode = up_to(random, ThresholdMode::to_zero_inverted);
    p.comparison = up_to(random, Comparison::greater);
    p.type = up_to(random, Type::f32);
    for (int c = between(random, 1, max_channels); c > 0; --c) {
        const int channel = between(random, 0, format.channels);
        p.map.push_back(channel == format.channels ? ChannelSource::constant(9) : channel);
    }
    p.axis = up_to(random, Axis::y);
    p.norm = up_to(random, Norm::l2);
    p.neighbors = up_to(random, Neighbors::eight);
    p.window = one_of<Window>(random, {3, 3, 3, 5, 5, 7, 9, 1, {1, 5}, {7, 3}, {2, 4}, {6, 2}});
    const auto weights = [&](int count) {
        std::vector<float> values(count);
        std::generate(values.begin(), values.end(),
                      [&] { return static_cast<float>(between(random, -1, 3)) / 7; });
        return values;
    };
    p.horizontal = weights(p.window.width);
    p.vertical = weights(p.window.height);
    p.matrix = weights(p.window.width * p.window.height);

    p.table.resize(256);
    std::generate(p.table.begin(), p.table.end(), std::ref(random));

    p.alpha = up_to(random, Alpha::leave);
    p.scale = {between(random, -1, 2)};
    p.rounding = up_to(random, Rounding::toward_zero);
    p.aperture = chance(random, 2) ? Aperture::three : up_to(random, Aperture::scharr);
    p.multiplier = {one_of(random, {1.0, 1.0, 0.125})};
    p.border = up_to(random, Border::constant);
    return p;
}

const std::vector<StepKind>& pointwise_kinds() {
    static const std::vector<StepKind> kinds{
        {"to_gray", Operands::none, [](Pipeline& p, const StepArguments& a) { p.to_gray(a.order, gray(a)); },
         [](const CallArguments& a) { to_gray(a.src, a.dst(), a.order, gray(a)); }},
        {"to_gray planes", Operands::two,
         [](Pipeline& p, const StepArguments& a) { p.to_gray(a.inputs[0], a.inputs[1], gray(a)); },
         [](const CallArguments& a) { to_gray(a.src, a.inputs[0], a.inputs[1], a.dst(), gray(a)); }},
        {"to_hsv", Operands::none,
         [](Pipeline& p, const StepArguments& a) { p.to_hsv(a.order, a.range, write(a)); },
         [](const CallArguments& a) { to_hsv(a.src, a.dst(), a.order, a.range, write(a)); }},
        {"from_hsv", Operands::none,
         [](Pipeline& p, const StepArguments& a) { p.from_hsv(a.order, a.range, write(a)); },
         [](const CallArguments& a) { from_hsv(a.src, a.dst(), a.order, a.range, write(a)); }},
        {"invert", Operands::none, [](Pipeline& p, const StepArguments& a) { p.invert(write(a)); },
         [](const CallArguments& a) { invert(a.src, a.dst(), write(a)); }},
        {"scale_channels", Operands::none,
         [](Pipeline& p, const StepArguments& a) { p.scale_channels(a.constant, write(a)); },
         [](const CallArguments& a) { scale_channels(a.src, a.dst(), a.constant, write(a)); }},
        {"blend image", Operands::one,
         [](Pipeline& p, const StepArguments& a) { p.blend(a.inputs[0], a.weight, 0.25, write(a)); },
         [](const CallArguments& a) { blend(a.src, a.inputs[0], a.dst(), a.weight, 0.25, write(a)); }},
        {"convert", Operands::none, [](Pipeline& p, const StepArguments& a) { p.convert(a.type, write(a)); },
         [](const CallArguments& a) { convert(a.src, a.dst(), write(a)); }},
        {"convert scaled", Operands::none,
         [](Pipeline& p, const StepArguments& a) { p.convert(a.type, a.weight, a.constant, write(a)); },
         [](const CallArguments& a) { convert(a.src, a.dst(), a.weight, a.constant, write(a)); }},
        {"threshold", Operands::none,
         [](Pipeline& p, const StepArguments& a) { p.threshold(a.upper[0], 200, a.mode, write(a)); },
         [](const CallArguments& a) { threshold(a.src, a.dst(), a.upper[0], 200, a.mode, write(a)); }},
        {"in_range", Operands::none,
         [](Pipeline& p, const StepArguments& a) { p.in_range(a.constant, a.upper); },
         [](const CallArguments& a) { in_range(a.src, a.dst(), a.constant, a.upper, mask_only(a)); }},
        {"look_up", Operands::none, [](Pipeline& p, const StepArguments& a) { p.look_up(a.table, write(a)); },
         [](const CallArguments& a) { look_up(a.src, a.dst(), a.table, write(a)); }},
        {"copy", Operands::one, [](Pipeline& p, const StepArguments& a) { p.copy(a.inputs[0], write(a)); },
         [](const CallArguments& a) { copy(a.inputs[0], a.dst(), write(a)); }},
        {"fill", Operands::none, [](Pipeline& p, const StepArguments& a) { p.fill(a.constant, write(a)); },
         [](const CallArguments& a) { fill(a.dst(), a.constant, write(a)); }},
        {"map_channels", Operands::none,
         [](Pipeline& p, const StepArguments& a) { p.map_channels(a.map, write(a)); },
         [](const CallArguments& a) { map_channels(a.src, a.dst(), a.map, write(a)); }},
        {"split", Operands::none, [](Pipeline& p, const StepArguments& /*a*/) { p.split(); },
         [](const CallArguments& a) { split(a.src, a.outputs, mask_only(a)); }},
        {"merge", Operands::two, [](Pipeline& p, const StepArguments& a) { p.merge(a.inputs); },
         [](const CallArguments& a) {
             merge({a.src, a.inputs[0], a.inputs[1]}, a.dst(), mask_only(a));
         }},
        {"add image", Operands::one,
         [](Pipeline& p, const StepArguments& a) { p.add(a.inputs[0], arithmetic(a)); },
         [](const CallArguments& a) { add(a.src, a.inputs[0], a.dst(), arithmetic(a)); }},
        {"add constant", Operands::none,
         [](Pipeline& p, const StepArguments& a) { p.add(a.constant, arithmetic(a)); },
         [](const CallArguments& a) { add(a.src, a.constant, a.dst(), arithmetic(a)); }},
        {"subtract image", Operands::one,
         [](Pipeline& p, const StepArguments& a) { p.subtract(a.inputs[0], arithmetic(a)); },
         [](const CallArguments& a) { subtract(a.src, a.inputs[0], a.dst(), arithmetic(a)); }},
        {"subtract constant", Operands::none,
         [](Pipeline& p, const StepArguments& a) { p.subtract(a.constant, arithmetic(a)); },
         [](const CallArguments& a) { subtract(a.src, a.constant, a.dst(), arithmetic(a)); }},
        {"multiply image", Operands::one,
         [](Pipeline& p, const StepArguments& a) { p.multiply(a.inputs[0], arithmetic(a)); },
         [](const CallArguments& a) { multiply(a.src, a.inputs[0], a.dst(), arithmetic(a)); }},
        {"multiply constant", Operands::none,
         [](Pipeline& p, const StepArguments& a) { p.multiply(a.constant, arithmetic(a)); },
         [](const CallArguments& a) { multiply(a.src, a.constant, a.dst(), arithmetic(a)); }},
        {"absdiff image", Operands::one,
         [](Pipeline& p, const StepArguments& a) { p.absdiff(a.inputs[0], arithmetic(a)); },
         [](const CallArguments& a) { absdiff(a.src, a.inputs[0], a.dst(), arithmetic(a)); }},
        {"absdiff constant", Operands::none,
         [](Pipeline& p, const StepArguments& a) { p.absdiff(a.constant, arithmetic(a)); },
         [](const CallArguments& a) { absdiff(a.src, a.constant, a.dst(), arithmetic(a)); }},
        {"minimum image", Operands::one,
         [](Pipeline& p, const StepArguments& a) { p.minimum(a.inputs[0], arithmetic(a)); },
         [](const CallArguments& a) { minimum(a.src, a.inputs[0], a.dst(), arithmetic(a)); }},
        {"minimum constant", Operands::none,
         [](Pipeline& p, const StepArguments& a) { p.minimum(a.constant, arithmetic(a)); },
         [](const CallArguments& a) { minimum(a.src, a.constant, a.dst(), arithmetic(a)); }},
        {"maximum image", Operands::one,
         [](Pipeline& p, const StepArguments& a) { p.maximum(a.inputs[0], arithmetic(a)); },
         [](const CallArguments& a) { maximum(a.src, a.inputs[0], a.dst(), arithmetic(a)); }},
        {"maximum constant", Operands::none,
         [](Pipeline& p, const StepArguments& a) { p.maximum(a.constant, arithmetic(a)); },
         [](const CallArguments& a) { maximum(a.src, a.constant, a.dst(), arithmetic(a)); }},
        {"subtract_from image", Operands::one,
         [](Pipeline& p, const StepArguments& a) { p.subtract_from(a.inputs[0], arithmetic(a)); },
         [](const CallArguments& a) { subtract(a.inputs[0], a.src, a.dst(), arithmetic(a)); }},
        {"subtract_from constant", Operands::none,
         [](Pipeline& p, const StepArguments& a) { p.subtract_from(a.constant, arithmetic(a)); },
         [](const CallArguments& a) { subtract(a.constant, a.src, a.dst(), arithmetic(a)); }},
        {"multiply_scaled image", Operands::one,
         [](Pipeline& p, const StepArguments& a) { p.multiply_scaled(a.inputs[0], write(a)); },
         [](const CallArguments& a) { multiply_scaled(a.src, a.inputs[0], a.dst(), write(a)); }},
        {"multiply_scaled constant", Operands::none,
         [](Pipeline& p, const StepArguments& a) { p.multiply_scaled(a.constant, write(a)); },
         [](const CallArguments& a) { multiply_scaled(a.src, a.constant, a.dst(), write(a)); }},
        {"divide image", Operands::one,
         [](Pipeline& p, const StepArguments& a) { p.divide(a.inputs[0], division(a)); },
         [](const CallArguments& a) { divide(a.src, a.inputs[0], a.dst(), division(a)); }},
        {"divide constant", Operands::none,
         [](Pipeline& p, const StepArguments& a) { p.divide(a.constant, division(a)); },
         [](const CallArguments& a) { divide(a.src, a.constant, a.dst(), division(a)); }},
        {"abs", Operands::none, [](Pipeline& p, const StepArguments& a) { p.abs(arithmetic(a)); },
         [](const CallArguments& a) { abs(a.src, a.dst(), arithmetic(a)); }},
        {"square", Operands::none, [](Pipeline& p, const StepArguments& a) { p.square(arithmetic(a)); },
         [](const CallArguments& a) { square(a.src, a.dst(), arithmetic(a)); }},
        {"sqrt", Operands::none, [](Pipeline& p, const StepArguments& a) { p.sqrt(arithmetic(a)); },
         [](const CallArguments& a) { sqrt(a.src, a.dst(), arithmetic(a)); }},
        {"log", Operands::none, [](Pipeline& p, const StepArguments& a) { p.log(arithmetic(a)); },
         [](const CallArguments& a) { log(a.src, a.dst(), arithmetic(a)); }},
        {"exp", Operands::none, [](Pipeline& p, const StepArguments& a) { p.exp(arithmetic(a)); },
         [](const CallArguments& a) { exp(a.src, a.dst(), arithmetic(a)); }},
        {"accumulate", Operands::sum,
         [](Pipeline& p, const StepArguments& a) { p.accumulate(a.inputs[0], write(a)); },
         [](const CallArguments& a) { accumulate(a.src, a.dst(), write(a)); }},
        {"accumulate_weighted", Operands::sum,
         [](Pipeline& p, const StepArguments& a) { p.accumulate_weighted(a.inputs[0], a.weight, write(a)); },
         [](const CallArguments& a) { accumulate_weighted(a.src, a.dst(), a.weight, write(a)); }},
        {"accumulate_square", Operands::sum,
         [](Pipeline& p, const StepArguments& a) { p.accumulate_square(a.inputs[0], write(a)); },
         [](const CallArguments& a) { accumulate_square(a.src, a.dst(), write(a)); }},
        {"accumulate_product", Operands::one_and_sum,
         [](Pipeline& p, const StepArguments& a) {
             p.accumulate_product(a.inputs[0], a.inputs[1], write(a));
         },
         [](const CallArguments& a) { accumulate_product(a.src, a.inputs[0], a.dst(), write(a)); }},
        {"bitwise_and image", Operands::one,
         [](Pipeline& p, const StepArguments& a) { p.bitwise_and(a.inputs[0], write(a)); },
         [](const CallArguments& a) { bitwise_and(a.src, a.inputs[0], a.dst(), write(a)); }},
        {"bitwise_and constant", Operands::none,
         [](Pipeline& p, const StepArguments& a) { p.bitwise_and(a.constant, write(a)); },
         [](const CallArguments& a) { bitwise_and(a.src, a.constant, a.dst(), write(a)); }},
        {"bitwise_or image", Operands::one,
         [](Pipeline& p, const StepArguments& a) { p.bitwise_or(a.inputs[0], write(a)); },
         [](const CallArguments& a) { bitwise_or(a.src, a.inputs[0], a.dst(), write(a)); }},
        {"bitwise_or constant", Operands::none,
         [](Pipeline& p, const StepArguments& a) { p.bitwise_or(a.constant, write(a)); },
         [](const CallArguments& a) { bitwise_or(a.src, a.constant, a.dst(), write(a)); }},
        {"bitwise_xor image", Operands::one,
         [](Pipeline& p, const StepArguments& a) { p.bitwise_xor(a.inputs[0], write(a)); },
         [](const CallArguments& a) { bitwise_xor(a.src, a.inputs[0], a.dst(), write(a)); }},
        {"bitwise_xor constant", Operands::none,
         [](Pipeline& p, const StepArguments& a) { p.bitwise_xor(a.constant, write(a)); },
         [](const CallArguments& a) { bitwise_xor(a.src, a.constant, a.dst(), write(a)); }},
        {"bitwise_not", Operands::none, [](Pipeline& p, const StepArguments& a) { p.bitwise_not(write(a)); },
         [](const CallArguments& a) { bitwise_not(a.src, a.dst(), write(a)); }},
        {"compare image", Operands::one,
         [](Pipeline& p, const StepArguments& a) { p.compare(a.inputs[0], a.comparison, write(a)); },
         [](const CallArguments& a) { compare(a.src, a.inputs[0], a.dst(), a.comparison, write(a)); }},
        {"compare constant", Operands::none,
         [](Pipeline& p, const StepArguments& a) { p.compare(a.constant, a.comparison, write(a)); },
         [](const CallArguments& a) { compare(a.src, a.constant, a.dst(), a.comparison, write(a)); }},
    };
    return kinds;
}

const std::vector<StepKind>& filter_kinds() {
    static const std::vector<StepKind> kinds{
        {"sobel", Operands::none, [](Pipeline& p, const StepArguments& a) { p.sobel(a.axis, derivative(a)); },
         [](const CallArguments& a) { sobel(a.src, a.dst(), a.axis, derivative(a)); }},
        {"sobel both", Operands::none, [](Pipeline& p, const StepArguments& a) { p.sobel(derivative(a)); },
         [](const CallArguments& a) { sobel(a.src, a.outputs[0], a.outputs[1], derivative(a)); }},
        {"sobel_magnitude", Operands::none,
         [](Pipeline& p, const StepArguments& a) { p.sobel_magnitude(a.norm, derivative(a)); },
         [](const CallArguments& a) { sobel_magnitude(a.src, a.dst(), a.norm, derivative(a)); }},
        {"sobel_direction", Operands::none,
         [](Pipeline& p, const StepArguments& a) { p.sobel_direction(derivative(a)); },
         [](const CallArguments& a) { sobel_direction(a.src, a.dst(), derivative(a)); }},
        {"laplacian", Operands::none,
         [](Pipeline& p, const StepArguments& a) { p.laplacian(a.neighbors, derivative(a)); },
         [](const CallArguments& a) { laplacian(a.src, a.dst(), a.neighbors, derivative(a)); }},
        {"gaussian_blur", Operands::none,
         [](Pipeline& p, const StepArguments& a) { p.gaussian_blur(a.window, bordered<GaussianOptions>(a)); },
         [](const CallArguments& a) {
             gaussian_blur(a.src, a.dst(), a.window, bordered<GaussianOptions>(a));
         }},
        {"box_blur", Operands::none,
         [](Pipeline& p, const StepArguments& a) { p.box_blur(a.window, filtering(a)); },
         [](const CallArguments& a) { box_blur(a.src, a.dst(), a.window, filtering(a)); }},
        {"separable_filter", Operands::none,
         [](Pipeline& p, const StepArguments& a) {
             p.separable_filter(a.horizontal, a.vertical, filtering(a));
         },
         [](const CallArguments& a) {
             separable_filter(a.src, a.dst(), a.horizontal, a.vertical, filtering(a));
         }},
        {"filter", Operands::none,
         [](Pipeline& p, const StepArguments& a) { p.filter(a.window, a.matrix, filtering(a)); },
         [](const CallArguments& a) { filter(a.src, a.dst(), a.window, a.matrix, filtering(a)); }},
        {"erode", Operands::none,
         [](Pipeline& p, const StepArguments& a) { p.erode(a.window, filtering(a)); },
         [](const CallArguments& a) { erode(a.src, a.dst(), a.window, filtering(a)); }},
        {"dilate", Operands::none,
         [](Pipeline& p, const StepArguments& a) { p.dilate(a.window, filtering(a)); },
         [](const CallArguments& a) { dilate(a.src, a.dst(), a.window, filtering(a)); }},
    };
    return kinds;
}

int count_of_kinds() {
    return static_cast<int>(pointwise_kinds().size() + filter_kinds().size());
}

const StepKind& kind_number(int number) {
    const auto pointwise = static_cast<int>(pointwise_kinds().size());
    return number < pointwise ? pointwise_kinds()[number] : filter_kinds()[number - pointwise];
}

std::vector<Format> StepKind::further_formats(Format first) const {
    std::vector<Format> formats;
    if (operands != Operands::none && operands != Operands::sum) formats.push_back(first);
    if (operands == Operands::two) formats.push_back(first);
    if (accumulates()) formats.push_back({Type::f32, first.channels});
    return formats;
}

int StepKind::outputs(Format input) const {
    if (name == std::string_view("split")) return input.channels;
    return name == std::string_view("sobel both") ? 2 : 1;
}

}  // namespace cuimg::test
