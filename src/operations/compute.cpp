// The step that computes a user's formulas.
#include <algorithm>

#include "src/base/fail.hpp"
#include "src/engines/formula/cpu_loop.hpp"
#include "src/graph/nodes/filter_call.hpp"
#include "src/graph/nodes/filter_node.hpp"
#include "src/graph/nodes/flattener.hpp"
#include "src/graph/plan/formula_source.hpp"
#include "src/graph/plan/program.hpp"
#include "src/runtime/float_state.hpp"

namespace cuimg {
namespace {

constexpr const char* compute_name = "compute";

static_assert(max_formula_reach == kernels::max_tile_radius && max_formula_images == CallInputs::most);

// The formats are fixed before it is made, so it has no rules for them, and nothing to bind.
class FormulaNode final : public Node {
public:
    FormulaNode(std::shared_ptr<const Formula> formula, std::vector<NodeValue> values, Border border)
        : Node(compute_name, {}, std::move(values)), formula_(std::move(formula)) {
        for (const FormulaImage& image : formula_->images) {
            halo_ = {std::max(halo_.columns, image.radius.columns), std::max(halo_.rows, image.radius.rows),
                     border == Border::wrap};
        }
    }

    Footprint footprint() const override {
        return halo_.columns == 0 && halo_.rows == 0 ? Footprint::same_pixel() : Footprint::around(halo_);
    }

    PlaceDependence place_dependence() const override {
        const auto is_place = [](const Term& term) {
            return term.kind == Term::Kind::x || term.kind == Term::Kind::y;
        };
        const std::vector<Term>& terms = formula_->terms;
        return std::any_of(terms.begin(), terms.end(), is_place) ? PlaceDependence::exact
                                                                 : PlaceDependence::none;
    }

    void bind(const Call& /*call*/) override {
        interpreter_ = std::make_shared<cpu::FormulaInterpreter>(*formula_);
    }

    // Unlike every other step, it has no kernel in the library. A Program gives it a generated one, or
    // refuses to run.
    void launch(const Call& /*call*/) const override { fail_without_compiler("no kernel has been compiled"); }
    void run_on_cpu(const Call& call) const override { interpreter_->run(call); }

    std::optional<DeviceCode> device_code(const Call& /*call*/) const override {
        DeviceCode code;
        code.formula = formula_;
        if (formula_->values > 0)
            code.setup =
                SetupCode::of_numbers("FormulaSetup<" + describe(formula_->values) + ">", formula_->values);
        code.instructions = instructions_of(*formula_);
        for (std::size_t i = 0; i < formula_->images.size(); ++i) {
            const FormulaImage& image = formula_->images[i];
            if (image.has_neighbors())
                code.windows.push_back({static_cast<int>(i), image.radius, image.borders});
        }
        return code;
    }

private:
    std::shared_ptr<const Formula> formula_;
    Halo halo_;
    std::shared_ptr<const cpu::FormulaInterpreter> interpreter_;
};

}  // namespace

Pipeline& Pipeline::compute(Type type, const std::vector<Expr>& channels,
                            const StepOptions<WindowOptions>& options) {
    if (channels.empty() || channels.size() > max_channels) {
        fail(ErrorCode::invalid_argument, compute_name, "channels has ", channels.size(),
             " formulas; accepted: 1 to ", max_channels);
    }
    const Format output{type, static_cast<int>(channels.size())};
    check_format(compute_name, output);
    check_step_options(compute_name, options);
    const Border border = filter_border(options);
    check_enum(compute_name, "border", border, Border::constant);

    const StandardFloatState standard_floats;
    Flattener flat(compute_name);
    for (const Expr& channel : channels) flat.formula.results.push_back(flat.add(channel));
    for (FormulaImage& image : flat.formula.images) {
        if (image.has_neighbors())
            image.borders =
                checked_borders({compute_name, image.format, output}, border, options.border_value);
    }

    PartOf<WriteOptions> writing = options;
    if (writing.alpha == Alpha::copy) writing.alpha = Alpha::leave;  // A formula has no first input.
    Step computing =
        step(FormulaNode(std::make_shared<Formula>(std::move(flat.formula)), std::move(flat.values), border),
             writing, PerChannel<Operand>());
    computing.operands = std::move(flat.operands);
    computing.gives.fixed_images = {{0, output}};
    return append(std::move(computing));
}

}  // namespace cuimg
