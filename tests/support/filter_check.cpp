#include "tests/support/filter_check.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cuimg::test {
namespace {

PixelValues border_values(Type type) {
    return is_float(type) ? PixelValues{0.5, 0, 1, 0.25} : PixelValues{7, 255, 0, 100};
}

// Each border but the constant one repeats with some period.
int inside(int index, int length, Border border) {
    if (index >= 0 && index < length) return index;
    const auto within = [&](int period) { return (index % period + period) % period; };
    if (border == Border::replicate || length == 1) return std::clamp(index, 0, length - 1);
    if (border == Border::wrap) return within(length);
    if (border == Border::reflect) return std::min(within(2 * length), 2 * length - 1 - within(2 * length));
    return std::min(within(2 * length - 2), 2 * length - 2 - within(2 * length - 2));
}

}  // namespace

double Neighborhood::at(int x, int y) const {
    if (x >= 0 && x < image_.size.width && y >= 0 && y < image_.size.height) return image_.at(x, y, channel_);
    if (border_ == Border::constant) return border_values(image_.format.type).at(channel_);
    return image_.at(inside(x, image_.size.width, border_), inside(y, image_.size.height, border_), channel_);
}

Values Neighborhood::samples(Window window) const {
    Values values(static_cast<std::size_t>(window.width) * window.height);
    auto value = values.begin();
    for (int j = 0; j < window.height; ++j) {
        for (int i = 0; i < window.width; ++i) {
            *value++ = at(x_ + i - window.width / 2, y_ + j - window.height / 2);
        }
    }
    return values;
}

double Neighborhood::weighted(Window window, const Values& weights) const {
    return std::inner_product(weights.begin(), weights.end(), samples(window).begin(), 0.0);
}

Values normalised(Values weights) {
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double& weight : weights) weight /= total;
    return weights;
}

Values gaussian_weights(int side, std::optional<double> given_sigma) {
    if (!given_sigma && side == 3) return normalised({1, 2, 1});
    if (!given_sigma && side == 5) return normalised({1, 4, 6, 4, 1});
    if (!given_sigma && side == 7) return normalised({2, 7, 14, 18, 14, 7, 2});
    const double sigma = given_sigma.value_or(0.3 * ((side - 1) * 0.5 - 1) + 0.8);
    Values weights;
    for (int x = -side / 2; x <= side / 2; ++x) weights.push_back(std::exp(-x * x / (2 * sigma * sigma)));
    return normalised(weights);
}

Values outer_product(const Values& horizontal, const Values& vertical) {
    Values weights;
    for (const double down : vertical) {
        for (const double across : horizontal) weights.push_back(across * down);
    }
    return weights;
}

FilterOptions options_with(Border border, Format input) {
    return border == Border::constant
               ? FilterOptions(ConstantBorder{first(input.channels, border_values(input.type))})
               : FilterOptions(border);
}

OperationCheck filter_check(Format input, Type output, Border border, const FilterCall& call,
                            const std::function<double(const Neighborhood&)>& reference) {
    const FilterOptions options = options_with(border, input);
    OperationCheck check{{input},
                         {output, input.channels},
                         [=](const Operands& o) { call(o.in[0], o.out[0], o.with(options)); },
                         [=](const std::vector<Picture>& inputs, int x, int y) {
                             PixelValues pixel{};
                             for (int c = 0; c < input.channels; ++c) {
                                 pixel.at(c) = reference(Neighborhood(inputs[0], border, x, y, c));
                             }
                             return pixel;
                         }};
    check.draw = Draw::colors;
    check.works_in_place = false;
    return check;
}

Picture filtered(const Picture& image, Border border,
                 const std::function<double(const Neighborhood&)>& reference) {
    Picture result = image;
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            for (int c = 0; c < image.format.channels; ++c)
                result.at(x, y, c) = reference(Neighborhood(image, border, x, y, c));
        }
    }
    return result;
}

OperationCheck whole_filter_check(Format format, Border border, const FilterCall& call,
                                  const std::function<Picture(const Picture&)>& reference) {
    OperationCheck check = filter_check(format, format.type, border, call, {});
    check.whole_reference = [reference](const std::vector<Picture>& inputs) { return reference(inputs[0]); };
    return check;
}

void run_large_filter(const OperationCheck& check, Backend backend) {
    const int channels = check.output.channels;
    check.run(backend, Scenario{{channels == 1 ? 208 : 80, 67}});
    check.run(backend,
              Scenario{{channels == 1 ? 203 : 71, 35}, {1, 2}, {3, 1}, Masking::random, Alpha::copy});
    check.run(backend, Scenario{{1, 1}});
    check.run(backend, Scenario{{3, 2}, {2, 1}, {1, 0}, Masking::none, Alpha::leave});
}

void for_some_formats(int turn, const std::function<void(Format, Border)>& visit) {
    const auto visit_next = [&](Format format) {
        const Border border = all_borders.at(turn++ % all_borders.size());
        SCOPED_TRACE(testing::Message() << "border " << static_cast<int>(border));
        visit(format, border);
    };
    for (int channels = 1; channels <= max_channels; ++channels) visit_next({Type::u8, channels});
    for (const Type type : {Type::u16, Type::s16, Type::f32}) visit_next({type, 1 + turn % max_channels});
}

void run_filter(const OperationCheck& check, Backend backend) {
    const Alpha alpha = check.inputs[0] == check.output ? Alpha::copy : Alpha::leave;
    check.run(backend, Scenario{{check.output.channels == 1 ? 528 : 176, 10},
                                {},
                                {},
                                Masking::none,
                                alpha == Alpha::copy ? alpha : Alpha::process});
    check.run(backend,
              Scenario{{check.output.channels == 1 ? 531 : 179, 5}, {1, 2}, {3, 1}, Masking::random, alpha});
    check.run_randomly(backend);
}

void for_each_filter_format(const std::function<void(Format, Type, Border)>& visit) {
    std::size_t turn = 0;
    for (const Type input : filter_types) {
        for (const Type output : filter_types) {
            for (int channels = 1; channels <= max_channels; ++channels) {
                const bool is_tuned =
                    input == Type::u8 || output == input || (input == Type::u16 && output == Type::f32);
                if (!is_tuned &&
                    channels != (static_cast<int>(input) + static_cast<int>(output)) % max_channels + 1) {
                    continue;
                }
                const Border border = all_borders.at(turn++ % all_borders.size());
                SCOPED_TRACE(testing::Message() << "border " << static_cast<int>(border));
                visit({input, channels}, output, border);
            }
        }
    }
}

}  // namespace cuimg::test
