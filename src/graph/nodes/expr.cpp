#include "src/graph/nodes/expr_node.hpp"

#include <utility>
#include <vector>

namespace cuimg {
namespace {

using detail::ExprNode;
using kernels::Operator;

template <class... Operands>
Expr applied(Operator op, const Operands&... operands) {
    auto node = std::make_shared<ExprNode>(Term{Term::Kind::operation});
    node->term.op = op;
    node->operands = {ExprNode::of(operands)...};
    return ExprNode::as_expr(std::move(node));
}

}  // namespace

// A loop can build a tree of any depth, so freeing it must not recurse.
ExprNode::~ExprNode() {
    std::vector<std::shared_ptr<ExprNode>> orphans;
    const auto take_operands = [&](ExprNode& node) {
        for (std::shared_ptr<ExprNode>& operand : node.operands) {
            if (operand.use_count() == 1) orphans.push_back(std::move(operand));
            operand.reset();
        }
    };
    take_operands(*this);
    while (!orphans.empty()) {
        const std::shared_ptr<ExprNode> orphan = std::move(orphans.back());
        orphans.pop_back();
        take_operands(*orphan);
    }
}

Expr::Expr() : Expr(0) {}
Expr::Expr(std::shared_ptr<ExprNode> root) noexcept : root_(std::move(root)) {}
Expr::Expr(const Expr& other) = default;
Expr& Expr::operator=(const Expr& other) = default;
Expr::~Expr() = default;

Expr Expr::constant(double value) {
    auto node = std::make_shared<ExprNode>(Term{Term::Kind::constant});
    node->value = value;
    return Expr(std::move(node));
}

Expr Expr::x() {
    return Expr(std::make_shared<ExprNode>(Term{Term::Kind::x}));
}

Expr Expr::y() {
    return Expr(std::make_shared<ExprNode>(Term{Term::Kind::y}));
}

Expr detail::expr_of(RecordName record, int channel) {
    auto node = std::make_shared<ExprNode>(Term{Term::Kind::value, 0, channel});
    node->record = record;
    return ExprNode::as_expr(std::move(node));
}

Expr Pipeline::Input::operator[](int channel) const {
    return at(0, 0)[channel];
}

Pipeline::Neighbor Pipeline::Input::at(int dx, int dy) const noexcept {
    return {*this, dx, dy};
}

Expr Pipeline::Neighbor::operator[](int channel) const {
    auto node = std::make_shared<ExprNode>(Term{Term::Kind::sample, 0, channel, dx_, dy_});
    node->image = image_;
    return ExprNode::as_expr(std::move(node));
}

// clang-format off
Expr operator+(const Expr& a, const Expr& b) { return applied(Operator::add, a, b); }
Expr operator-(const Expr& a, const Expr& b) { return applied(Operator::subtract, a, b); }
Expr operator*(const Expr& a, const Expr& b) { return applied(Operator::multiply, a, b); }
Expr operator/(const Expr& a, const Expr& b) { return applied(Operator::divide, a, b); }
Expr operator<(const Expr& a, const Expr& b) { return applied(Operator::less, a, b); }
Expr operator<=(const Expr& a, const Expr& b) { return applied(Operator::less_or_equal, a, b); }
Expr operator==(const Expr& a, const Expr& b) { return applied(Operator::equal, a, b); }
Expr operator!=(const Expr& a, const Expr& b) { return applied(Operator::not_equal, a, b); }
Expr operator&&(const Expr& a, const Expr& b) { return applied(Operator::both, a, b); }
Expr operator||(const Expr& a, const Expr& b) { return applied(Operator::either, a, b); }
Expr(min)(const Expr& a, const Expr& b) { return applied(Operator::min, a, b); }
Expr(max)(const Expr& a, const Expr& b) { return applied(Operator::max, a, b); }
Expr operator-(const Expr& a) { return applied(Operator::negate, a); }
Expr operator!(const Expr& a) { return applied(Operator::is_zero, a); }
Expr abs(const Expr& x) { return applied(Operator::abs, x); }
Expr floor(const Expr& x) { return applied(Operator::floor, x); }
Expr round(const Expr& x) { return applied(Operator::round, x); }
Expr sqrt(const Expr& x) { return applied(Operator::sqrt, x); }
Expr exp(const Expr& x) { return applied(Operator::exp, x); }
Expr log(const Expr& x) { return applied(Operator::log, x); }
Expr pow(const Expr& base, const Expr& exponent) { return applied(Operator::pow, base, exponent); }
Expr atan2(const Expr& y, const Expr& x) { return applied(Operator::atan2, y, x); }
// clang-format on

Expr select(const Expr& condition, const Expr& if_true, const Expr& if_false) {
    return applied(Operator::select, condition, if_true, if_false);
}

Expr clamp(const Expr& x, const Expr& low, const Expr& high) {
    return applied(Operator::min, applied(Operator::max, x, low), high);
}

}  // namespace cuimg
