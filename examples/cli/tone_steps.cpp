// The steps that set a picture's tones by measuring it.
#include <algorithm>
#include <limits>
#include <stdexcept>

#include "examples/cli/deep_contrast.hpp"
#include "examples/cli/step.hpp"

namespace examples {
namespace {

using cuimg::Alpha;
using cuimg::Expr;
using cuimg::Type;

// The pixels that can be seen and are finite, unless that is all of them.
std::optional<Input> measured_pixels(Picture& picture) {
    const cuimg::Format format = picture.format();
    if (!picture.traits.has_transparency && format.type != Type::f32 && format.type != Type::f16)
        return std::nullopt;
    constexpr double most = std::numeric_limits<float>::max();
    constexpr double least_alpha = std::numeric_limits<float>::min();
    const cuimg::Scalar lower =
        picture.traits.has_transparency ? cuimg::Scalar{-most, -most, -most, least_alpha} : -most;
    return picture.branch(picture.steps.keep(), [&](cuimg::Pipeline& steps) { steps.in_range(lower, most); });
}

// All colours get the same black and white, which keeps their balance. If those are equal, the picture stays
// as it is.
void stretch(Picture& picture, double low_percent, double high_percent) {
    const cuimg::Format format = picture.format();
    if (format.type != Type::u8 && format.type != Type::u16) {
        return picture.add_host_step("stretch", format,
                                     [=, has_alpha = picture.traits.has_transparency](auto src, auto dst) {
                                         stretch_deep(src, dst, {low_percent, high_percent}, has_alpha);
                                     });
    }
    const auto ends = picture.steps.percentiles({low_percent, high_percent}, measured_pixels(picture));
    Expr black = ends[0][0];
    Expr white = ends[1][0];
    for (int c = 1; c < std::min(format.channels, 3); ++c) {
        black = min(black, ends[0][c]);
        white = max(white, ends[1][c]);
    }
    const Expr has_range = white > black;
    picture.steps.subtract(select(has_range, black, 0), Alpha::copy);
    picture.steps.multiply(select(has_range, full_scale(format.type) / (white - black), 1), Alpha::copy);
}

Step stretch_step(const StepArguments& arguments) {
    const std::vector<double> percents = arguments.numbers(2);
    if (percents[0] < 0 || percents[0] >= percents[1] || percents[1] > 100)
        throw std::invalid_argument("LOW and HIGH are percents from 0 to 100, and LOW must be the lower");
    return [percents](Picture& picture) { stretch(picture, percents[0], percents[1]); };
}

// Each colour's mean becomes the mean of all. One that has no light stays as it is, and does not count.
void balance_white(Picture& picture) {
    if (picture.format().channels < 3) return;
    const auto mean = picture.steps.mean(measured_pixels(picture));
    const Expr lit_colors = (mean[0] > 0) + (mean[1] > 0) + (mean[2] > 0);
    const Expr gray = (max(mean[0], 0) + max(mean[1], 0) + max(mean[2], 0)) / lit_colors;
    const auto gain = [&](int c) { return select(mean[c] > 0, gray / mean[c], 1); };
    picture.steps.scale_channels({gain(0), gain(1), gain(2)});
}

}  // namespace

std::vector<StepKind> tone_steps() {
    return {{"stretch:LOW,HIGH", "those percentiles become black and white, such as 1,99", stretch_step},
            {"white-balance", "scale R, G and B to equal means (gray world)", plain(balance_white)}};
}

}  // namespace examples
