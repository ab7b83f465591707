#include "examples/cli/step.hpp"

#include <charconv>
#include <cmath>
#include <stdexcept>
#include <string_view>

namespace examples {
namespace {

double parse_number(std::string_view text) {
    const std::size_t first = std::min(text.find_first_not_of(" +"), text.size());
    const char* end = text.data() + std::max(text.find_last_not_of(' ') + 1, first);
    double number = 0;
    const auto [stop, error] = std::from_chars(text.data() + first, end, number);
    if (error != std::errc() || stop != end || !std::isfinite(number))
        throw std::invalid_argument("'" + std::string(text) + "' is not a number");
    return number;
}

std::string name_of(const std::string& step) {
    return step.substr(0, step.find(':'));
}

bool has_arguments(const std::string& step) {
    return step.find(':') != std::string::npos;
}

const StepKind& kind_of(const std::string& text) {
    const StepKind* namesake = nullptr;
    for (const StepKind& kind : step_kinds()) {
        if (name_of(kind.usage) != name_of(text)) continue;
        if (has_arguments(kind.usage) == has_arguments(text)) return kind;
        namesake = &kind;
    }
    if (namesake != nullptr) throw std::runtime_error("step '" + text + "': write it as " + namesake->usage);
    throw std::runtime_error("unknown step '" + text + "'; --help lists the steps");
}

}  // namespace

std::vector<double> StepArguments::numbers(std::size_t count) const {
    std::vector<double> numbers;
    for (std::size_t start = 0; start <= text().size();) {
        const std::size_t end = std::min(text().find(',', start), text().size());
        numbers.push_back(parse_number(std::string_view(text()).substr(start, end - start)));
        start = end + 1;
    }
    if (numbers.size() != count) {
        throw std::invalid_argument("it takes " + std::to_string(count) +
                                    (count == 1 ? " number" : " numbers") + ", not " +
                                    std::to_string(numbers.size()) + " (a decimal point is '.')");
    }
    return numbers;
}

Step parse_step(const std::string& text) {
    const StepKind& kind = kind_of(text);
    const auto blame = [text](const std::exception& error) {
        return std::runtime_error("step '" + text + "': " + error.what());
    };
    try {
        const Step step =
            kind.make(StepArguments(text.substr(std::min(name_of(text).size() + 1, text.size()))));
        return [step, blame](Picture& picture) {
            try {
                step(picture);
            } catch (const std::exception& error) {
                throw blame(error);
            }
        };
    } catch (const std::exception& error) {
        throw blame(error);
    }
}

}  // namespace examples
