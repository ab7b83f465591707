#include <cuimg/convolution.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "kernels/functors/box.hpp"
#include "kernels/functors/convolution.hpp"
#include "kernels/functors/matrix.hpp"
#include "src/base/parameters.hpp"
#include "src/graph/filter_node.hpp"
#include "src/graph/step.hpp"
#include "src/runtime/float_state.hpp"

namespace cuimg {
namespace {

static_assert(max_filter_window == kernels::max_matrix_side);

struct Weights {
    std::array<float, max_window> values{};
    int count = 0;
};

template <class Filters>
FilterNode separable_node(const FilterRequest& request, const Weights& horizontal, const Weights& vertical,
                          float (*multiplier)(const Binding&, Window)) {
    return filter_node(request, Filters{},
                       [=, window = request.window](auto& filter, const Binding& binding) {
                           filter.horizontal.set(horizontal.values.data(), horizontal.count);
                           filter.vertical.set(vertical.values.data(), vertical.count);
                           filter.last.set(multiplier(binding, window), kernels::Sign::kept);
                       });
}

Weights gaussian_weights(int side, std::optional<double> given_sigma) {
    if (!given_sigma && side == 3) return {{1 / 4.0F, 2 / 4.0F, 1 / 4.0F}, side};
    if (!given_sigma && side == 5) return {{1 / 16.0F, 4 / 16.0F, 6 / 16.0F, 4 / 16.0F, 1 / 16.0F}, side};
    if (!given_sigma && side == 7) {
        return {{2 / 64.0F, 7 / 64.0F, 14 / 64.0F, 18 / 64.0F, 14 / 64.0F, 7 / 64.0F, 2 / 64.0F}, side};
    }

    const int radius = side / 2;
    const double sigma = given_sigma.value_or(0.3 * (radius - 1) + 0.8);
    std::array<double, max_window> bell{};
    for (int i = 0; i < side; ++i) bell[i] = std::exp(-std::pow((i - radius) / sigma, 2) / 2);
    const double total = std::accumulate(bell.begin(), bell.end(), 0.0);
    Weights weights{{}, side};
    std::transform(bell.begin(), bell.end(), weights.values.begin(),
                   [&](double height) { return static_cast<float>(height / total); });
    return weights;
}

FilterNode gaussian_node(Window window, const GaussianOptions& options) {
    constexpr const char* name = "gaussian_blur";
    const StandardFloatState standard_floats;
    const std::optional<double>& sigma = options.sigma;
    check_window(name, window, max_window, Parity::odd);
    if (sigma && (*sigma <= 0 || !std::isfinite(*sigma))) {
        fail(ErrorCode::invalid_argument, name, "sigma is ", *sigma, "; it must be a number above 0");
    }
    // Integer results must round half up, but the engines round half to even. Multiplying by the next float
    // after 1 moves an exact tie up, and changes no other result.
    const auto breaking_ties = [](const Binding& binding, Window /*window*/) {
        return binding.output.type == Type::f32 ? 1 : 1 + 0x1p-23F;
    };
    return separable_node<kernels::GaussianFilters>(
        {name, window, options, sigma ? Presets::differ : Presets::match},
        gaussian_weights(window.width, sigma), gaussian_weights(window.height, sigma), breaking_ties);
}

FilterNode box_node(Window window, const FilterOptions& options) {
    constexpr const char* name = "box_blur";
    check_window(name, window, max_window, Parity::odd);
    const auto ones = [](int count) {
        Weights weights{{}, count};
        weights.values.fill(1);
        return weights;
    };
    const auto by_area = [](const Binding& /*binding*/, Window box) {
        return 1 / static_cast<float>(box.width * box.height);
    };
    return separable_node<kernels::BoxFilters>({name, window, options}, ones(window.width),
                                               ones(window.height), by_area);
}

void check_finite(const char* operation, const std::vector<float>& weights) {
    for (const float weight : weights) Parameter(operation, "a weight").finite<float>(weight);
}

Weights checked_weights(const char* operation, const char* argument, const std::vector<float>& given) {
    if (given.empty() || given.size() > max_window) {
        fail(ErrorCode::invalid_argument, operation, argument, " has ", given.size(),
             " weights; accepted: 1 to ", max_window);
    }
    check_finite(operation, given);
    Weights weights{{}, static_cast<int>(given.size())};
    std::copy(given.begin(), given.end(), weights.values.begin());
    return weights;
}

FilterNode custom_separable_node(const std::vector<float>& horizontal, const std::vector<float>& vertical,
                                 const FilterOptions& options) {
    constexpr const char* name = "separable_filter";
    const Weights across = checked_weights(name, "horizontal", horizontal);
    const Weights down = checked_weights(name, "vertical", vertical);
    return separable_node<kernels::SeparableFilters>(
        {name, {across.count, down.count}, options}, across, down,
        [](const Binding& /*binding*/, Window /*window*/) { return 1.0F; });
}

FilterNode matrix_node(Window window, const std::vector<float>& weights, const FilterOptions& options) {
    constexpr const char* name = "filter";
    check_window(name, window, max_filter_window, Parity::any);
    if (weights.size() != static_cast<std::size_t>(window.width) * window.height) {
        fail(ErrorCode::invalid_argument, name, "weights has ", weights.size(), " values, but the window is ",
             Size{window.width, window.height});
    }
    check_finite(name, weights);
    const auto configure = [window, weights](auto& matrix, const Binding& /*binding*/) {
        matrix.width = window.width;
        matrix.height = window.height;
        for (int y = 0; y < window.height; ++y) {
            std::copy_n(&weights[static_cast<std::size_t>(y) * window.width], window.width,
                        matrix.weights[y]);
        }
    };
    return filter_node({name, window, options}, kernels::MatrixFilters{}, configure);
}

}  // namespace

void gaussian_blur(ConstImageView src, ImageView dst, Window window, StreamRef stream) {
    gaussian_blur(src, dst, window, GaussianOptions(), stream);
}

void gaussian_blur(ConstImageView src, ImageView dst, Window window, const GaussianOptions& options,
                   StreamRef stream) {
    run(gaussian_node(window, options), In{"src", src}, Out{"dst", dst}, options, stream);
}

void box_blur(ConstImageView src, ImageView dst, Window window, StreamRef stream) {
    box_blur(src, dst, window, FilterOptions(), stream);
}

void box_blur(ConstImageView src, ImageView dst, Window window, const FilterOptions& options,
              StreamRef stream) {
    run(box_node(window, options), In{"src", src}, Out{"dst", dst}, options, stream);
}

void separable_filter(ConstImageView src, ImageView dst, const std::vector<float>& horizontal,
                      const std::vector<float>& vertical, StreamRef stream) {
    separable_filter(src, dst, horizontal, vertical, FilterOptions(), stream);
}

void separable_filter(ConstImageView src, ImageView dst, const std::vector<float>& horizontal,
                      const std::vector<float>& vertical, const FilterOptions& options, StreamRef stream) {
    run(custom_separable_node(horizontal, vertical, options), In{"src", src}, Out{"dst", dst}, options,
        stream);
}

void filter(ConstImageView src, ImageView dst, Window window, const std::vector<float>& weights,
            StreamRef stream) {
    filter(src, dst, window, weights, FilterOptions(), stream);
}

void filter(ConstImageView src, ImageView dst, Window window, const std::vector<float>& weights,
            const FilterOptions& options, StreamRef stream) {
    run(matrix_node(window, weights, options), In{"src", src}, Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::gaussian_blur(Window window, const GaussianOptions& options) {
    return append(step(gaussian_node(window, options), options));
}

Pipeline& Pipeline::box_blur(Window window, const FilterOptions& options) {
    return append(step(box_node(window, options), options));
}

Pipeline& Pipeline::separable_filter(const std::vector<float>& horizontal, const std::vector<float>& vertical,
                                     const FilterOptions& options) {
    return append(step(custom_separable_node(horizontal, vertical, options), options));
}

Pipeline& Pipeline::filter(Window window, const std::vector<float>& weights, const FilterOptions& options) {
    return append(step(matrix_node(window, weights, options), options));
}

}  // namespace cuimg
