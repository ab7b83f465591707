// Every step that takes a value, with seeded random arguments that are either constants or parameters.
#pragma once

#include <functional>
#include <random>
#include <string>
#include <vector>

#include "tests/values/given_value.hpp"

namespace cuimg::test {

enum class Passing { as_constants, as_parameters };

// Draws a step's arguments. Two seeds keep what may change in a run apart from what may not.
class DrawnArguments {
public:
    DrawnArguments(Pipeline& pipeline, Passing passing, int form_seed, int value_seed)
        : pipeline_(pipeline), passing_(passing), form_(form_seed), random_(value_seed) {}

    // For modes, options and windows.
    std::mt19937& form() { return form_; }
    // For values.
    std::mt19937& random() { return random_; }

    // Often whole, and otherwise any in the range.
    double draw(double least, double most);
    Expr number(double least, double most) { return number(draw(least, most)); }
    Expr number(double value);
    // It has one value, or one for each channel of the current image.
    StepScalar scalar(double least, double most, bool is_whole = false);
    StepScalar scalar(const Scalar& value);

    // Calls `add` with the constant, or with a parameter for it.
    template <class T, class Add>
    void with(const T& value, const Add& add) {
        values_.emplace_back(value);
        passing_ == Passing::as_constants ? add(value) : add(pipeline_.add_parameter<T>());
    }

    // In the order of the parameters.
    const std::vector<AnyValue>& values() const { return values_; }

private:
    Pipeline& pipeline_;
    Passing passing_;
    std::mt19937 form_;
    std::mt19937 random_;
    std::vector<AnyValue> values_;
};

struct ChangingStep {
    std::string name;
    // It throws an Error for a format that the step does not take.
    std::function<void(Pipeline&, DrawnArguments&)> add;
    bool keeps_size = true;
};

const std::vector<ChangingStep>& changing_steps();

// A crop's region lies within so many pixels.
inline constexpr Size least_cropped_size{40, 12};

}  // namespace cuimg::test
