#include "examples/cli/step.hpp"

#include <algorithm>
#include <charconv>
#include <climits>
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
    if (error != std::errc() || stop != end || !std::isfinite(number)) {
        throw std::invalid_argument("'" + std::string(text) + "' is not a number");
    }
    return number;
}

std::string name_of(const std::string& step) {
    return step.substr(0, step.find(':'));
}

bool has_arguments(const std::string& step) {
    return step.find(':') != std::string::npos;
}

const StepKind& kind_of(const std::string& text) {
    const auto fits = [&](const StepKind& kind) { return has_arguments(kind.usage) == has_arguments(text); };
    const StepKind* namesake = nullptr;
    for (const StepKind& kind : step_kinds()) {
        if (name_of(kind.usage) != name_of(text)) continue;
        if (kind.usage == text) return kind;
        if (namesake == nullptr || (!fits(*namesake) && fits(kind))) namesake = &kind;
    }
    if (namesake != nullptr && fits(*namesake)) return *namesake;
    if (namesake != nullptr) throw std::runtime_error("step '" + text + "': write it as " + namesake->usage);
    throw std::runtime_error("unknown step '" + text + "'; --help lists the steps");
}

Step parse_step(const std::string& text, std::vector<std::filesystem::path>& files_read) {
    const StepKind& kind = kind_of(text);
    const auto blame = [text](const std::exception& error) {
        return std::runtime_error("step '" + text + "': " + error.what());
    };
    try {
        StepArguments arguments(text.substr(std::min(name_of(text).size() + 1, text.size())));
        const Step step = kind.make(arguments);
        files_read.insert(files_read.end(), arguments.files_read().begin(), arguments.files_read().end());
        return [step, blame, role = kind.role](Picture& picture) {
            try {
                role == StepRole::changes_pixels ? add_in_scope(picture, step) : step(picture);
            } catch (const std::exception& error) {
                throw blame(error);
            }
        };
    } catch (const std::exception& error) {
        throw blame(error);
    }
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

std::vector<int> StepArguments::whole_numbers(std::size_t count) const {
    std::vector<int> whole;
    for (const double number : numbers(count)) {
        if (number != std::floor(number) || std::abs(number) > INT_MAX) {
            throw std::invalid_argument("it takes whole numbers");
        }
        whole.push_back(static_cast<int>(number));
    }
    return whole;
}

SecondImage StepArguments::image(const std::string& name) {
    SecondImage second(name);
    if (second.is_a_file()) files_read_.emplace_back(name);
    return second;
}

Step on_the_whole_picture(const Step& step) {
    return [step](Picture& picture) {
        if (picture.scope.is_partial())
            throw std::invalid_argument("it cannot be kept to a region or a mask");
        step(picture);
    };
}

const std::vector<StepKind>& step_kinds() {
    static const std::vector<StepKind> kinds = [] {
        std::vector<StepKind> all;
        for (const auto& family :
             {color_steps(), tone_steps(), depth_steps(), filter_steps(), geometry_steps(), object_steps(),
              arithmetic_steps(), branch_steps(), scope_steps()}) {
            all.insert(all.end(), family.begin(), family.end());
        }
        return all;
    }();
    return kinds;
}

StepList parse_steps(const std::vector<std::string>& texts) {
    StepList list;
    for (const std::string& text : texts) list.steps.push_back(parse_step(text, list.files_read));
    if (kind_of(texts.back()).role == StepRole::serves_later_steps) {
        throw std::runtime_error("step '" + texts.back() +
                                 "' applies to the steps after it, and there are none");
    }
    return list;
}

}  // namespace examples
