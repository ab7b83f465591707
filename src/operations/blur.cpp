// Up to 7x7, a blur runs in the tile engine. Past that, bytes take the band engine, and wider samples the
// line engine.
#include "src/operations/blur.hpp"
#include "kernels/functors/parts/gaussian.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernels/functors/box.hpp"
#include "kernels/functors/convolution.hpp"
#include "src/base/fail.hpp"
#include "src/engines/line/engine.hpp"
#include "src/graph/nodes/filter_call.hpp"
#include "src/graph/nodes/window_node.hpp"
#include "src/operations/separable.hpp"
#include "src/runtime/float_state.hpp"

namespace cuimg {
namespace {

static_assert(max_gaussian_window == kernels::max_gaussian_side &&
              max_gaussian_window == kernels::WeightedLines::most_taps);

constexpr const char* gaussian_name = "gaussian_blur";
constexpr const char* box_name = "box_blur";

void check_sigma(const char* operation, std::optional<double> sigma) {
    if (!sigma || (*sigma > 0 && std::isfinite(*sigma))) return;
    fail(ErrorCode::invalid_argument, operation, "sigma is ", *sigma, "; it must be a number above 0");
}

// Without the weights at both ends that are 0, as those would turn an infinite sample into NaN.
std::vector<float> without_zeros(const std::vector<float>& weights) {
    const auto zeros = std::count(weights.begin(), weights.end(), 0.0F) / 2;
    return {weights.begin() + zeros, weights.end() - zeros};
}

std::vector<float> gaussian_weights(int side, std::optional<double> given_sigma) {
    if (!given_sigma && side == 3) return {1 / 4.0F, 2 / 4.0F, 1 / 4.0F};
    if (!given_sigma && side == 5) return {1 / 16.0F, 4 / 16.0F, 6 / 16.0F, 4 / 16.0F, 1 / 16.0F};
    if (!given_sigma && side == 7)
        return {2 / 64.0F, 7 / 64.0F, 14 / 64.0F, 18 / 64.0F, 14 / 64.0F, 7 / 64.0F, 2 / 64.0F};

    const int radius = side / 2;
    const double sigma = given_sigma.value_or(0.3 * (radius - 1) + 0.8);
    std::vector<float> weights(side);
    kernels::gaussian_weights(sigma, side, weights.data());
    return weights;
}

float box_multiplier(Window window) {
    return 1 / static_cast<float>(window.width * window.height);
}

kernels::WeightedLines weighted_lines(const std::vector<float>& across, const std::vector<float>& down,
                                      float multiplier) {
    kernels::WeightedLines lines{{}, multiplier};
    std::copy(across.begin(), across.end(), lines.weights[static_cast<int>(kernels::LineAxis::across)]);
    std::copy(down.begin(), down.end(), lines.weights[static_cast<int>(kernels::LineAxis::down)]);
    return lines;
}

class LargeGaussianNode final : public WindowNode {
public:
    LargeGaussianNode(const char* name, std::vector<float> across, std::vector<float> down,
                      const GaussianOptions& options)
        : WindowNode(name, {static_cast<int>(across.size()), static_cast<int>(down.size())}, options),
          across_(std::move(across)),
          down_(std::move(down)) {}

    std::size_t scratch_bytes(const PassSizes& sizes) const override {
        return is_of_bytes() ? 0 : line_scratch_bytes(window(), sizes.output, format().channels);
    }

    void launch(const Call& call) const override {
        is_of_bytes() ? of_bytes().launch(job_of(call)) : launch_lines(job_of(call), of_floats());
    }

    void run_on_cpu(const Call& call) const override {
        is_of_bytes() ? of_bytes().run_on_cpu(job_of(call)) : run_lines_on_cpu(job_of(call), of_floats());
    }

private:
    bool is_of_bytes() const { return format().type == Type::u8; }
    ByteBlur of_bytes() const {
        return {kernels::ByteGaussian{whole_weights(across_), whole_weights(down_)}};
    }
    kernels::WeightedLines of_floats() const {
        return weighted_lines(across_, down_, gaussian_multiplier(format()));
    }

    std::vector<float> across_;
    std::vector<float> down_;
};

// Past max_window, neighbouring windows of wide samples share their sums. Up to it they are added one tap
// after another, because only then may a pipeline cut the image into strips: see footprint().
class LargeBoxNode final : public WindowNode {
public:
    LargeBoxNode(const char* name, Window window, const FilterOptions& options)
        : WindowNode(name, window, options) {}

    // A shared sum of floats is rounded by its place in the output, which a strip would change.
    Footprint footprint() const override {
        return !is_of_bytes() && shares_sums() ? Footprint::whole_image() : WindowNode::footprint();
    }

    std::size_t scratch_bytes(const PassSizes& sizes) const override {
        return takes_band_engine() ? 0 : line_scratch_bytes(window(), sizes.output, format().channels);
    }

    void launch(const Call& call) const override {
        if (takes_band_engine()) return byte_mean(window()).launch(job_of(call));
        shares_sums() ? launch_lines(job_of(call), summed()) : launch_lines(job_of(call), tap_by_tap());
    }

    void run_on_cpu(const Call& call) const override {
        if (is_of_bytes()) return byte_mean(window()).run_on_cpu(job_of(call));
        shares_sums() ? run_lines_on_cpu(job_of(call), summed())
                      : run_lines_on_cpu(job_of(call), tap_by_tap());
    }

private:
    bool is_of_bytes() const { return format().type == Type::u8; }
    bool takes_band_engine() const {
        return is_of_bytes() && ByteBlur::mean_fits_gpu(window(), format().channels);
    }
    bool shares_sums() const { return std::max(window().width, window().height) > max_window; }

    kernels::SummedLines summed() const {
        return {static_cast<float>(window().width * window().height), box_multiplier(window()),
                is_of_bytes()};
    }
    kernels::WeightedLines tap_by_tap() const {
        const std::vector<float> ones(max_window, 1);
        return weighted_lines(ones, ones, box_multiplier(window()));
    }
};

// OpenCV's window for these sigmas.
Window window_for(const GaussianWidth& width, Type type) {
    const StandardFloatState standard_floats;
    const auto side_for = [&](std::optional<double> given) {
        const double sigma = given.value_or(0);
        check_sigma(gaussian_name, sigma);
        const double side = std::nearbyint(sigma * (type == Type::u8 ? 6 : 8) + 1);
        if (side > max_gaussian_window) {
            fail(ErrorCode::invalid_argument, gaussian_name, "sigma is ", sigma,
                 ", which needs a window past ", max_gaussian_window,
                 "; give a window too, or blur a smaller image");
        }
        return static_cast<int>(side) | 1;
    };
    return {side_for(width.sigma), side_for(width.sigma_y ? width.sigma_y : width.sigma)};
}

}  // namespace

// Integer results must round half up, but the engines round half to even. Multiplying by the next float after
// 1 moves an exact tie up, and changes no other result.
float gaussian_multiplier(Format output) {
    return output.type == Type::f32 ? 1 : 1 + 0x1p-23F;
}

NodeMaker gaussian_maker(const char* name, Window window, const GaussianOptions& options) {
    check_window(name, window, max_gaussian_window, Parity::odd);
    check_sigma(name, options.sigma);
    check_sigma(name, options.sigma_y);
    return unchecked_gaussian_maker(name, window, options);
}

NodeMaker unchecked_gaussian_maker(const char* name, Window window, const GaussianOptions& options) {
    const StandardFloatState standard_floats;
    const std::optional<double> sigma_y = options.sigma_y ? options.sigma_y : options.sigma;
    const std::vector<float> across = gaussian_weights(window.width, options.sigma);
    const std::vector<float> down = gaussian_weights(window.height, sigma_y);
    if (!fits_tile_engine(window))
        return maker_of(LargeGaussianNode(name, without_zeros(across), without_zeros(down), options));
    return maker_of(separable_node<kernels::GaussianFilters>(
        {name, window, options, sigma_y ? Presets::differ : Presets::match}, across, down,
        &gaussian_multiplier));
}

NodeMaker box_maker(const char* name, Window window, const FilterOptions& options) {
    check_window(name, window, max_box_window, Parity::odd);
    if (!fits_tile_engine(window)) return maker_of(LargeBoxNode(name, window, options));
    return maker_of(separable_node<kernels::BoxFilters>(
        {name, window, options}, std::vector<float>(window.width, 1), std::vector<float>(window.height, 1),
        [window](Format /*output*/) { return box_multiplier(window); }));
}

ByteBlur byte_gaussian(Window window) {
    return {kernels::ByteGaussian{whole_weights(gaussian_weights(window.width, {})),
                                  whole_weights(gaussian_weights(window.height, {}))}};
}

ByteBlur byte_mean(Window window) {
    return {kernels::ByteMean::of(window.width * window.height)};
}

void gaussian_blur(ConstImageView src, ImageView dst, Window window, StreamRef stream) {
    gaussian_blur(src, dst, window, GaussianOptions(), stream);
}

void gaussian_blur(ConstImageView src, ImageView dst, Window window, const GaussianOptions& options,
                   StreamRef stream) {
    run_filter(*gaussian_maker(gaussian_name, window, options)(), In{"src", src}, Out{"dst", dst}, options,
               stream);
}

void gaussian_blur(ConstImageView src, ImageView dst, GaussianWidth sigma, StreamRef stream) {
    gaussian_blur(src, dst, sigma, FilterOptions(), stream);
}

void gaussian_blur(ConstImageView src, ImageView dst, GaussianWidth sigma, const FilterOptions& options,
                   StreamRef stream) {
    gaussian_blur(src, dst, window_for(sigma, src.format().type), {sigma, options}, stream);
}

void box_blur(ConstImageView src, ImageView dst, Window window, StreamRef stream) {
    box_blur(src, dst, window, FilterOptions(), stream);
}

void box_blur(ConstImageView src, ImageView dst, Window window, const FilterOptions& options,
              StreamRef stream) {
    run_filter(*box_maker(box_name, window, options)(), In{"src", src}, Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::gaussian_blur(Window window, const StepOptions<GaussianOptions>& options) {
    return append(filter_step(gaussian_maker(gaussian_name, window, options), options));
}

Pipeline& Pipeline::gaussian_blur(GaussianWidth sigma, const StepOptions<FilterOptions>& options) {
    return gaussian_blur(window_for(sigma, output_format().type), {sigma, options});
}

Pipeline& Pipeline::box_blur(Window window, const StepOptions<FilterOptions>& options) {
    return append(filter_step(box_maker(box_name, window, options), options));
}

}  // namespace cuimg
