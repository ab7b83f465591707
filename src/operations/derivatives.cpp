#include <cuimg/derivatives.hpp>

#include <array>

#include "kernels/functors/derivatives.hpp"
#include "src/dispatch/parameters.hpp"
#include "src/dispatch/stencil.hpp"
#include "src/pipeline/step.hpp"

namespace cuimg {
namespace {

using kernels::Measure;

struct SobelWeights {
    int size;
    std::array<int, 7> smoothing;
    std::array<int, 7> first;
    std::array<int, 7> second;
};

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
    last.set(Parameter(binding, "multiplier").finite<float>(multiplier),
             is_unsigned ? kernels::Sign::dropped : kernels::Sign::kept);
}

// The checked options of one of the Sobel functions.
class Sobel {
public:
    Sobel(const char* name, const DerivativeOptions& options)
        : derivative_(options.derivative), multiplier_(options.multiplier) {
        check_enum(name, "aperture", options.aperture, Aperture::scharr);
        check_enum(name, "derivative", options.derivative, Derivative::second);
        if (options.aperture == Aperture::scharr && options.derivative == Derivative::second) {
            fail(ErrorCode::invalid_argument, name,
                 "derivative is second; accepted with Scharr's aperture: first");
        }
        weights_ = &apertures[static_cast<std::size_t>(options.aperture)];
    }

    Window window() const { return weights_->size; }
    bool is_plain() const {
        return weights_ == apertures.data() && derivative_ == Derivative::first && multiplier_ == 1;
    }

    template <class Along, class Across, class Last>
    void set(Along& along, Across& across, Last& last, const Binding& binding) const {
        along.set((derivative_ == Derivative::first ? weights_->first : weights_->second).data(),
                  weights_->size);
        across.set(weights_->smoothing.data(), weights_->size);
        set_multiplier(last, binding, multiplier_);
    }

private:
    const SobelWeights* weights_;
    Derivative derivative_;
    double multiplier_;
};

StencilOperation axis_operation(Axis axis, const DerivativeOptions& options) {
    constexpr const char* name = "sobel";
    check_enum(name, "axis", axis, Axis::y);
    const Sobel sobel(name, options);
    const auto configure = [=](auto& filter, const Binding& binding) {
        if (axis == Axis::x) return sobel.set(filter.horizontal, filter.vertical, filter.last, binding);
        sobel.set(filter.vertical, filter.horizontal, filter.last, binding);
    };
    return StencilBuilder(name, sobel.window(), kernels::WholeSeparables{}, configure)
        .tuned(kernels::PlainSobelX{}, sobel.is_plain() && axis == Axis::x)
        .tuned(kernels::PlainSobelY{}, sobel.is_plain() && axis == Axis::y)
        .tuned(kernels::TunedWholeSeparables<3>{})
        .tuned(kernels::TunedWholeSeparables<5>{});
}

template <class Filters>
auto gradient_builder(const char* name, const Sobel& sobel) {
    return StencilBuilder(name, sobel.window(), Filters{}, [sobel](auto& filter, const Binding& binding) {
        sobel.set(filter.difference, filter.smoothing, filter.last, binding);
    });
}

StencilOperation both_axes_operation(const DerivativeOptions& options) {
    const Sobel sobel("sobel", options);
    return gradient_builder<kernels::BothAxes>("sobel", sobel)
        .tuned(kernels::PlainBothAxes{}, sobel.is_plain())
        .tuned(kernels::TunedBothAxes<3>{})
        .tuned(kernels::TunedBothAxes<5>{})
        .tuned(kernels::WideGradients<Measure::both>{});
}

template <Measure What, class Plain>
StencilOperation magnitude_operation(const DerivativeOptions& options) {
    constexpr const char* name = "sobel_magnitude";
    const Sobel sobel(name, options);
    return gradient_builder<kernels::Magnitudes<What>>(name, sobel)
        .tuned(Plain{}, sobel.is_plain())
        .tuned(kernels::TunedMagnitudes<What, 3>{})
        .tuned(kernels::TunedMagnitudes<What, 5>{})
        .tuned(kernels::WideMagnitudes<What>{});
}

StencilOperation magnitude_operation(Norm norm, const DerivativeOptions& options) {
    check_enum("sobel_magnitude", "norm", norm, Norm::l2);
    return norm == Norm::l1 ? magnitude_operation<Measure::l1, kernels::PlainL1>(options)
                            : magnitude_operation<Measure::l2, kernels::PlainL2>(options);
}

StencilOperation direction_operation(const DerivativeOptions& options) {
    constexpr const char* name = "sobel_direction";
    return gradient_builder<kernels::Directions>(name, Sobel(name, options))
        .tuned(kernels::TunedDirections<3>{})
        .tuned(kernels::TunedDirections<5>{})
        .tuned(kernels::WideGradients<Measure::direction>{});
}

template <int Count>
StencilOperation laplacian_operation(const char* name, double multiplier) {
    const auto configure = [multiplier](auto& filter, const Binding& binding) {
        set_multiplier(filter.last, binding, multiplier);
    };
    return StencilBuilder(name, 3, kernels::Laplacians<Count>{}, configure)
        .tuned(kernels::PlainLaplacians<Count>{}, multiplier == 1)
        .tuned(kernels::TunedLaplacians<Count>{});
}

StencilOperation laplacian_operation(Neighbors neighbors, const DerivativeOptions& options) {
    constexpr const char* name = "laplacian";
    check_enum(name, "neighbors", neighbors, Neighbors::eight);
    if (options.aperture != Aperture::three || options.derivative != Derivative::first) {
        fail(ErrorCode::invalid_argument, name,
             "aperture or derivative is set; only the Sobel functions take those");
    }
    return neighbors == Neighbors::four ? laplacian_operation<4>(name, options.multiplier)
                                        : laplacian_operation<8>(name, options.multiplier);
}

}  // namespace

void sobel(ConstImageView src, ImageView dst, Axis axis, StreamRef stream) {
    sobel(src, dst, axis, DerivativeOptions(), stream);
}

void sobel(ConstImageView src, ImageView dst, Axis axis, const DerivativeOptions& options, StreamRef stream) {
    run(axis_operation(axis, options), src, Out{"dst", dst}, options, stream);
}

void sobel(ConstImageView src, ImageView dx, ImageView dy, StreamRef stream) {
    sobel(src, dx, dy, DerivativeOptions(), stream);
}

void sobel(ConstImageView src, ImageView dx, ImageView dy, const DerivativeOptions& options,
           StreamRef stream) {
    run(both_axes_operation(options), src, {Out{"dx", dx}, Out{"dy", dy}}, options, stream);
}

void sobel_magnitude(ConstImageView src, ImageView dst, Norm norm, StreamRef stream) {
    sobel_magnitude(src, dst, norm, DerivativeOptions(), stream);
}

void sobel_magnitude(ConstImageView src, ImageView dst, Norm norm, const DerivativeOptions& options,
                     StreamRef stream) {
    run(magnitude_operation(norm, options), src, Out{"dst", dst}, options, stream);
}

void sobel_direction(ConstImageView src, ImageView dst, StreamRef stream) {
    sobel_direction(src, dst, DerivativeOptions(), stream);
}

void sobel_direction(ConstImageView src, ImageView dst, const DerivativeOptions& options, StreamRef stream) {
    run(direction_operation(options), src, Out{"dst", dst}, options, stream);
}

void laplacian(ConstImageView src, ImageView dst, Neighbors neighbors, StreamRef stream) {
    laplacian(src, dst, neighbors, DerivativeOptions(), stream);
}

void laplacian(ConstImageView src, ImageView dst, Neighbors neighbors, const DerivativeOptions& options,
               StreamRef stream) {
    run(laplacian_operation(neighbors, options), src, Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::sobel(Axis axis, const DerivativeOptions& options) {
    return append(step(axis_operation(axis, options), options));
}

Pipeline& Pipeline::sobel(const DerivativeOptions& options) {
    Step both = step(both_axes_operation(options), options);
    both.outputs = 2;
    return append(std::move(both));
}

Pipeline& Pipeline::sobel_magnitude(Norm norm, const DerivativeOptions& options) {
    return append(step(magnitude_operation(norm, options), options));
}

Pipeline& Pipeline::sobel_direction(const DerivativeOptions& options) {
    return append(step(direction_operation(options), options));
}

Pipeline& Pipeline::laplacian(Neighbors neighbors, const DerivativeOptions& options) {
    return append(step(laplacian_operation(neighbors, options), options));
}

}  // namespace cuimg
