// The step that computes a user's formulas.
#include <map>
#include <tuple>
#include <unordered_map>

#include "src/base/fail.hpp"
#include "src/engines/formula/cpu_loop.hpp"
#include "src/graph/filter_call.hpp"
#include "src/graph/filter_node.hpp"
#include "src/graph/fusion/formula_source.hpp"
#include "src/graph/program.hpp"
#include "src/operations/expr.hpp"
#include "src/runtime/float_state.hpp"

namespace cuimg {
namespace {

constexpr const char* compute_name = "compute";

static_assert(max_formula_reach == kernels::max_tile_radius && max_formula_images == CallInputs::most);

void check_formula_size(std::size_t count, int limit, const char* things) {
    if (count <= static_cast<std::size_t>(limit)) return;
    fail(ErrorCode::invalid_argument, compute_name, "the formulas have more than ", limit, " ", things,
         "; split them into several steps");
}

// Turns trees into a list of terms. Equal subtrees become one term, however they were built. Two constants
// are never equal, as otherwise a constant's value would decide what is compiled.
class Flattener {
public:
    // Returns the index of the tree's last term. It does not recurse, as the tree may be deep.
    int add(const detail::ExprNode& root) {
        std::vector<const detail::ExprNode*> path{&root};
        while (!path.empty()) {
            check_formula_size(path.size(), max_formula_terms, "terms");
            const detail::ExprNode& node = *path.back();
            const auto is_new = [&](const auto& operand) {
                return operand && term_of_node_.count(operand.get()) == 0;
            };
            if (std::any_of(node.operands.begin(), node.operands.end(), is_new)) {
                path.push_back(std::find_if(node.operands.begin(), node.operands.end(), is_new)->get());
            } else {
                if (term_of_node_.count(&node) == 0) term_of_node_.emplace(&node, add_term(node));
                path.pop_back();
            }
        }
        return term_of_node_.at(&root);
    }

    Formula formula;
    std::vector<Operand> operands;  // One for each of the formula's images.

private:
    int add_term(const detail::ExprNode& node) {
        Term term = node.term;
        for (int i = 0; i < term.operand_count(); ++i)
            term.operands[i] = term_of_node_.at(node.operands[i].get());
        if (node.image) term.index = add_sample(*node.image, term);
        if (term.kind == Term::Kind::constant) {
            term.index = static_cast<int>(formula.constants.size());
            formula.constants.push_back(static_cast<float>(node.value));
            check_formula_size(formula.constants.size(), max_formula_constants, "constants");
        }
        const auto [entry, is_new] = known_terms_.try_emplace(
            {term.kind, term.index, term.channel, term.dx, term.dy, term.op, term.operands},
            static_cast<int>(formula.terms.size()));
        if (is_new) formula.terms.push_back(term);
        check_formula_size(formula.terms.size(), max_formula_terms, "terms");
        return entry->second;
    }

    // Returns the image's index.
    int add_sample(const Pipeline::Input& image, const Term& sample) {
        const Format format = image.format();
        if (sample.channel < 0 || sample.channel >= format.channels) {
            fail(ErrorCode::invalid_argument, compute_name, "a formula reads channel ", sample.channel,
                 " of a ", format, " image; accepted: 0 to ", format.channels - 1);
        }
        if (std::min(sample.dx, sample.dy) < -max_formula_reach ||
            std::max(sample.dx, sample.dy) > max_formula_reach) {
            fail(ErrorCode::invalid_argument, compute_name, "a formula reads the neighbour at (", sample.dx,
                 ", ", sample.dy, "); accepted: up to ", max_formula_reach, " away along each axis");
        }
        const auto is_it = [&](const Operand& operand) {
            return operand.view && operand.view->index() == image.index() && operand.view->format() == format;
        };
        const auto index = static_cast<std::size_t>(std::find_if(operands.begin(), operands.end(), is_it) -
                                                    operands.begin());
        if (index == operands.size()) {
            operands.push_back({index == 0 ? "its first image" : "one of its images", image});
            formula.images.push_back({format});
            check_formula_size(operands.size(), max_formula_images, "images");
        }
        kernels::TileHalo& radius = formula.images[index].radius;
        radius = {std::max(radius.columns, std::abs(sample.dx)), std::max(radius.rows, std::abs(sample.dy))};
        return static_cast<int>(index);
    }

    std::unordered_map<const detail::ExprNode*, int> term_of_node_;
    std::map<std::tuple<Term::Kind, int, int, int, int, kernels::Operator, std::array<int, 3>>, int>
        known_terms_;
};

// The formats are fixed before it is made, so it has no rules for them, and nothing to bind.
class FormulaNode final : public Node {
public:
    FormulaNode(std::shared_ptr<const Formula> formula, Border border)
        : Node(compute_name, {}), formula_(std::move(formula)) {
        for (const FormulaImage& image : formula_->images) {
            halo_ = {std::max(halo_.columns, image.radius.columns), std::max(halo_.rows, image.radius.rows),
                     border == Border::wrap};
        }
    }

    Footprint footprint() const override {
        return halo_.columns == 0 && halo_.rows == 0 ? Footprint::same_pixel() : Footprint::around(halo_);
    }

    bool depends_on_place() const override {
        return std::any_of(formula_->terms.begin(), formula_->terms.end(), [](const Term& term) {
            return term.kind == Term::Kind::x || term.kind == Term::Kind::y;
        });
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
    Flattener flat;
    for (const Expr& channel : channels)
        flat.formula.results.push_back(flat.add(*detail::ExprNode::of(channel)));
    for (FormulaImage& image : flat.formula.images) {
        if (image.has_neighbors())
            image.borders =
                checked_borders({compute_name, image.format, output}, border, options.border_value);
    }

    PartOf<WriteOptions> writing = options;
    if (writing.alpha == Alpha::copy) writing.alpha = Alpha::leave;  // A formula has no first input.
    Step computing = step(FormulaNode(std::make_shared<Formula>(std::move(flat.formula)), border), writing,
                          PerChannel<Operand>());
    computing.operands = std::move(flat.operands);
    computing.fixed_results = {{0, output}};
    return append(std::move(computing));
}

}  // namespace cuimg
