// What the arithmetic operations do alike with their options and constants.
#pragma once

#include <cuimg/arithmetic.hpp>

#include "kernels/functors/parts/binary.hpp"
#include "src/graph/nodes/changing_node.hpp"

namespace cuimg {

int checked_scale(const Binding& binding, Scale scale);

inline std::vector<NodeValue> constant_value(const GivenValue& constant) {
    return {{"constant", constant, check_samples}};
}

// Makes `configure(formula, binding)` into what sets up the functor that holds the formula.
template <class Configure>
auto of_formula(Configure configure) {
    return [configure](auto& functor, const Binding& binding) { configure(functor.formula, binding); };
}

// The node of a formula of an image and a constant. `configure(formula, binding)` sets its other parameters.
template <class Functors, class WholeFunctors = kernels::TypeList<>, class Configure>
auto with_constant(const char* name, const GivenValue& constant, Configure configure) {
    return changing<Functors, WholeFunctors>(name, kernels::ConstantSetup{}, constant_value(constant),
                                             of_formula(configure));
}

// Sets the scale of a formula, or of a functor that is its own formula.
inline auto scaled_by(const ArithmeticOptions& options) {
    return [options](auto& formula, const Binding& binding) {
        formula.set_scale(checked_scale(binding, options.scale));
    };
}

}  // namespace cuimg
