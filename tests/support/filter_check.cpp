#include "tests/support/filter_check.hpp"

#include <algorithm>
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

Values outer_product(const Values& horizontal, const Values& vertical) {
    Values weights;
    for (const double down : vertical) {
        for (const double across : horizontal) weights.push_back(across * down);
    }
    return weights;
}

OperationCheck filter_check(Format input, Type output, Border border, const FilterCall& call,
                            const std::function<double(const Neighborhood&)>& reference) {
    const FilterOptions options =
        border == Border::constant
            ? FilterOptions(ConstantBorder{first(input.channels, border_values(input.type))})
            : border;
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
