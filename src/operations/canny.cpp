#include <cuimg/canny.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

#include "kernels/functors/canny.hpp"
#include "src/base/parameters.hpp"
#include "src/engines/canny/cpu_loop.hpp"
#include "src/engines/components/engine.hpp"
#include "src/engines/shared/kernel_table.hpp"
#include "src/graph/filter_call.hpp"
#include "src/graph/whole_image_node.hpp"
#include "src/operations/derivatives.hpp"

namespace cuimg {
namespace {

using kernels::GradientSource;

constexpr const char* canny_name = "canny";
constexpr ComponentTask hysteresis{kernels::ComponentGoal::hysteresis, ComponentResult::mask, true};

kernels::ApertureWeights weights_of(Aperture aperture) {
    const SobelWeights& sobel = sobel_weights(canny_name, aperture);
    kernels::ApertureWeights weights{sobel.size / 2, {}, {}};
    std::copy_n(&sobel.smoothing.at(weights.radius), weights.radius + 1, weights.smoothing);
    std::copy_n(&sobel.first.at(weights.radius), weights.radius + 1, weights.difference);
    return weights;
}

// Its inputs are the image, or dx and dy.
class CannyNode final : public WholeImageNode {
public:
    CannyNode(CannyThresholds thresholds, const CannyOptions& options)
        : WholeImageNode(canny_name),
          thresholds_(thresholds),
          norm_(options.norm),
          aperture_(options.aperture),
          weights_(weights_of(options.aperture)) {
        Parameter(name(), "low").not_nan(thresholds.low);
        Parameter(name(), "high").not_nan(thresholds.high);
        check_enum(name(), "norm", norm_, Norm::l2);
    }

    std::size_t scratch_bytes(const PassSizes& sizes) const override {
        return hysteresis.scratch_bytes(sizes.input);
    }

    void check_input_size(Size size) const override { ComponentTask::check_size(name(), "dst", size); }

    void bind(const Call& call) override {
        if (call.inputs.size() == 1) {
            check_format_among(name(), call.inputs[0], {{Type::u8, 1}, {Type::u16, 1}, {Type::f32, 1}});
        } else {
            check_format_among(name(), call.inputs[0], {{Type::s16, 1}, {Type::f32, 1}});
            check_format_among(name(), call.inputs[1], {call.inputs[0].view.format()});
        }
        check_output_format(call, {Type::u8, 1});
    }

    void launch(const Call& call) const override {
        const kernels::ComponentArguments joining =
            hysteresis.arguments(call.output(), call.output(), call.scratch);
        const kernels::CannyArguments arguments = arguments_of(call, joining);
        with_rule(call, [&](auto rule) {
            gpu::launch(name(), kernel_among<kernels::CannyEngine, decltype(rule)>(kernels::CannyRules{}),
                        {kernels::divide_rounding_up<unsigned>(arguments.threads(), kernels::canny_threads),
                         kernels::canny_threads / kernels::warp_size, &arguments, &rule},
                        call.stream);
        });
        hysteresis.launch(name(), joining, call.stream);
    }

    void run_on_cpu(const Call& call) const override {
        const kernels::ComponentArguments joining =
            hysteresis.arguments(call.output(), call.output(), nullptr);
        const kernels::CannyArguments arguments = arguments_of(call, joining);
        with_rule(call, [&](auto rule) {
            using Rows = cpu::CannyRows<decltype(rule)>;
            cpu::in_shares(call.output().height(), call.bytes() * sizeof(float), [&](cpu::Share share) {
                Rows rows(arguments, rule);
                cpu::vectorised<Rows::mark>(&rows, share, joining.output);
            });
        });
        hysteresis.run_on_cpu(joining);
    }

private:
    kernels::CannyArguments arguments_of(const Call& call, const kernels::ComponentArguments& joining) const {
        return {joining.grid,
                {rows_of(call.inputs[0].view), rows_of(call.inputs[call.inputs.size() - 1].view)},
                joining.bricks,
                weights_};
    }

    // What the rule's magnitudes are compared with. For integer samples those are whole numbers, and so is
    // this.
    template <class Rule>
    typename Rule::Number bound(double threshold) const {
        const double kept = std::max(threshold, 0.0);
        const double magnitude = norm_ == Norm::l2 ? kept * kept : kept;
        if constexpr (kernels::is_float<typename Rule::Sample>) {
            return static_cast<float>(std::min<double>(magnitude, std::numeric_limits<float>::max()));
        } else {
            constexpr double above_any_magnitude = 0x1p60;
            return static_cast<typename Rule::Number>(std::floor(std::min(magnitude, above_any_magnitude)));
        }
    }

    template <GradientSource Source, class Sample, class Use>
    void with_rule_for(const Use& use) const {
        const auto use_bounded = [&](auto rule) {
            rule.low = bound<decltype(rule)>(std::min(thresholds_.low, thresholds_.high));
            rule.high = bound<decltype(rule)>(std::max(thresholds_.low, thresholds_.high));
            use(rule);
        };
        norm_ == Norm::l2 ? use_bounded(kernels::CannyRule<Source, Sample, true>{})
                          : use_bounded(kernels::CannyRule<Source, Sample, false>{});
    }

    template <class Use>
    void with_rule(const Call& call, const Use& use) const {
        const Type type = call.inputs[0].view.format().type;
        if (call.inputs.size() == 2) {
            return type == Type::s16 ? with_rule_for<GradientSource::given, kernels::s16>(use)
                                     : with_rule_for<GradientSource::given, kernels::f32>(use);
        }
        if (type == Type::u16) return with_rule_for<GradientSource::any_aperture, kernels::u16>(use);
        if (type == Type::f32) return with_rule_for<GradientSource::any_aperture, kernels::f32>(use);
        aperture_ == Aperture::three ? with_rule_for<GradientSource::sobel3, kernels::u8>(use)
                                     : with_rule_for<GradientSource::any_aperture, kernels::u8>(use);
    }

    CannyThresholds thresholds_;
    Norm norm_;
    Aperture aperture_;
    kernels::ApertureWeights weights_;
};

}  // namespace

void canny(ConstImageView src, ImageView dst, CannyThresholds thresholds, StreamRef stream) {
    canny(src, dst, thresholds, CannyOptions(), stream);
}

void canny(ConstImageView src, ImageView dst, CannyThresholds thresholds, const CannyOptions& options,
           StreamRef stream) {
    run_filter(CannyNode(thresholds, options), In{"src", src}, Out{"dst", dst}, options, stream);
}

void canny(ConstImageView dx, ConstImageView dy, ImageView dst, CannyThresholds thresholds,
           StreamRef stream) {
    canny(dx, dy, dst, thresholds, DerivativeCannyOptions(), stream);
}

void canny(ConstImageView dx, ConstImageView dy, ImageView dst, CannyThresholds thresholds,
           const DerivativeCannyOptions& options, StreamRef stream) {
    run_filter(CannyNode(thresholds, options), {In{"dx", dx}, In{"dy", dy}}, Out{"dst", dst}, options,
               stream);
}

Pipeline& Pipeline::canny(CannyThresholds thresholds, const StepOptions<CannyOptions>& options) {
    check_no_scratch(canny_name, options.scratch);
    return append(whole_image_step(maker_of(CannyNode(thresholds, options)), {Type::u8, 1}));
}

Pipeline& Pipeline::canny(Input dy, CannyThresholds thresholds,
                          const StepOptions<DerivativeCannyOptions>& options) {
    check_no_scratch(canny_name, options.scratch);
    return append(whole_image_step(maker_of(CannyNode(thresholds, options)), {Type::u8, 1},
                                   {Operand{"dx", current_image}, Operand{"dy", dy}}));
}

}  // namespace cuimg
