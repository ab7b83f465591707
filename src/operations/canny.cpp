#include <cuimg/canny.hpp>

#include <algorithm>

#include "kernels/functors/canny.hpp"
#include "src/base/number_check.hpp"
#include "src/engines/canny/cpu_loop.hpp"
#include "src/engines/components/engine.hpp"
#include "src/engines/shared/kernel_table.hpp"
#include "src/graph/nodes/filter_call.hpp"
#include "src/graph/nodes/setups.hpp"
#include "src/graph/nodes/whole_image_node.hpp"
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
    CannyNode(const GivenValue& low, const GivenValue& high, const CannyOptions& options)
        : WholeImageNode(canny_name, {{"low", low, check_numbers}, {"high", high, check_numbers}}),
          norm_(options.norm),
          aperture_(options.aperture),
          weights_(weights_of(options.aperture)) {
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
            const auto bounds = bounds_for<decltype(rule)>(call);
            gpu::launch(name(), kernel_among<kernels::CannyEngine, decltype(rule)>(kernels::CannyRules{}),
                        {kernels::divide_rounding_up<unsigned>(arguments.threads(), kernels::canny_threads),
                         kernels::canny_threads / kernels::warp_size, &arguments, &bounds},
                        call.stream);
        });
        hysteresis.launch(name(), joining, call.stream);
    }

    void run_on_cpu(const Call& call) const override {
        const kernels::ComponentArguments joining =
            hysteresis.arguments(call.output(), call.output(), nullptr);
        const kernels::CannyArguments arguments = arguments_of(call, joining);
        with_rule(call, [&](auto rule) {
            rule.bounds = bounds_for<decltype(rule)>(call).given;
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

    template <class Rule>
    kernels::GivenOrStored<decltype(Rule::bounds)> bounds_for(const Call& call) const {
        const kernels::CannySetup setup{{}, norm_ == Norm::l2, !kernels::is_float<typename Rule::Sample>};
        return settings_for(*this, call, setup, decltype(Rule::bounds){});
    }

    template <GradientSource Source, class Sample, class Use>
    void with_rule_for(const Use& use) const {
        norm_ == Norm::l2 ? use(kernels::CannyRule<Source, Sample, true>{})
                          : use(kernels::CannyRule<Source, Sample, false>{});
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
    run_filter(CannyNode(thresholds.low, thresholds.high, options), In{"src", src}, Out{"dst", dst}, options,
               stream);
}

void canny(ConstImageView dx, ConstImageView dy, ImageView dst, CannyThresholds thresholds,
           StreamRef stream) {
    canny(dx, dy, dst, thresholds, DerivativeCannyOptions(), stream);
}

void canny(ConstImageView dx, ConstImageView dy, ImageView dst, CannyThresholds thresholds,
           const DerivativeCannyOptions& options, StreamRef stream) {
    run_filter(CannyNode(thresholds.low, thresholds.high, options), {In{"dx", dx}, In{"dy", dy}},
               Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::canny(CannyThresholds thresholds, const StepOptions<CannyOptions>& options) {
    return canny(thresholds.low, thresholds.high, options);
}

Pipeline& Pipeline::canny(const Expr& low, const Expr& high, const StepOptions<CannyOptions>& options) {
    check_no_scratch(canny_name, options.scratch);
    return append(whole_image_step(maker_of(CannyNode(low, high, options)), {Type::u8, 1}));
}

Pipeline& Pipeline::canny(Input dy, CannyThresholds thresholds,
                          const StepOptions<DerivativeCannyOptions>& options) {
    return canny(dy, thresholds.low, thresholds.high, options);
}

Pipeline& Pipeline::canny(Input dy, const Expr& low, const Expr& high,
                          const StepOptions<DerivativeCannyOptions>& options) {
    check_no_scratch(canny_name, options.scratch);
    return append(whole_image_step(maker_of(CannyNode(low, high, options)), {Type::u8, 1},
                                   {Operand{"dx", current_image}, Operand{"dy", dy}}));
}

}  // namespace cuimg
