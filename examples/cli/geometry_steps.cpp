// The steps that move pixels.
#include <algorithm>
#include <stdexcept>

#include "examples/cli/premultiplied.hpp"
#include "examples/cli/step.hpp"
#include "examples/cli/warp_scale.hpp"

namespace examples {
namespace {

using cuimg::Interpolation;

// The most that a file can hold.
constexpr std::int64_t most_pixels = 1 << 30;

Interpolation interpolation_named(const std::string& name) {
    return StepArguments(name).choice<Interpolation>({{"nearest", Interpolation::nearest},
                                                      {"bilinear", Interpolation::bilinear},
                                                      {"area", Interpolation::area},
                                                      {"cubic", Interpolation::cubic},
                                                      {"lanczos", Interpolation::lanczos},
                                                      {"pillow-bilinear", Interpolation::pillow_bilinear},
                                                      {"pillow-cubic", Interpolation::pillow_cubic},
                                                      {"pillow-lanczos", Interpolation::pillow_lanczos}});
}

// A side that shrinks takes area, which is antialiased. A side that grows takes bilinear, which is smooth.
void resize_each_axis_its_way(cuimg::Pipeline& steps, cuimg::Size from, cuimg::Size to) {
    const cuimg::Size shrunk{std::min(from.width, to.width), std::min(from.height, to.height)};
    if (shrunk != from) steps.resize(shrunk, Interpolation::area);
    if (shrunk != to) steps.resize(to, Interpolation::bilinear);
}

Step resize(const StepArguments& arguments) {
    const std::size_t comma = arguments.text().find(',');
    std::string text = arguments.text().substr(0, comma);
    if (std::count(text.begin(), text.end(), 'x') != 1)
        throw std::invalid_argument("write it as resize:WxH or resize:WxH,METHOD");
    std::replace(text.begin(), text.end(), 'x', ',');
    const std::vector<int> sides = StepArguments(text).whole_numbers(2);
    if (std::min(sides[0], sides[1]) < 1 || std::int64_t{sides[0]} * sides[1] > most_pixels) {
        throw std::invalid_argument("W and H must be at least 1, and make at most 2^30 pixels");
    }
    std::optional<Interpolation> method;
    if (comma != std::string::npos) method = interpolation_named(arguments.text().substr(comma + 1));
    return on_the_whole_picture([size = cuimg::Size{sides[0], sides[1]}, method](Picture& picture) {
        const auto add_steps = [&](cuimg::Pipeline& steps) {
            if (!method) return resize_each_axis_its_way(steps, picture.size, size);
            steps.resize(size, *method, cuimg::FourthChannel::other);
        };
        method == Interpolation::nearest ? add_steps(picture.steps) : mix_pixels(picture, add_steps);
        if (auto& resolution = picture.traits.resolution) {
            resolution =
                stated_resolution(resolution->x * size.width / picture.size.width,
                                  resolution->y * size.height / picture.size.height, resolution->unit);
        }
        picture.size = size;
    });
}

Step flip(const StepArguments& arguments) {
    const auto sides =
        arguments.choice<cuimg::Flip>({{"h", cuimg::Flip::left_right}, {"v", cuimg::Flip::up_down}});
    return [sides](Picture& picture) { picture.steps.flip(sides); };
}

void swap_axes(Picture& picture) {
    std::swap(picture.size.width, picture.size.height);
    if (auto& resolution = picture.traits.resolution) std::swap(resolution->x, resolution->y);
}

Step rotate(const StepArguments& arguments) {
    using cuimg::Turn;
    const auto turn = arguments.choice<Turn>(
        {{"90", Turn::clockwise}, {"180", Turn::half}, {"270", Turn::counterclockwise}});
    return on_the_whole_picture([turn](Picture& picture) {
        picture.steps.rotate(turn);
        if (turn != Turn::half) swap_axes(picture);
    });
}

void transpose(Picture& picture) {
    picture.steps.transpose();
    swap_axes(picture);
}

Step crop(const StepArguments& arguments) {
    const std::vector<int> numbers = arguments.whole_numbers(4);
    const cuimg::Rect region{numbers[0], numbers[1], numbers[2], numbers[3]};
    if (std::min(region.x, region.y) < 0 || std::min(region.width, region.height) < 1)
        throw std::invalid_argument("X and Y must be at least 0, and W and H at least 1");
    return on_the_whole_picture([region](Picture& picture) {
        const auto [width, height] = picture.size;
        if (region.x > width - region.width || region.y > height - region.height)
            throw std::invalid_argument("it must lie inside the image, which is " + std::to_string(width) +
                                        "x" + std::to_string(height));
        picture.steps.crop(region);
        picture.size = {region.width, region.height};
    });
}

Step warp(const StepArguments& arguments) {
    const auto count =
        static_cast<std::size_t>(1 + std::count(arguments.text().begin(), arguments.text().end(), ','));
    if (count != 6 && count != 9) throw std::invalid_argument("it takes 6 or 9 numbers");
    const std::vector<double> numbers = arguments.numbers(count);
    cuimg::Homography matrix;
    for (std::size_t i = 0; i < count; ++i) matrix.rows[i / 3][i % 3] = numbers[i];
    cuimg::inverse(matrix);  // Throws if there is none.
    return [matrix](Picture& picture) {
        const std::optional<cuimg::Sigmas> antialiasing = antialiasing_for(matrix, picture.size);
        mix_with_transparent_border(picture, [&](cuimg::Pipeline& steps) {
            if (antialiasing) steps.gaussian_blur(*antialiasing);
            steps.warp_perspective(matrix);
        });
        if (auto& resolution = picture.traits.resolution) resolution = resolution_after(matrix, *resolution);
    };
}

}  // namespace

std::vector<StepKind> geometry_steps() {
    return {
        {"resize:WxH[,METHOD]",
         "stretch by nearest, bilinear, area, cubic, lanczos, pillow-bilinear, pillow-cubic or "
         "pillow-lanczos",
         resize},
        {"flip:h|v", "swap left and right, or top and bottom", flip},
        {"rotate:90|180|270", "turn clockwise", rotate},
        {"transpose", "swap rows and columns", plain(on_the_whole_picture(transpose))},
        {"crop:X,Y,W,H", "cut out that region", crop},
        {"warp:MATRIX", "move the pixels by 2x3 or 3x3 numbers, row by row; bilinear, and the size stays",
         warp},
    };
}

}  // namespace examples
