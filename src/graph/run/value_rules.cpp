#include "src/graph/run/value_rules.hpp"

#include <algorithm>

#include "src/base/fail.hpp"
#include "src/runtime/float_state.hpp"

namespace cuimg {
namespace {

using detail::ValueArgument;
using detail::Variables;

// Null if the argument at this position is an image, or if there is none.
const ValueArgument* value_at(const std::vector<ValueArgument>& values, std::size_t position) {
    const auto is_there = [&](const ValueArgument& value) { return value.position == position; };
    const auto found = std::find_if(values.begin(), values.end(), is_there);
    return found != values.end() ? &*found : nullptr;
}

RecordType type_of_argument(const ValueArgument& value) {
    return value.variable != nullptr ? Variables::type(*value.variable) : value.record.type;
}

bool is_formula_of_records(const Step& step) {
    return step.reads.empty() && step.results.empty();
}

// `list` is "inputs" or "outputs". `wanted` are the pipeline's values among those.
template <class Wanted>
void check_no_stray_value(const char* caller, const char* list, const std::vector<ValueArgument>& values,
                          const std::vector<Wanted>& wanted, std::size_t count) {
    for (const ValueArgument& value : values) {
        const auto is_there = [&](const Wanted& place) { return place.position == value.position; };
        if (std::any_of(wanted.begin(), wanted.end(), is_there)) continue;
        if (value.position >= count) {
            fail(ErrorCode::invalid_argument, caller, list, "[", value.position, "] is ",
                 describe(type_of_argument(value)), ", which is one too many; the pipeline has ", count);
        }
        fail(ErrorCode::invalid_argument, caller, list, "[", value.position, "] is ",
             describe(type_of_argument(value)), "; it must be an image");
    }
}

}  // namespace

ValueRules::ValueRules(const Graph& graph) : graph_(graph), names_(graph.record_count()) {
    for (const RecordInput& parameter : graph.parameters()) {
        names_[graph.record_index(parameter.record.id)] =
            "inputs[" + describe(parameter.position) + "]" +
            (parameter.name.empty() ? "" : " (" + parameter.name + ")");
    }
    for (const Step& step : graph.steps()) {
        if (!step.record_uses.empty() || is_formula_of_records(step)) checked_steps_.push_back(&step);
        if (!is_formula_of_records(step)) continue;
        std::string& name = names_[graph.record_index(step.record_results[0].id)];
        for (const RecordUse& use : step.record_uses) {
            const std::string& read = name_of(use.record.value());
            if (name.find(read) == std::string::npos)
                name += (name.empty() ? "a formula of " : " and ") + read;
        }
        if (name.empty()) name = "a formula";
    }
}

void ValueRules::blame(const char* caller, const GraphRecord& record, const Error& error) const {
    fail(error.code(), caller, name_of(record), " does not suit ", error.what());
}

void ValueRules::check_counts(const char* caller, const InputImages& inputs,
                              const OutputImages& outputs) const {
    const std::size_t input_count = inputs.views.size() + inputs.values.size();
    for (const RecordInput& parameter : graph_.parameters()) {
        if (value_at(inputs.values, parameter.position) != nullptr) continue;
        fail(ErrorCode::invalid_argument, caller, name_of(parameter.record),
             parameter.position < input_count ? " is an image" : " is missing", "; it must be ",
             describe(parameter.record.type));
    }
    const std::size_t output_count = outputs.views.size() + outputs.values.size();
    for (const RecordOutput& output : graph_.record_outputs()) {
        if (value_at(outputs.values, output.position) != nullptr) continue;
        fail(ErrorCode::invalid_argument, caller, "outputs[", output.position, "]",
             output.position < output_count ? " is an image" : " is missing", "; it must be a Variable");
    }
    check_no_stray_value(caller, "inputs", inputs.values, graph_.parameters(),
                         graph_.inputs().size() + graph_.parameters().size());
    check_no_stray_value(caller, "outputs", outputs.values, graph_.record_outputs(),
                         graph_.outputs().size() + graph_.record_outputs().size());
}

void ValueRules::check_outputs(const char* caller, const OutputImages& outputs) const {
    for (std::size_t i = 0; i < outputs.values.size(); ++i) {
        const ValueArgument& given = outputs.values[i];
        const bool is_number = graph_.record_outputs()[i].is_number;
        const RecordType type = type_of_argument(given);
        if (type != RecordType::scalar && (type != RecordType::number || !is_number)) {
            fail(ErrorCode::invalid_argument, caller, "outputs[", given.position, "] holds ", describe(type),
                 "; it must be a Variable<", is_number ? "double" : "Scalar", ">");
        }
        if (Variables::address(*given.variable) == nullptr)
            fail(ErrorCode::invalid_argument, caller, "outputs[", given.position, "] has been moved from");
        for (std::size_t earlier = 0; earlier < i; ++earlier) {
            if (outputs.values[earlier].variable != given.variable) continue;
            fail(ErrorCode::overlap, caller, "outputs[", given.position, "] is the same Variable as outputs[",
                 outputs.values[earlier].position, "]");
        }
    }
}

AnySource ValueRules::source_of(const char* caller, const RecordInput& parameter,
                                const ValueArgument& given) const {
    const RecordType wanted = parameter.record.type;
    const RecordType type = type_of_argument(given);
    const auto refuse = [&](const auto&... cause) {
        fail(ErrorCode::invalid_argument, caller, name_of(parameter.record), cause...);
    };
    if (type != wanted && (type != RecordType::number || wanted != RecordType::scalar))
        refuse(" is ", describe(type), "; it must be ", describe(wanted));
    if (given.variable != nullptr && Variables::address(*given.variable) == nullptr)
        refuse(" has been moved from");

    const detail::Record record =
        given.variable != nullptr ? Variables::value_on_host(*given.variable) : given.record;
    AnySource source = given_source(record);
    if (given.variable != nullptr && given.variable->memory() == Memory::device) {
        source.stored = static_cast<const kernels::ColorMatrixRecord*>(Variables::address(*given.variable));
    } else if (has_nan(record)) {
        refuse(type == RecordType::number ? " is NaN; it must be a number"
                                          : " has a NaN; it must have numbers");
    }
    return source;
}

void ValueRules::check_channel(const char* caller, const RecordUse& use, const RunRecords& records) const {
    if (!use.record || use.record->size != 0 || !records.is_known(use.record->id)) return;
    const int size = given_in<ScalarRecord>(records.source_for({use.record})).size;
    if (size == 1 || size > use.channel) return;
    fail(ErrorCode::invalid_argument, caller, name_of(*use.record), " has ", size,
         " values, but a step reads channel ", use.channel, " of it");
}

void ValueRules::check_value(const char* caller, const Step& step, std::size_t index,
                             const RunRecords& records) const {
    const RecordUse& use = step.record_uses[index];
    if (!use.record || !records.is_known(use)) return;
    check_channel(caller, use, records);
    const NodeValue& value = step.node->values()[index];
    try {
        if (value.check != nullptr) value.check(step.binding, value.name, records.source_for(use));
    } catch (const Error& error) {
        blame(caller, use.record.value(), error);
    }
}

void ValueRules::check_pair(const char* caller, const Step& step, std::size_t second,
                            const RunRecords& records) const {
    const PairCheck check_both = step.node->values()[second].check_with_previous;
    if (check_both == nullptr) return;
    const RecordUse* const uses = &step.record_uses[second - 1];
    if (!records.is_known(uses[0]) || !records.is_known(uses[1])) return;
    try {
        check_both(step.binding, records.source_for(step, second - 1), records.source_for(step, second));
    } catch (const Error& error) {
        // Two constants were checked when the step was added.
        blame(caller, uses[uses[1].record ? 1 : 0].record.value(), error);
    }
}

void ValueRules::check_step(const char* caller, const Step& step, RunRecords& records) const {
    for (std::size_t i = 0; i < step.record_uses.size(); ++i) {
        check_value(caller, step, i, records);
        check_pair(caller, step, i, records);
    }
    if (!is_formula_of_records(step) || !records.knows_values_of(step)) return;

    std::vector<AnySource> sources;
    records.add_sources_for(step, sources);
    ScalarRecord result{};
    Call call{step.name(), {}, {}, {}, {}};
    call.values = sources.data();
    call.records = &result;
    step.node->run_on_cpu(call);
    AnySource known{nullptr, kernels::all_channels, {}};
    set_given(known, result);
    records.give(step.record_results[0].id, known);
}

RunRecords ValueRules::check(const char* caller, const InputImages& inputs,
                             const OutputImages& outputs) const {
    RunRecords records(graph_);
    if (graph_.record_count() == 0 && inputs.values.empty() && outputs.values.empty()) return records;
    const StandardFloatState standard_floats;
    check_counts(caller, inputs, outputs);
    check_outputs(caller, outputs);
    for (std::size_t i = 0; i < inputs.values.size(); ++i) {
        const RecordInput& parameter = graph_.parameters()[i];
        records.give(parameter.record.id, source_of(caller, parameter, inputs.values[i]));
    }
    for (const Step* step : checked_steps_) check_step(caller, *step, records);
    for (const RecordOutput& output : graph_.record_outputs()) check_channel(caller, output.use, records);
    return records;
}

}  // namespace cuimg
