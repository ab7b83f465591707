// The tree behind an Expr.
#pragma once

#include <cuimg/pipeline.hpp>

#include <array>
#include <memory>
#include <optional>

#include "src/engines/formula/formula.hpp"

namespace cuimg::detail {

struct ExprNode {
    // Without its indices, which only a whole formula can give.
    Term term;
    double value = 0;                        // A constant's.
    std::optional<Pipeline::Input> image{};  // A sample's.
    RecordName record{};                     // A value's.
    std::array<std::shared_ptr<ExprNode>, 3> operands{};

    explicit ExprNode(const Term& shape) : term(shape) {}
    ExprNode(const ExprNode&) = delete;
    ExprNode& operator=(const ExprNode&) = delete;
    ~ExprNode();

    static const std::shared_ptr<ExprNode>& of(const Expr& expr) { return expr.root_; }
    static Expr as_expr(std::shared_ptr<ExprNode> node) { return Expr(std::move(node)); }
};

}  // namespace cuimg::detail
