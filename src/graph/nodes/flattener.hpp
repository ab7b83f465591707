// Turns Exprs into a Formula.
#pragma once

#include <array>
#include <map>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "src/graph/nodes/expr_node.hpp"
#include "src/graph/nodes/step.hpp"

namespace cuimg {

// Equal subtrees become one term, however they were built. Two constants are never equal, as otherwise a
// constant's value would decide what is compiled.
class Flattener {
public:
    // Errors name this operation.
    explicit Flattener(const char* operation) : operation_(operation) {}

    // Returns the index of the tree's last term. It does not recurse, as the tree may be deep.
    int add(const Expr& tree);

    Formula formula;
    std::vector<double> exact_constants;  // Before they became the formula's floats.
    std::vector<Operand> operands;        // One for each of the formula's images.
    std::vector<NodeValue> values;        // One for each number of a record that it reads.

private:
    int add_term(const std::shared_ptr<detail::ExprNode>& node);
    // Each returns the index of the image or the value that the term reads.
    int add_sample(const Pipeline::Input& image, const Term& sample);
    int add_value(const std::shared_ptr<detail::ExprNode>& node);
    void check_count(std::size_t count, int limit, const char* things) const;

    const char* operation_;
    std::unordered_map<const detail::ExprNode*, int> term_of_node_;
    std::map<std::tuple<Term::Kind, int, int, int, int, kernels::Operator, std::array<int, 3>>, int>
        known_terms_;
    std::map<std::pair<int, int>, int> known_values_;  // By record and channel.
};

}  // namespace cuimg
