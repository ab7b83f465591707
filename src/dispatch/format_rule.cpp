#include "src/dispatch/format_rule.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "src/core/fail.hpp"

namespace cuimg {
namespace {

// The formats of a call's inputs and outputs.
struct Formats {
    std::array<Format, std::size_t{2} * max_channels> formats;
    std::array<const char*, std::size_t{2} * max_channels> names{};
    int count = 0;

    explicit Formats(const Call& call) {
        const auto add = [&](const auto& image) {
            formats[count] = image.view.format();
            names[count++] = image.name;
        };
        std::for_each(call.inputs.begin(), call.inputs.end(), add);
        std::for_each(call.outputs.begin(), call.outputs.end(), add);
    }
};

bool accepts(OperandRule rule, TypeMatch type_match, Format format, Format first) {
    const bool type_fits =
        type_match == TypeMatch::exact
            ? format.type == rule.type
            : format.type == first.type && sample_bytes(format.type) == sample_bytes(rule.type);
    return type_fits && format.channels == (rule.channels == 0 ? first.channels : rule.channels);
}

// How many of the images, from the first on, a rule accepts.
int count_accepted(const FunctorRule& rule, TypeMatch type_match, const Formats& given) {
    int planes = 0;
    for (const OperandRule& operand : rule) planes += operand.planes;
    if (planes != given.count) return 0;

    int image = 0;
    for (const OperandRule& operand : rule) {
        for (int plane = 0; plane < operand.planes; ++plane, ++image) {
            if (!accepts(operand, type_match, given.formats[image], given.formats[0])) return image;
        }
    }
    return image;
}

// Blames the first image that no rule accepts, and tries every format in its place.
[[noreturn]] void fail_to_match(const Call& call, const std::vector<FunctorRule>& rules,
                                TypeMatch type_match) {
    const auto most_accepted = [&](const Formats& formats) {
        int most = 0;
        for (const FunctorRule& rule : rules) {
            most = std::max(most, count_accepted(rule, type_match, formats));
        }
        return most;
    };
    const Formats given(call);
    const int culprit = most_accepted(given);

    std::string accepted;
    Formats tried = given;
    for (const Type type : all_types) {
        for (int channels = 1; channels <= max_channels; ++channels) {
            tried.formats[culprit] = {type, channels};
            if (most_accepted(tried) > culprit) {
                accepted += (accepted.empty() ? "" : ", ") + to_string(tried.formats[culprit]);
            }
        }
    }
    const std::string context =
        culprit == 0 ? "" : std::string(" where ") + given.names[0] + " is " + to_string(given.formats[0]);
    fail(ErrorCode::unsupported_format, call.operation, given.names[culprit], " is ", given.formats[culprit],
         "; accepted", context, ": ", accepted);
}

}  // namespace

std::optional<std::size_t> find_rule(const Call& call, const std::vector<FunctorRule>& rules,
                                     TypeMatch type_match) {
    const Formats given(call);
    for (std::size_t index = 0; index < rules.size(); ++index) {
        if (count_accepted(rules[index], type_match, given) == given.count) return index;
    }
    return std::nullopt;
}

std::size_t match_formats(const Call& call, const std::vector<FunctorRule>& rules, TypeMatch type_match) {
    if (const auto index = find_rule(call, rules, type_match)) return *index;
    fail_to_match(call, rules, type_match);
}

}  // namespace cuimg
