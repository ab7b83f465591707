// The filters with the caller's own weights.
#include <cuimg/convolution.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernels/functors/convolution.hpp"
#include "kernels/functors/matrix.hpp"
#include "src/base/number_check.hpp"
#include "src/graph/nodes/filter_call.hpp"
#include "src/operations/derivatives.hpp"
#include "src/operations/separable.hpp"

namespace cuimg {
namespace {

static_assert(max_filter_window == kernels::max_matrix_side);

void check_finite(const char* operation, const std::vector<float>& weights) {
    for (const float weight : weights) NumberCheck(operation, "a weight").finite<float>(weight);
}

// Returns their number.
int checked_weights(const char* operation, const char* argument, const std::vector<float>& given) {
    if (given.empty() || given.size() > max_window) {
        fail(ErrorCode::invalid_argument, operation, argument, " has ", given.size(),
             " weights; accepted: 1 to ", max_window);
    }
    check_finite(operation, given);
    return static_cast<int>(given.size());
}

FilterNode custom_separable_node(const std::vector<float>& horizontal, const std::vector<float>& vertical,
                                 const WindowOptions& options) {
    constexpr const char* name = "separable_filter";
    const Window window{checked_weights(name, "horizontal", horizontal),
                        checked_weights(name, "vertical", vertical)};
    return separable_node<kernels::SeparableFilters>({name, window, options}, horizontal, vertical,
                                                     [](Format /*output*/) { return 1.0F; });
}

FilterNode matrix_node(Window window, const std::vector<float>& weights, const WindowOptions& options) {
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

struct WeightSums {
    double of_values = 0;
    double of_magnitudes = 0;

    static WeightSums of(const std::vector<float>& weights) {
        WeightSums sums;
        for (const float weight : weights)
            sums = {sums.of_values + weight, sums.of_magnitudes + std::abs(weight)};
        return sums;
    }
};

// Weights that add up to 0 or less make a derivative. Typed ones are rounded, so a small rest counts as 0.
// Any others, such as a sharpening filter's, keep the image's type.
Step weighted_step(const FilterNode& node, Format input, WeightSums sums, const WindowOptions& options) {
    const double rest = std::min(0.02 * sums.of_magnitudes, 0.5);
    Step filtering = filter_step(maker_of(node), options);
    if (sums.of_values >= rest) return filtering;
    return with_signed_result(std::move(filtering), input,
                              (sums.of_magnitudes + std::abs(sums.of_values)) / 2);
}

}  // namespace

void separable_filter(ConstImageView src, ImageView dst, const std::vector<float>& horizontal,
                      const std::vector<float>& vertical, StreamRef stream) {
    separable_filter(src, dst, horizontal, vertical, WindowOptions(), stream);
}

void separable_filter(ConstImageView src, ImageView dst, const std::vector<float>& horizontal,
                      const std::vector<float>& vertical, const WindowOptions& options, StreamRef stream) {
    run_filter(custom_separable_node(horizontal, vertical, options), In{"src", src}, Out{"dst", dst}, options,
               stream);
}

void filter(ConstImageView src, ImageView dst, Window window, const std::vector<float>& weights,
            StreamRef stream) {
    filter(src, dst, window, weights, WindowOptions(), stream);
}

void filter(ConstImageView src, ImageView dst, Window window, const std::vector<float>& weights,
            const WindowOptions& options, StreamRef stream) {
    run_filter(matrix_node(window, weights, options), In{"src", src}, Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::separable_filter(const std::vector<float>& horizontal, const std::vector<float>& vertical,
                                     const StepOptions<WindowOptions>& options) {
    const WeightSums across = WeightSums::of(horizontal);
    const WeightSums down = WeightSums::of(vertical);
    return append(weighted_step(
        custom_separable_node(horizontal, vertical, options), output_format(),
        {across.of_values * down.of_values, across.of_magnitudes * down.of_magnitudes}, options));
}

Pipeline& Pipeline::filter(Window window, const std::vector<float>& weights,
                           const StepOptions<WindowOptions>& options) {
    return append(weighted_step(matrix_node(window, weights, options), output_format(),
                                WeightSums::of(weights), options));
}

}  // namespace cuimg
