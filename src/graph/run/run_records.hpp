// The records of one run: the parameters that it was given, and what its steps compute.
#pragma once

#include <cstddef>
#include <vector>

#include "src/graph/plan/graph.hpp"

namespace cuimg {

// A record is *known* if the host has it before any step runs. That is a parameter that is not in device
// memory, and a formula of such. The graph must outlive this.
class RunRecords {
public:
    explicit RunRecords(const Graph& graph) : graph_(&graph), states_(graph.record_count()) {}

    // For a parameter, or for a formula of known records.
    void give(int id, const AnySource& source);
    bool is_known(int id) const { return state_of(id).is_given && state_of(id).source.stored == nullptr; }
    bool is_known(const RecordUse& use) const { return !use.record || is_known(use.record->id); }
    // Whether the host has the step's results already, so that it need not run.
    bool has_results_of(const Step& step) const;
    // Whether all that the step reads is known.
    bool knows_values_of(const Step& step) const;

    // The memory for the other records. It must be placed before any step runs, where the steps do.
    std::size_t computed_bytes() const;
    void place(void* memory, Memory where);
    ScalarRecord* address_of(const GraphRecord& result) const;

    // On the CPU, the step that gives the record must have run.
    AnySource source_for(const RecordUse& use) const;
    // For the node's value of this index, which may be a constant.
    AnySource source_for(const Step& step, std::size_t value) const;
    // Appends one for each of the node's values.
    void add_sources_for(const Step& step, std::vector<AnySource>& sources) const;

private:
    struct State {
        AnySource source;
        bool is_given;
    };

    const State& state_of(int id) const { return states_[graph_->record_index(id)]; }

    const Graph* graph_;
    std::vector<State> states_;
    ScalarRecord* computed_ = nullptr;
    Memory where_ = Memory::host;
};

}  // namespace cuimg
