// The filters with the caller's own weights.
#include <cuimg/convolution.hpp>

#include <algorithm>

#include "kernels/functors/convolution.hpp"
#include "kernels/functors/matrix.hpp"
#include "src/base/parameters.hpp"
#include "src/graph/filter_call.hpp"
#include "src/operations/separable.hpp"

namespace cuimg {
namespace {

static_assert(max_filter_window == kernels::max_matrix_side);

void check_finite(const char* operation, const std::vector<float>& weights) {
    for (const float weight : weights) Parameter(operation, "a weight").finite<float>(weight);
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
                                 const FilterOptions& options) {
    constexpr const char* name = "separable_filter";
    const Window window{checked_weights(name, "horizontal", horizontal),
                        checked_weights(name, "vertical", vertical)};
    return separable_node<kernels::SeparableFilters>({name, window, options}, horizontal, vertical,
                                                     [](Format /*output*/) { return 1.0F; });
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

void separable_filter(ConstImageView src, ImageView dst, const std::vector<float>& horizontal,
                      const std::vector<float>& vertical, StreamRef stream) {
    separable_filter(src, dst, horizontal, vertical, FilterOptions(), stream);
}

void separable_filter(ConstImageView src, ImageView dst, const std::vector<float>& horizontal,
                      const std::vector<float>& vertical, const FilterOptions& options, StreamRef stream) {
    run_filter(custom_separable_node(horizontal, vertical, options), In{"src", src}, Out{"dst", dst}, options,
               stream);
}

void filter(ConstImageView src, ImageView dst, Window window, const std::vector<float>& weights,
            StreamRef stream) {
    filter(src, dst, window, weights, FilterOptions(), stream);
}

void filter(ConstImageView src, ImageView dst, Window window, const std::vector<float>& weights,
            const FilterOptions& options, StreamRef stream) {
    run_filter(matrix_node(window, weights, options), In{"src", src}, Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::separable_filter(const std::vector<float>& horizontal, const std::vector<float>& vertical,
                                     const FilterOptions& options) {
    return append(filter_step(maker_of(custom_separable_node(horizontal, vertical, options)), options));
}

Pipeline& Pipeline::filter(Window window, const std::vector<float>& weights, const FilterOptions& options) {
    return append(filter_step(maker_of(matrix_node(window, weights, options)), options));
}

}  // namespace cuimg
