#include "src/pipeline/recipe.hpp"

#include <algorithm>
#include <string>

#include "src/core/fail.hpp"

namespace cuimg {
namespace {

// A filter reads around a pixel, so what it reads, be it by way of other steps, must not change meanwhile.
std::vector<InPlace> in_place_rules(const Recipe& recipe) {
    std::vector<InPlace> rules(recipe.inputs.size(), InPlace::accepted);
    InPlace rule = InPlace::accepted;
    for (auto step = recipe.steps.rbegin(); step != recipe.steps.rend(); ++step) {
        for (const Pipeline::Input& input : step->further_inputs()) rules[input.index()] = rule;
        if (step->filter() != nullptr) rule = InPlace::refused;
    }
    rules[0] = rule;
    return rules;
}

void check_count(const char* caller, const char* argument, std::size_t given, std::size_t wanted) {
    if (given == wanted) return;
    fail(ErrorCode::invalid_argument, caller, argument, " has ", given, given == 1 ? " image" : " images",
         "; the pipeline has ", wanted);
}

}  // namespace

int Images::count(Memory memory) const {
    const auto is_there = [memory](const ImageLayout& image) { return image.memory() == memory; };
    return static_cast<int>(std::count_if(inputs.begin(), inputs.end(), is_there) +
                            std::count_if(outputs.begin(), outputs.end(), is_there));
}

Halo Recipe::halo() const {
    Halo halo;
    for (const Step& step : steps) {
        if (step.filter() == nullptr) continue;
        halo.columns += step.filter()->window.width / 2;
        halo.rows += step.filter()->window.height / 2;
        halo.wraps = halo.wraps || step.options.border == Border::wrap;
    }
    return halo;
}

std::size_t Recipe::bytes_per_pixel() const {
    std::size_t bytes = pixel_bytes(output()) * outputs();
    for (const Format format : inputs) bytes += pixel_bytes(format);
    return bytes;
}

std::size_t Recipe::widest_pixel() const {
    std::size_t widest = 0;
    for (const Format format : inputs) widest = std::max(widest, pixel_bytes(format));
    for (const Step& step : steps) widest = std::max(widest, pixel_bytes(step.output));
    return widest;
}

void Recipe::check(const char* caller, const Images& images) const {
    check_count(caller, "inputs", images.inputs.size(), inputs.size());
    check_count(caller, "outputs", images.outputs.size(), outputs());

    std::vector<std::string> names;
    names.reserve(inputs.size() + outputs());
    for (std::size_t i = 0; i < inputs.size(); ++i) names.push_back("inputs[" + describe(i) + "]");
    for (int i = 0; i < outputs(); ++i) names.push_back("outputs[" + describe(i) + "]");
    const auto image = [&](std::size_t i) {
        return In{names[i].c_str(),
                  i < inputs.size() ? images.inputs[i] : images.outputs[static_cast<int>(i - inputs.size())]};
    };

    for (std::size_t i = 1; i < names.size(); ++i) check_same_size(caller, image(i), image(0));
    if (images.inputs[0].empty()) return;
    for (std::size_t i = 0; i < names.size(); ++i) {
        check_format_among(caller, image(i), {i < inputs.size() ? inputs[i] : output()});
    }
    const std::vector<InPlace> rules = in_place_rules(*this);
    for (std::size_t output = inputs.size(); output < names.size(); ++output) {
        for (std::size_t other = 0; other < output; ++other) {
            check_apart(caller, image(output), image(other),
                        other < inputs.size() ? rules[other] : InPlace::refused);
        }
    }
}

}  // namespace cuimg
