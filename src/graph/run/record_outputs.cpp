#include "src/graph/run/record_outputs.hpp"

#include "kernels/functors/records.hpp"
#include "src/engines/record/engine.hpp"

namespace cuimg {

static_assert(max_outputs == kernels::CopyRecords::most);

void write_record_outputs(const char* caller, const Graph& graph, const Arguments& arguments,
                          StreamRef stream) {
    if (arguments.variables.empty()) return;
    kernels::CopyRecords on_gpu{};
    for (std::size_t i = 0; i < arguments.variables.size(); ++i) {
        const detail::AnyVariable& variable = *arguments.variables[i];
        auto* const target = static_cast<ScalarRecord*>(detail::Variables::address(variable));
        auto source = source_as<ScalarRecord>(arguments.records.source_for(graph.record_outputs()[i].use));
        if (variable.memory() == Memory::device) {
            on_gpu.sources[on_gpu.count] = source;
            on_gpu.targets[on_gpu.count++] = target;
            continue;
        }
        ScalarRecord fetched{};
        if (source.stored != nullptr) {
            fetch_bytes(caller, source.stored, &fetched, sizeof fetched, stream);
            source.stored = &fetched;
        }
        *target = source.read();
    }
    if (on_gpu.count > 0) launch_task(caller, kernels::RecordTasks{}, on_gpu, stream);
}

}  // namespace cuimg
