// A parameter's value of any type, as a test hands it to a run.
#pragma once

#include <cuimg/cuimg.hpp>

#include <memory>
#include <optional>
#include <variant>
#include <vector>

namespace cuimg::test {

using AnyValue = std::variant<double, Scalar, ColorMatrix, AffineMatrix, Homography, Rect, Flip>;

struct PlacedValue {
    std::size_t position;  // Among all the inputs.
    AnyValue value;
};

// A run's inputs, and the Variables among them.
class InputList {
public:
    void add(ConstImageView image) { inputs_.push_back(image); }

    // With a memory, a Variable there stands in for the value.
    void add(const AnyValue& any, std::optional<Memory> memory) {
        const auto add_typed = [&](const auto& value) {
            if (!memory) return inputs_.push_back(value);
            const auto variable = std::make_shared<Variable<std::decay_t<decltype(value)>>>(*memory, value);
            inputs_.push_back(*variable);
            variables_.push_back(variable);
            storage_.emplace_back(variable->data(), Size{sizeof value, 1}, sizeof value, Format{Type::u8, 1},
                                  *memory);
        };
        std::visit(add_typed, any);
    }

    const InputImages& inputs() const { return inputs_; }
    std::size_t size() const { return inputs_.views.size() + inputs_.values.size(); }
    // The bytes of each Variable.
    const std::vector<ImageView>& storage() const { return storage_; }

private:
    InputImages inputs_;
    std::vector<std::shared_ptr<void>> variables_;
    std::vector<ImageView> storage_;
};

}  // namespace cuimg::test
