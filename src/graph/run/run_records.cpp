#include "src/graph/run/run_records.hpp"

#include <algorithm>

namespace cuimg {

void RunRecords::give(int id, const AnySource& source) {
    states_[graph_->record_index(id)] = {source, true};
}

bool RunRecords::has_results_of(const Step& step) const {
    return !step.record_results.empty() && is_known(step.record_results[0].id);
}

bool RunRecords::knows_values_of(const Step& step) const {
    return std::all_of(step.record_uses.begin(), step.record_uses.end(),
                       [&](const RecordUse& use) { return is_known(use); });
}

std::size_t RunRecords::computed_bytes() const {
    const bool needs_any =
        std::any_of(states_.begin(), states_.end(), [](const State& state) { return !state.is_given; });
    return needs_any ? states_.size() * sizeof(ScalarRecord) : 0;
}

void RunRecords::place(void* memory, Memory where) {
    computed_ = static_cast<ScalarRecord*>(memory);
    where_ = where;
}

ScalarRecord* RunRecords::address_of(const GraphRecord& result) const {
    return computed_ + graph_->record_index(result.id);
}

AnySource RunRecords::source_for(const RecordUse& use) const {
    const GraphRecord& record = use.record.value();
    AnySource source = state_of(record.id).source;
    if (!state_of(record.id).is_given && where_ == Memory::device) {
        source.stored = reinterpret_cast<const kernels::ColorMatrixRecord*>(address_of(record));
    } else if (!state_of(record.id).is_given) {
        set_given(source, *address_of(record));
    }
    source.channel = use.channel;
    if (source.stored == nullptr && is_scalar(record.type)) {
        const auto all = given_in<ScalarRecord>(source);
        set_given(source, kernels::RecordSource<ScalarRecord>{&all, use.channel, {}}.read());
    }
    return source;
}

AnySource RunRecords::source_for(const Step& step, std::size_t value) const {
    const RecordUse& use = step.record_uses[value];
    return use.record ? source_for(use) : step.node->values()[value].given.source();
}

void RunRecords::add_sources_for(const Step& step, std::vector<AnySource>& sources) const {
    for (std::size_t i = 0; i < step.record_uses.size(); ++i) sources.push_back(source_for(step, i));
}

}  // namespace cuimg
