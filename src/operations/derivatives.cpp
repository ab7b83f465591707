#include "src/operations/derivatives.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>

#include "kernels/functors/derivatives.hpp"
#include "kernels/functors/gradient.hpp"
#include "src/base/number_check.hpp"
#include "src/graph/nodes/filter_call.hpp"
#include "src/graph/nodes/filter_node.hpp"

namespace cuimg {
namespace {

// In the order of Aperture.
constexpr std::array<SobelWeights, 4> apertures{{
    {3, {1, 2, 1}, {-1, 0, 1}, {1, -2, 1}},
    {5, {1, 4, 6, 4, 1}, {-1, -2, 0, 2, 1}, {1, 0, -2, 0, 1}},
    {7, {1, 6, 15, 20, 15, 6, 1}, {-1, -4, -5, 0, 5, 4, 1}, {1, 2, -1, -4, -1, 2, 1}},
    {3, {3, 10, 3}, {-1, 0, 1}, {}},
}};

template <class Last>
void set_multiplier(Last& last, const Binding& binding, double multiplier) {
    const bool is_unsigned = binding.output.type == Type::u8 || binding.output.type == Type::u16;
    last.set(NumberCheck(binding, "multiplier").finite<float>(multiplier),
             is_unsigned ? kernels::Sign::dropped : kernels::Sign::kept);
    if constexpr (std::is_same_v<Last, kernels::MultipliedLength>) {
        last.rounded_to = binding.output.type == Type::f32 ? kernels::RoundedTo::float_sample
                                                           : kernels::RoundedTo::integer_sample;
    }
}

// The checked options of one of the Sobel functions.
class Sobel {
public:
    Sobel(const char* name, const DerivativeOptions& options)
        : weights_(&sobel_weights(name, options.aperture)),
          derivative_(options.derivative),
          multiplier_(options.multiplier) {
        check_enum(name, "derivative", options.derivative, Derivative::second);
        if (options.aperture == Aperture::scharr && options.derivative == Derivative::second) {
            fail(ErrorCode::invalid_argument, name,
                 "derivative is second; accepted with Scharr's aperture: first");
        }
    }

    FilterRequest request(const char* name, const DerivativeOptions& options) const {
        const bool is_preset =
            weights_ == apertures.data() && derivative_ == Derivative::first && multiplier_ == 1;
        return {name, weights_->size, options, is_preset ? Presets::match : Presets::differ};
    }

    template <class Along, class Across, class Last>
    void set(Along& along, Across& across, Last& last, const Binding& binding) const {
        along.set(along_axis().data(), weights_->size);
        across.set(weights_->smoothing.data(), weights_->size);
        set_multiplier(last, binding, multiplier_);
    }

    // The sum of the positive weights.
    double gain() const {
        const auto positive_sum = [](const auto& weights) {
            return std::accumulate(weights.begin(), weights.end(), 0,
                                   [](int sum, int weight) { return sum + std::max(weight, 0); });
        };
        return positive_sum(along_axis()) * positive_sum(weights_->smoothing) * std::abs(multiplier_);
    }

private:
    const std::array<int, 7>& along_axis() const {
        return derivative_ == Derivative::first ? weights_->first : weights_->second;
    }

    const SobelWeights* weights_;
    Derivative derivative_;
    double multiplier_;
};

FilterNode axis_node(Axis axis, const DerivativeOptions& options) {
    constexpr const char* name = "sobel";
    check_enum(name, "axis", axis, Axis::y);
    const Sobel sobel(name, options);
    const auto configure = [=](auto& filter, const Binding& binding) {
        if (axis == Axis::x) return sobel.set(filter.horizontal, filter.vertical, filter.last, binding);
        sobel.set(filter.vertical, filter.horizontal, filter.last, binding);
    };
    const FilterRequest request = sobel.request(name, options);
    return axis == Axis::x ? filter_node(request, kernels::SobelXFilters{}, configure)
                           : filter_node(request, kernels::SobelYFilters{}, configure);
}

template <class Filters>
FilterNode gradient_node(const char* name, const DerivativeOptions& options) {
    const Sobel sobel(name, options);
    return filter_node(sobel.request(name, options), Filters{},
                       [sobel](auto& filter, const Binding& binding) {
                           sobel.set(filter.difference, filter.smoothing, filter.last, binding);
                       });
}

FilterNode both_axes_node(const DerivativeOptions& options) {
    return gradient_node<kernels::BothAxesFilters>("sobel", options);
}

FilterNode magnitude_node(Norm norm, const DerivativeOptions& options) {
    constexpr const char* name = "sobel_magnitude";
    check_enum(name, "norm", norm, Norm::l2);
    return norm == Norm::l1 ? gradient_node<kernels::L1Filters>(name, options)
                            : gradient_node<kernels::L2Filters>(name, options);
}

FilterNode direction_node(const DerivativeOptions& options) {
    return gradient_node<kernels::DirectionFilters>("sobel_direction", options);
}

FilterNode laplacian_node(Neighbors neighbors, const LaplacianOptions& options) {
    constexpr const char* name = "laplacian";
    check_enum(name, "neighbors", neighbors, Neighbors::eight);
    const FilterRequest request{name, 3, options, options.multiplier == 1 ? Presets::match : Presets::differ};
    const auto configure = [multiplier = options.multiplier](auto& filter, const Binding& binding) {
        set_multiplier(filter.last, binding, multiplier);
    };
    return neighbors == Neighbors::four ? filter_node(request, kernels::Laplacians<4>::Filters{}, configure)
                                        : filter_node(request, kernels::Laplacians<8>::Filters{}, configure);
}

Step sobel_step(const FilterNode& node, Format input, const DerivativeOptions& options) {
    return with_signed_result(filter_step(maker_of(node), options), input,
                              Sobel(node.name(), options).gain());
}

}  // namespace

const SobelWeights& sobel_weights(const char* operation, Aperture aperture) {
    check_enum(operation, "aperture", aperture, Aperture::scharr);
    return apertures[static_cast<std::size_t>(aperture)];
}

Step with_signed_result(Step derivative, Format input, double gain) {
    if (input.channels == 4 && derivative.options.alpha.value_or(Alpha::process) != Alpha::process)
        return derivative;
    const double greatest = gain * (input.type == Type::u8 ? UINT8_MAX : UINT16_MAX);
    derivative.gives.type = input.type != Type::f32 && greatest <= INT16_MAX ? Type::s16 : Type::f32;
    return derivative;
}

void sobel(ConstImageView src, ImageView dst, Axis axis, StreamRef stream) {
    sobel(src, dst, axis, DerivativeOptions(), stream);
}

void sobel(ConstImageView src, ImageView dst, Axis axis, const DerivativeOptions& options, StreamRef stream) {
    run_filter(axis_node(axis, options), In{"src", src}, Out{"dst", dst}, options, stream);
}

void sobel(ConstImageView src, ImageView dx, ImageView dy, StreamRef stream) {
    sobel(src, dx, dy, DerivativeOptions(), stream);
}

void sobel(ConstImageView src, ImageView dx, ImageView dy, const DerivativeOptions& options,
           StreamRef stream) {
    run_filter(both_axes_node(options), In{"src", src}, {Out{"dx", dx}, Out{"dy", dy}}, options, stream);
}

void sobel_magnitude(ConstImageView src, ImageView dst, Norm norm, StreamRef stream) {
    sobel_magnitude(src, dst, norm, DerivativeOptions(), stream);
}

void sobel_magnitude(ConstImageView src, ImageView dst, Norm norm, const DerivativeOptions& options,
                     StreamRef stream) {
    run_filter(magnitude_node(norm, options), In{"src", src}, Out{"dst", dst}, options, stream);
}

void sobel_direction(ConstImageView src, ImageView dst, StreamRef stream) {
    sobel_direction(src, dst, DerivativeOptions(), stream);
}

void sobel_direction(ConstImageView src, ImageView dst, const DerivativeOptions& options, StreamRef stream) {
    run_filter(direction_node(options), In{"src", src}, Out{"dst", dst}, options, stream);
}

void laplacian(ConstImageView src, ImageView dst, Neighbors neighbors, StreamRef stream) {
    laplacian(src, dst, neighbors, LaplacianOptions(), stream);
}

void laplacian(ConstImageView src, ImageView dst, Neighbors neighbors, const LaplacianOptions& options,
               StreamRef stream) {
    run_filter(laplacian_node(neighbors, options), In{"src", src}, Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::sobel(Axis axis, const StepOptions<DerivativeOptions>& options) {
    return append(sobel_step(axis_node(axis, options), output_format(), options));
}

Pipeline& Pipeline::sobel(const StepOptions<DerivativeOptions>& options) {
    Step both = sobel_step(both_axes_node(options), output_format(), options);
    both.gives.images = 2;
    return append(std::move(both));
}

Pipeline& Pipeline::sobel_magnitude(Norm norm, const StepOptions<DerivativeOptions>& options) {
    return append(filter_step(maker_of(magnitude_node(norm, options)), options));
}

Pipeline& Pipeline::sobel_direction(const StepOptions<DerivativeOptions>& options) {
    return append(filter_step(maker_of(direction_node(options)), options));
}

Pipeline& Pipeline::laplacian(Neighbors neighbors, const StepOptions<LaplacianOptions>& options) {
    const double gain = (neighbors == Neighbors::four ? 4 : 8) * std::abs(options.multiplier);
    return append(with_signed_result(filter_step(maker_of(laplacian_node(neighbors, options)), options),
                                     output_format(), gain));
}

}  // namespace cuimg
