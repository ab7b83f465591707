#include "tests/catalogue/catalogue.hpp"

namespace cuimg::catalogue {

Variant& Sweep::add(const std::string& name) {
    return variants.emplace_back(Variant{{}, name, format, operation.further_formats(format), {}});
}

Variant& Sweep::add() {
    return add(operation.name);
}

std::vector<Format> Operation::further_formats(Format current) const {
    std::vector<Format> formats;
    if (operands != Operands::current && operands != Operands::sum && operands != Operands::nothing)
        formats.push_back(current);
    if (operands == Operands::two_more) formats.push_back(current);
    if (operands == Operands::one_more_and_alpha) formats.push_back({current.type, 1});
    if (accumulates()) formats.push_back({Type::f32, current.channels});
    return formats;
}

int Operation::outputs(Format input) const {
    if (results == Results::one_per_channel) return input.channels;
    return results == Results::two ? 2 : 1;
}

std::optional<Format> Operation::output_for(Format input, const std::vector<Format>& further,
                                            const Parameters& parameters) const try {
    Pipeline pipeline(input);
    StepArguments arguments{parameters, {}};
    for (const Format format : further) arguments.inputs.push_back(pipeline.add_input(format));
    add(pipeline, arguments);
    return pipeline.output_format();
} catch (const Error&) {
    return std::nullopt;
}

const std::vector<Operation>& all_operations() {
    static const std::vector<Operation> all = [] {
        std::vector<Operation> both = pointwise_operations();
        both.insert(both.end(), filters().begin(), filters().end());
        return both;
    }();
    return all;
}

}  // namespace cuimg::catalogue
