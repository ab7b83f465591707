// A step of the cuimg program, as it is typed and as it is added to a pipeline.
#pragma once

#include <filesystem>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "examples/cli/picture.hpp"
#include "examples/cli/second_image.hpp"

namespace examples {

// Adds itself to the picture's pipeline.
using Step = std::function<void(Picture&)>;

// What follows the colon in `name:arguments`. The accessors throw std::invalid_argument.
class StepArguments {
public:
    explicit StepArguments(std::string text) : text_(std::move(text)) {}

    const std::string& text() const { return text_; }
    std::vector<double> numbers(std::size_t count) const;
    double number() const { return numbers(1).front(); }
    std::vector<int> whole_numbers(std::size_t count) const;

    // The image that this part of the text names. If that is a file, files_read() then lists it.
    SecondImage image(const std::string& name);
    const std::vector<std::filesystem::path>& files_read() const { return files_read_; }

    // The value of the word that the text is.
    template <class Value>
    Value choice(const std::vector<std::pair<std::string, Value>>& choices) const {
        std::string words;
        for (const auto& [word, value] : choices) {
            if (word == text_) return value;
            words += (words.empty() ? "" : ", ") + word;
        }
        throw std::invalid_argument("'" + text_ + "' is not one of " + words);
    }

private:
    std::string text_;
    std::vector<std::filesystem::path> files_read_;
};

enum class StepRole {
    changes_pixels,
    chooses_image,       // Takes no notice of a region or a mask.
    serves_later_steps,  // The same, and the step cannot be the last.
};

struct StepKind {
    std::string usage;  // Such as "weights:R,G,B". A name may have one form with arguments and one without.
    std::string help;
    std::function<Step(StepArguments&)> make;
    StepRole role = StepRole::changes_pixels;
};

// For a step without arguments.
inline auto plain(const Step& step) {
    return [step](const StepArguments& /*none*/) { return step; };
}

// For a step that a region or a mask rules out.
Step on_the_whole_picture(const Step& step);

std::vector<StepKind> color_steps();
std::vector<StepKind> tone_steps();
std::vector<StepKind> depth_steps();
std::vector<StepKind> filter_steps();
std::vector<StepKind> arithmetic_steps();
std::vector<StepKind> geometry_steps();
std::vector<StepKind> object_steps();
std::vector<StepKind> branch_steps();
std::vector<StepKind> scope_steps();

const std::vector<StepKind>& step_kinds();

struct StepList {
    std::vector<Step> steps;
    std::vector<std::filesystem::path> files_read;
};

// Errors, both now and when a step is added, quote the step.
StepList parse_steps(const std::vector<std::string>& texts);

}  // namespace examples
