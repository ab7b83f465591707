// What a graph asks of the values of a run. It is worked out once, as every run is checked against it.
#pragma once

#include <string>
#include <vector>

#include "src/graph/run/run_records.hpp"

namespace cuimg {

// The graph must outlive it.
class ValueRules {
public:
    explicit ValueRules(const Graph& graph);

    // Checks which inputs and outputs are values, their types, and all that the steps ask of the known ones.
    RunRecords check(const char* caller, const InputImages& inputs, const OutputImages& outputs) const;

    // Throws a step's error again, with the name of the parameter that the step has read.
    [[noreturn]] void blame(const char* caller, const GraphRecord& record, const Error& error) const;

private:
    void check_counts(const char* caller, const InputImages& inputs, const OutputImages& outputs) const;
    void check_outputs(const char* caller, const OutputImages& outputs) const;
    AnySource source_of(const char* caller, const RecordInput& parameter,
                        const detail::ValueArgument& given) const;
    void check_channel(const char* caller, const RecordUse& use, const RunRecords& records) const;
    void check_value(const char* caller, const Step& step, std::size_t index,
                     const RunRecords& records) const;
    void check_pair(const char* caller, const Step& step, std::size_t second,
                    const RunRecords& records) const;
    void check_step(const char* caller, const Step& step, RunRecords& records) const;
    const std::string& name_of(const GraphRecord& record) const {
        return names_[graph_.record_index(record.id)];
    }

    const Graph& graph_;
    std::vector<std::string> names_;          // What errors call each record.
    std::vector<const Step*> checked_steps_;  // Those that read a record, or are a formula of constants.
};

}  // namespace cuimg
