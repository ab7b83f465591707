#include "src/graph/nodes/flattener.hpp"

#include <algorithm>

#include "src/base/fail.hpp"

namespace cuimg {
namespace {

// A value's source takes about so many constants' room among a kernel's parameters.
constexpr std::size_t constants_per_value = 16;

}  // namespace

int Flattener::add(const Expr& tree) {
    using NodePointer = std::shared_ptr<detail::ExprNode>;
    const NodePointer& root = detail::ExprNode::of(tree);
    std::vector<const NodePointer*> path{&root};
    while (!path.empty()) {
        check_count(path.size(), max_formula_terms, "terms");
        const NodePointer& node = *path.back();
        const auto is_new = [&](const NodePointer& other) {
            return other && term_of_node_.count(other.get()) == 0;
        };
        if (std::any_of(node->operands.begin(), node->operands.end(), is_new)) {
            path.push_back(&*std::find_if(node->operands.begin(), node->operands.end(), is_new));
        } else {
            if (is_new(node)) term_of_node_.emplace(node.get(), add_term(node));
            path.pop_back();
        }
    }
    return term_of_node_.at(root.get());
}

int Flattener::add_term(const std::shared_ptr<detail::ExprNode>& node) {
    Term term = node->term;
    for (int i = 0; i < term.operand_count(); ++i)
        term.operands[i] = term_of_node_.at(node->operands[i].get());
    if (const std::optional<Pipeline::Input>& image = node->image) term.index = add_sample(*image, term);
    if (term.kind == Term::Kind::value) term.index = add_value(node);
    if (term.kind == Term::Kind::constant) {
        term.index = static_cast<int>(formula.constants.size());
        formula.constants.push_back(static_cast<float>(node->value));
        exact_constants.push_back(node->value);
    }
    check_count(formula.constants.size() + constants_per_value * values.size(), max_formula_constants,
                "constants");
    const auto [entry, is_new] = known_terms_.try_emplace(
        {term.kind, term.index, term.channel, term.dx, term.dy, term.op, term.operands},
        static_cast<int>(formula.terms.size()));
    if (is_new) formula.terms.push_back(term);
    check_count(formula.terms.size(), max_formula_terms, "terms");
    return entry->second;
}

int Flattener::add_value(const std::shared_ptr<detail::ExprNode>& node) {
    const auto [entry, is_new] =
        known_values_.try_emplace({node->record.index, node->term.channel}, formula.values);
    if (is_new) {
        values.push_back({"a formula", detail::ExprNode::as_expr(node), nullptr});
        ++formula.values;
    }
    return entry->second;
}

int Flattener::add_sample(const Pipeline::Input& image, const Term& sample) {
    const Format format = image.format();
    if (sample.channel < 0 || sample.channel >= format.channels) {
        fail(ErrorCode::invalid_argument, operation_, "a formula reads channel ", sample.channel, " of a ",
             format, " image; accepted: 0 to ", format.channels - 1);
    }
    if (std::min(sample.dx, sample.dy) < -max_formula_reach ||
        std::max(sample.dx, sample.dy) > max_formula_reach) {
        fail(ErrorCode::invalid_argument, operation_, "a formula reads the neighbour at (", sample.dx, ", ",
             sample.dy, "); accepted: up to ", max_formula_reach, " away along each axis");
    }
    const auto is_it = [&](const Operand& operand) {
        return operand.view && operand.view->index() == image.index() && operand.view->format() == format;
    };
    const auto index =
        static_cast<std::size_t>(std::find_if(operands.begin(), operands.end(), is_it) - operands.begin());
    if (index == operands.size()) {
        operands.push_back({index == 0 ? "its first image" : "one of its images", image});
        formula.images.push_back({format});
        check_count(operands.size(), max_formula_images, "images");
    }
    kernels::TileHalo& radius = formula.images[index].radius;
    radius = {std::max(radius.columns, std::abs(sample.dx)), std::max(radius.rows, std::abs(sample.dy))};
    return static_cast<int>(index);
}

void Flattener::check_count(std::size_t count, int limit, const char* things) const {
    if (count <= static_cast<std::size_t>(limit)) return;
    fail(ErrorCode::invalid_argument, operation_, "the formulas have more than ", limit, " ", things,
         "; split them into several steps");
}

}  // namespace cuimg
