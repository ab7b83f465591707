#include <cuimg/denoise.hpp>

#include <algorithm>

#include "src/base/fail.hpp"
#include "src/engines/bilateral/engine.hpp"
#include "src/graph/nodes/filter_call.hpp"
#include "src/graph/nodes/setups.hpp"
#include "src/graph/nodes/window_node.hpp"

namespace cuimg {
namespace {

static_assert(max_window / 2 == kernels::max_bilateral_radius);

constexpr const char* bilateral_name = "bilateral";

int checked_radius(int diameter) {
    if (diameter < 1 || diameter > max_window)
        fail(ErrorCode::invalid_argument, bilateral_name, "diameter is ", diameter, "; accepted: 1 to ",
             max_window);
    return std::max(diameter / 2, 1);
}

// The call's last input is the guide.
class BilateralNode final : public WindowNode {
public:
    BilateralNode(int diameter, const GivenValue& sigma_color, const GivenValue& sigma_space,
                  const WindowOptions& options)
        : WindowNode(
              bilateral_name, 2 * checked_radius(diameter) + 1, options,
              {{"sigma_color", sigma_color, check_positive}, {"sigma_space", sigma_space, check_positive}}) {}
    BilateralNode(const BilateralWeights& weights, const WindowOptions& options)
        : BilateralNode(weights.diameter, weights.sigma_color, weights.sigma_space, options) {}

    void bind(const Call& call) override {
        WindowNode::bind(call);
        const Format guide = guide_of(call).format();
        if (guide.type == Type::s32 || guide.type == Type::f16) {
            fail(ErrorCode::unsupported_format, name(), "guide is ", guide,
                 "; accepted: u8, u16, s16, f32, with any number of channels");
        }
        guide_borders_ = borders_for(guide);
    }

    void launch(const Call& call) const override { bilateral_job(call).launch(); }
    void run_on_cpu(const Call& call) const override { bilateral_job(call).run_on_cpu(); }

private:
    static ConstImageView guide_of(const Call& call) { return call.inputs[call.inputs.size() - 1].view; }

    BilateralJob bilateral_job(const Call& call) const {
        const WindowJob job = job_of(call);
        return {
            job,
            settings_for(*this, call, kernels::BilateralSetup{},
                         kernels::Bilateral{window().width / 2, 0, 0}),
            window_source(guide_of(call), guide_borders_, {job.images.source.left, job.images.source.top})};
    }

    kernels::Borders guide_borders_{};
};

}  // namespace

void bilateral(ConstImageView src, ImageView dst, const BilateralWeights& weights, StreamRef stream) {
    bilateral(src, dst, weights, WindowOptions(), stream);
}

void bilateral(ConstImageView src, ImageView dst, const BilateralWeights& weights,
               const WindowOptions& options, StreamRef stream) {
    run_filter(BilateralNode(weights, options), In{"src", src}, Out{"dst", dst}, options, stream);
}

void bilateral(ConstImageView src, ConstImageView guide, ImageView dst, const BilateralWeights& weights,
               StreamRef stream) {
    bilateral(src, guide, dst, weights, WriteOptions(), stream);
}

void bilateral(ConstImageView src, ConstImageView guide, ImageView dst, const BilateralWeights& weights,
               const Options<Border, Mask, Alpha>& options, StreamRef stream) {
    run_filter(BilateralNode(weights, options), {In{"src", src}, In{"guide", guide}}, Out{"dst", dst},
               options, stream);
}

Pipeline& Pipeline::bilateral(const BilateralWeights& weights, const StepOptions<WindowOptions>& options) {
    return bilateral(weights.diameter, weights.sigma_color, weights.sigma_space, options);
}

Pipeline& Pipeline::bilateral(int diameter, const Expr& sigma_color, const Expr& sigma_space,
                              const StepOptions<WindowOptions>& options) {
    return append(filter_step(maker_of(BilateralNode(diameter, sigma_color, sigma_space, options)), options));
}

Pipeline& Pipeline::bilateral(Input guide, const BilateralWeights& weights,
                              const StepOptions<WindowOptions>& options) {
    return bilateral(guide, weights.diameter, weights.sigma_color, weights.sigma_space, options);
}

Pipeline& Pipeline::bilateral(Input guide, int diameter, const Expr& sigma_color, const Expr& sigma_space,
                              const StepOptions<WindowOptions>& options) {
    Step guided = filter_step(maker_of(BilateralNode(diameter, sigma_color, sigma_space, options)), options,
                              {Operand{"src", current_image}, Operand{"guide", guide}});
    guided.gives.fixed_images = {{0, output_format()}};
    return append(std::move(guided));
}

}  // namespace cuimg
