#include <cuimg/convolution.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "kernels/functors/convolution.hpp"
#include "src/dispatch/parameters.hpp"
#include "src/dispatch/stencil.hpp"
#include "src/pipeline/step.hpp"

namespace cuimg {
namespace {

static_assert(max_filter_window == kernels::max_matrix_side);

struct Weights {
    std::array<float, max_window> values{};
    int count = 0;
};

template <class Filters>
auto separable_builder(const char* name, const Weights& horizontal, const Weights& vertical,
                       float (*multiplier)(const Binding&, Window)) {
    const Window window{horizontal.count, vertical.count};
    return StencilBuilder(name, window, Filters{}, [=](auto& filter, const Binding& binding) {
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

StencilOperation gaussian_operation(Window window, std::optional<double> sigma) {
    constexpr const char* name = "gaussian_blur";
    check_window(name, window, max_window, Parity::odd);
    if (sigma && (*sigma <= 0 || !std::isfinite(*sigma))) {
        fail(ErrorCode::invalid_argument, name, "sigma is ", *sigma, "; it must be a number above 0");
    }
    // The next float after 1 lifts an exact tie, and nothing else, past the point where it would round to
    // even.
    const auto breaking_ties = [](const Binding& binding, Window /*window*/) {
        return binding.output.type == Type::f32 ? 1 : 1 + 0x1p-23F;
    };
    return separable_builder<kernels::Blurs>(name, gaussian_weights(window.width, sigma),
                                             gaussian_weights(window.height, sigma), breaking_ties)
        .tuned(kernels::TunedGaussian3{}, !sigma)
        .tuned(kernels::TunedGaussian5{}, !sigma)
        .tuned(kernels::TunedRealSeparables<3>{})
        .tuned(kernels::TunedRealSeparables<5>{})
        .tuned(kernels::TunedBlur7{});
}

StencilOperation box_operation(Window window) {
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
    return separable_builder<kernels::Blurs>(name, ones(window.width), ones(window.height), by_area)
        .tuned(kernels::TunedWholeSeparables<3>{})
        .tuned(kernels::TunedWholeSeparables<5>{})
        .tuned(kernels::TunedBlur7{});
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

StencilOperation separable_operation(const std::vector<float>& horizontal,
                                     const std::vector<float>& vertical) {
    constexpr const char* name = "separable_filter";
    return separable_builder<kernels::RealSeparables>(
               name, checked_weights(name, "horizontal", horizontal),
               checked_weights(name, "vertical", vertical),
               [](const Binding& /*binding*/, Window /*window*/) { return 1.0F; })
        .tuned(kernels::TunedRealSeparables<3>{})
        .tuned(kernels::TunedRealSeparables<5>{})
        .tuned(kernels::TunedBlur7{});
}

StencilOperation matrix_operation(Window window, const std::vector<float>& weights) {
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
    return StencilBuilder(name, window, kernels::Matrices{}, configure)
        .tuned(kernels::TunedMatrices<3>{})
        .tuned(kernels::TunedMatrices<5>{});
}

}  // namespace

void gaussian_blur(ConstImageView src, ImageView dst, Window window, StreamRef stream) {
    gaussian_blur(src, dst, window, GaussianOptions(), stream);
}

void gaussian_blur(ConstImageView src, ImageView dst, Window window, const GaussianOptions& options,
                   StreamRef stream) {
    run(gaussian_operation(window, options.sigma), src, Out{"dst", dst}, options, stream);
}

void box_blur(ConstImageView src, ImageView dst, Window window, StreamRef stream) {
    box_blur(src, dst, window, FilterOptions(), stream);
}

void box_blur(ConstImageView src, ImageView dst, Window window, const FilterOptions& options,
              StreamRef stream) {
    run(box_operation(window), src, Out{"dst", dst}, options, stream);
}

void separable_filter(ConstImageView src, ImageView dst, const std::vector<float>& horizontal,
                      const std::vector<float>& vertical, StreamRef stream) {
    separable_filter(src, dst, horizontal, vertical, FilterOptions(), stream);
}

void separable_filter(ConstImageView src, ImageView dst, const std::vector<float>& horizontal,
                      const std::vector<float>& vertical, const FilterOptions& options, StreamRef stream) {
    run(separable_operation(horizontal, vertical), src, Out{"dst", dst}, options, stream);
}

void filter(ConstImageView src, ImageView dst, Window window, const std::vector<float>& weights,
            StreamRef stream) {
    filter(src, dst, window, weights, FilterOptions(), stream);
}

void filter(ConstImageView src, ImageView dst, Window window, const std::vector<float>& weights,
            const FilterOptions& options, StreamRef stream) {
    run(matrix_operation(window, weights), src, Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::gaussian_blur(Window window, const GaussianOptions& options) {
    return append(step(gaussian_operation(window, options.sigma), options));
}

Pipeline& Pipeline::box_blur(Window window, const FilterOptions& options) {
    return append(step(box_operation(window), options));
}

Pipeline& Pipeline::separable_filter(const std::vector<float>& horizontal, const std::vector<float>& vertical,
                                     const FilterOptions& options) {
    return append(step(separable_operation(horizontal, vertical), options));
}

Pipeline& Pipeline::filter(Window window, const std::vector<float>& weights, const FilterOptions& options) {
    return append(step(matrix_operation(window, weights), options));
}

}  // namespace cuimg
