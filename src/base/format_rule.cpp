#include "src/base/format_rule.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "src/base/fail.hpp"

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

bool fits(OperandRule rule, TypeMatch type_match, Format format, Format first) {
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
            if (!fits(operand, type_match, given.formats[image], given.formats[0])) return image;
        }
    }
    return image;
}

// If the number of channels does not matter, it lists only the types.
std::string listed_formats(const std::vector<Format>& formats) {
    std::vector<Type> types;
    for (const Format format : formats) {
        if (types.empty() || types.back() != format.type) types.push_back(format.type);
    }
    std::string text;
    if (formats.size() == types.size() * max_channels) {
        for (const Type type : types) text += to_string(type) + ", ";
        return text + "with any number of channels";
    }
    for (const Format format : formats) text += (text.empty() ? "" : ", ") + to_string(format);
    return text;
}

// Blames the first image that no rule accepts, and tries every format in its place.
[[noreturn]] void fail_to_match(const Call& call, const FormatRules& list) {
    const auto most_accepted = [&](const Formats& formats) {
        int most = 0;
        for (int i = 0; i < list.count; ++i) {
            most = std::max(most, count_accepted(list.rules[i], list.type_match, formats));
        }
        return most;
    };
    const Formats given(call);
    const int culprit = most_accepted(given);

    std::vector<Format> accepted;
    Formats tried = given;
    for (const Type type : all_types) {
        for (int channels = 1; channels <= max_channels; ++channels) {
            tried.formats[culprit] = {type, channels};
            if (most_accepted(tried) > culprit) accepted.push_back(tried.formats[culprit]);
        }
    }
    const std::string context =
        culprit == 0 ? "" : std::string(" where ") + given.names[0] + " is " + to_string(given.formats[0]);
    fail(ErrorCode::unsupported_format, call.operation, given.names[culprit], " is ", given.formats[culprit],
         "; accepted", context, ": ", listed_formats(accepted));
}

}  // namespace

bool FormatRules::accepts(int index, const Call& call) const {
    const Formats given(call);
    return count_accepted(rules[index], type_match, given) == given.count;
}

std::optional<int> FormatRules::find(const Call& call) const {
    const Formats given(call);
    for (int index = 0; index < count; ++index) {
        if (count_accepted(rules[index], type_match, given) == given.count) return index;
    }
    return std::nullopt;
}

int FormatRules::match(const Call& call) const {
    if (const auto index = find(call)) return *index;
    fail_to_match(call, *this);
}

}  // namespace cuimg
