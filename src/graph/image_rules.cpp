#include "src/graph/image_rules.hpp"

#include "src/base/fail.hpp"

namespace cuimg {
namespace {

void check_count(const char* caller, const char* argument, std::size_t given, std::size_t wanted) {
    if (given == wanted) return;
    fail(ErrorCode::invalid_argument, caller, argument, " has ", given, given == 1 ? " image" : " images",
         "; the pipeline has ", wanted);
}

}  // namespace

ImageRules::ImageRules(const Recipe& recipe) : inputs_(recipe.inputs.size()) {
    for (std::size_t i = 0; i < inputs_; ++i)
        rules_.push_back({"inputs[" + describe(i) + "]", recipe.inputs[i], InPlace::accepted});
    for (int i = 0; i < recipe.outputs(); ++i)
        rules_.push_back({"outputs[" + describe(i) + "]", recipe.output()});

    // An input cannot be an output if a filter comes after its use: one block would overwrite pixels that
    // another still needs for its halo.
    InPlace in_place = InPlace::accepted;
    for (auto step = recipe.steps.rbegin(); step != recipe.steps.rend(); ++step) {
        for (const Pipeline::Input& input : step->further_inputs())
            rules_[input.index()].as_output = in_place;
        if (!step->node->footprint().is_same_pixel()) in_place = InPlace::refused;
    }
    rules_[0].as_output = in_place;
}

void ImageRules::check(const char* caller, const std::vector<ConstImageView>& inputs,
                       const OutputImages& outputs) const {
    check_count(caller, "inputs", inputs.size(), inputs_);
    check_count(caller, "outputs", outputs.size(), rules_.size() - inputs_);
    const auto image = [&](std::size_t i) {
        return In{rules_[i].name.c_str(), i < inputs_ ? inputs[i] : outputs[static_cast<int>(i - inputs_)]};
    };

    for (std::size_t i = 1; i < rules_.size(); ++i) check_same_size(caller, image(i), image(0));
    if (inputs[0].empty()) return;
    for (std::size_t i = 0; i < rules_.size(); ++i) check_format_among(caller, image(i), {rules_[i].format});
    for (std::size_t output = inputs_; output < rules_.size(); ++output) {
        for (std::size_t other = 0; other < output; ++other)
            check_apart(caller, image(output), image(other), rules_[other].as_output);
    }
}

}  // namespace cuimg
