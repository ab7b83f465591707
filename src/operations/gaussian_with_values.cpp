// The Gaussian blur whose sigmas change from run to run, within a fixed window.
#include <memory>

#include "kernels/functors/line_filters.hpp"
#include "src/base/fail.hpp"
#include "src/engines/line/engine.hpp"
#include "src/graph/nodes/filter_call.hpp"
#include "src/graph/nodes/filter_node.hpp"
#include "src/graph/nodes/setups.hpp"
#include "src/graph/nodes/window_node.hpp"
#include "src/operations/blur.hpp"

namespace cuimg {
namespace {

// With sigmas that the host knows, it is the blur that has them as constants. With stored ones, a setup
// kernel makes the weights, for the band engine or the line engine. A small window also fuses.
class ChangingGaussianNode final : public WindowNode {
public:
    ChangingGaussianNode(Window window, const Expr& sigma_x, const Expr& sigma_y,
                         const FilterOptions& options)
        : WindowNode("gaussian_blur", window, options,
                     {{"sigma", sigma_x, check_positive}, {"sigma", sigma_y, check_positive}}),
          options_(options) {}

    std::size_t scratch_bytes(const PassSizes& sizes) const override {
        return takes_band_engine() ? 0 : line_scratch_bytes(window(), sizes.output, format().channels);
    }

    void launch(const Call& call) const override {
        if (!sources(call).any_is_stored()) return with_known_sigmas(call)->launch(call);
        const auto [width, height] = window();
        if (takes_band_engine()) {
            const kernels::ByteGaussianSetup setup{{}, width, height};
            return launch_stored_blur(job_of(call),
                                      settings_for(*this, call, setup, kernels::ByteGaussian{}).stored);
        }
        const kernels::GaussianLinesSetup setup{{}, width, height};
        const kernels::WeightedLines prototype{{}, gaussian_multiplier(format())};
        launch_lines(job_of(call), kernels::StoredLines{settings_for(*this, call, setup, prototype).stored});
    }

    void run_on_cpu(const Call& call) const override { with_known_sigmas(call)->run_on_cpu(call); }

    std::optional<DeviceCode> device_code(const Call& call) const override {
        std::optional<DeviceCode> code = with_known_sigmas(call)->device_code(call);
        if (code) {
            code->setup = SetupCode::of_numbers(
                "SmallGaussianSetup<" + describe(window().width) + ", " + describe(window().height) + ">", 2);
        }
        return code;
    }

private:
    bool takes_band_engine() const { return format().type == Type::u8 && !fits_tile_engine(window()); }

    std::unique_ptr<Node> with_known_sigmas(const Call& call) const {
        const Sigmas sigmas{given_in<double>(sources(call)[0]), given_in<double>(sources(call)[1])};
        std::unique_ptr<Node> node = unchecked_gaussian_maker(name(), window(), {sigmas, options_})();
        node->bind(call);
        return node;
    }

    FilterOptions options_;
};

}  // namespace

Pipeline& Pipeline::gaussian_blur(Window window, const Expr& sigma_x, const Expr& sigma_y,
                                  const StepOptions<FilterOptions>& options) {
    const ChangingGaussianNode node(window, sigma_x, sigma_y, options);
    if (!node.has_changing_values()) {
        const NodeSources constants(node.values(), nullptr);
        return gaussian_blur(
            window, {Sigmas{given_in<double>(constants[0]), given_in<double>(constants[1])}, options});
    }
    check_window(node.name(), window, max_gaussian_window, Parity::odd);
    return append(filter_step(maker_of(node), options));
}

}  // namespace cuimg
