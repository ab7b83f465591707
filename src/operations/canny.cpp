#include <cuimg/canny.hpp>

#include <algorithm>
#include <cmath>

#include "kernels/functors/canny.hpp"
#include "src/base/parameters.hpp"
#include "src/engines/canny/cpu_loop.hpp"
#include "src/engines/components/engine.hpp"
#include "src/engines/shared/kernel_table.hpp"
#include "src/graph/whole_image_node.hpp"

namespace cuimg {
namespace {

constexpr const char* canny_name = "canny";
constexpr ComponentTask hysteresis{kernels::ComponentGoal::hysteresis, ComponentResult::mask, true};

// Its inputs are the image, or dx and dy.
class CannyNode final : public WholeImageNode {
public:
    CannyNode(CannyThresholds thresholds, Norm norm)
        : WholeImageNode(canny_name), thresholds_(thresholds), norm_(norm) {
        Parameter(name(), "low").not_nan(thresholds.low);
        Parameter(name(), "high").not_nan(thresholds.high);
        check_enum(name(), "norm", norm, Norm::l2);
    }

    std::size_t scratch_bytes(const PassSizes& sizes) const override {
        return hysteresis.scratch_bytes(sizes.input);
    }

    void check_input_size(Size size) const override { ComponentTask::check_size(name(), "dst", size); }

    void bind(const Call& call) override {
        for (const In& input : call.inputs)
            check_format_among(name(), input, {{call.inputs.size() == 1 ? Type::u8 : Type::s16, 1}});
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
    static kernels::CannyArguments arguments_of(const Call& call,
                                                const kernels::ComponentArguments& joining) {
        return {joining.grid,
                {rows_of(call.inputs[0].view), rows_of(call.inputs[call.inputs.size() - 1].view)},
                joining.bricks};
    }

    // As a whole number that the rule's magnitudes are compared with.
    double bound(double threshold) const {
        constexpr double above_any_magnitude = 1 << 17;
        constexpr double opencvs_limit = 32767;  // It keeps its squares within an int.
        const double kept =
            std::clamp(threshold, 0.0, norm_ == Norm::l2 ? opencvs_limit : above_any_magnitude);
        return std::floor(norm_ == Norm::l2 ? kept * kept : kept);
    }

    template <class Use>
    void with_rule(const Call& call, const Use& use) const {
        const auto in_numbers = [&](auto number) {
            using Number = decltype(number);
            const auto low = static_cast<Number>(bound(std::min(thresholds_.low, thresholds_.high)));
            const auto high = static_cast<Number>(bound(std::max(thresholds_.low, thresholds_.high)));
            if (norm_ == Norm::l2) return use(kernels::CannyRule<Number, true>{low, high});
            use(kernels::CannyRule<Number, false>{low, high});
        };
        call.inputs.size() == 1 ? in_numbers(float{}) : in_numbers(kernels::s64{});
    }

    CannyThresholds thresholds_;
    Norm norm_;
};

}  // namespace

void canny(ConstImageView src, ImageView dst, CannyThresholds thresholds, StreamRef stream) {
    canny(src, dst, thresholds, CannyOptions(), stream);
}

void canny(ConstImageView src, ImageView dst, CannyThresholds thresholds, const CannyOptions& options,
           StreamRef stream) {
    run_with_scratch(CannyNode(thresholds, options.norm), In{"src", src}, Out{"dst", dst}, options, stream);
}

void canny(ConstImageView dx, ConstImageView dy, ImageView dst, CannyThresholds thresholds,
           StreamRef stream) {
    canny(dx, dy, dst, thresholds, CannyOptions(), stream);
}

void canny(ConstImageView dx, ConstImageView dy, ImageView dst, CannyThresholds thresholds,
           const CannyOptions& options, StreamRef stream) {
    run_with_scratch(CannyNode(thresholds, options.norm), {In{"dx", dx}, In{"dy", dy}}, Out{"dst", dst},
                     options, stream);
}

Pipeline& Pipeline::canny(CannyThresholds thresholds, Norm norm) {
    return append(whole_image_step(maker_of(CannyNode(thresholds, norm)), {Type::u8, 1}));
}

Pipeline& Pipeline::canny(Input dy, CannyThresholds thresholds, Norm norm) {
    return append(whole_image_step(maker_of(CannyNode(thresholds, norm)), {Type::u8, 1},
                                   {Operand{"dx", current_image}, Operand{"dy", dy}}));
}

}  // namespace cuimg
