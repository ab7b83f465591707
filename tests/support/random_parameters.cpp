#include "tests/support/random_parameters.hpp"

#include <algorithm>
#include <functional>

#include "tests/support/random_choice.hpp"

namespace cuimg::test {

Parameters random_parameters(Format format, std::mt19937& random) {
    Parameters p;
    p.constant = p.upper = {};
    p.map = {};
    for (int c = 0; c < format.channels; ++c) {
        p.constant.push_back(one_of(random, {1.0, 2.0, 3.0, 7.0, 40.0, 1.0, 2.0, 0.75, -3.0}));
        p.upper.push_back(between(random, 90, 220));
    }
    p.weight = one_of(random, {0.3, 0.5, 0.7});
    p.gray = {p.weight, 0.5, 0.125};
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
    p.local_mean = up_to(random, LocalMean::gaussian);
    p.border = up_to(random, Border::constant);
    return p;
}

}  // namespace cuimg::test
