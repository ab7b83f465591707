// A step of the cuimg program, as it is typed and as it runs.
#pragma once

#include <cuimg/cuimg.hpp>

#include <functional>
#include <string>
#include <vector>

namespace examples {

struct Picture {
    cuimg::Image image;
    // Where the first of a typed triple is: R, or after `hsv`, H.
    cuimg::ChannelOrder order = cuimg::ChannelOrder::bgr;
};

using Step = std::function<void(Picture&)>;

// What follows the colon in `name:arguments`. The accessors throw std::invalid_argument.
class StepArguments {
public:
    explicit StepArguments(std::string text) : text_(std::move(text)) {}

    const std::string& text() const { return text_; }
    std::vector<double> numbers(std::size_t count) const;
    double number() const { return numbers(1).front(); }

private:
    std::string text_;
};

struct StepKind {
    std::string usage;  // Such as "weights:R,G,B". A name may have one form with arguments and one without.
    std::string help;
    std::function<Step(const StepArguments&)> make;
};

const std::vector<StepKind>& step_kinds();

// Errors, both now and when the step runs, quote `text`.
Step parse_step(const std::string& text);

}  // namespace examples
