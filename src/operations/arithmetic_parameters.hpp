// What the arithmetic operations do alike with their options and constants.
#pragma once

#include <cuimg/arithmetic.hpp>

#include "kernels/functors/parts/binary.hpp"
#include "src/base/parameters.hpp"

namespace cuimg {

int checked_scale(const Binding& binding, Scale scale);

// Whether the type is an integer one that holds every value. Then an exact formula can take them.
bool is_whole(const Scalar& constant, Type type);

// Only a float image takes NaN.
template <class Sample>
double checked_constant(const Binding& binding, double value) {
    return kernels::is_float<Sample> ? value : Parameter(binding, "constant").not_nan(value);
}

template <class Formula>
void set_constants(kernels::WithConstant<Formula>& functor, const Binding& binding, const Scalar& constant) {
    Parameter(binding, "constant")
        .spread(constant, binding.input.channels, functor.constants, [&](double value) {
            const double checked = checked_constant<typename Formula::In>(binding, value);
            // For an integer image -0 counts as 0. Otherwise x / -0 would saturate the wrong way.
            return static_cast<typename Formula::Work>(
                kernels::is_float<typename Formula::In> ? checked : checked + 0.0);
        });
}

// Makes `configure(formula, binding)` into what sets up a functor on images...
template <class Configure>
auto on_images(Configure configure) {
    return [configure](auto& functor, const Binding& binding) { configure(functor.formula, binding); };
}

// ...or one with a constant.
template <class Configure>
auto with_constant(const Scalar& constant, Configure configure) {
    return [constant, configure](auto& functor, const Binding& binding) {
        configure(functor.formula, binding);
        set_constants(functor, binding, constant);
    };
}

// Sets the scale of a formula, or of a functor that is its own formula.
inline auto scaled_by(const ArithmeticOptions& options) {
    return [options](auto& formula, const Binding& binding) {
        formula.set_scale(checked_scale(binding, options.scale));
    };
}

}  // namespace cuimg
