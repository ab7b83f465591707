// Runs a setup (see kernels/core/records.hpp) where its records are: on the host, or in a kernel of its own.
#pragma once

#include "kernels/functors/parts/setup_task.hpp"
#include "src/engines/record/engine.hpp"
#include "src/graph/nodes/node.hpp"

namespace cuimg {

template <class Setup>
kernels::SetupWithSources<Setup> with_sources(const Setup& setup, const NodeSources& sources) {
    kernels::SetupWithSources<Setup> values{{}, setup};
    for (int i = 0; i < Setup::record_count; ++i)
        values.sources[i] = source_as<typename Setup::Record>(sources[i]);
    return values;
}

// The settings for a node's kernel or CPU loop. If a record is stored, this launches the setup kernel, which
// SetupTasks<Setup, Settings> must have compiled.
template <class Setup, class Settings>
kernels::GivenOrStored<Settings> settings_for(const Node& node, const Call& call, const Setup& setup,
                                              const Settings& prototype) {
    const NodeSources sources = node.sources(call);
    const int channels = call.output().format().channels;
    kernels::GivenOrStored<Settings> settings{prototype};
    if (!sources.any_is_stored()) {
        with_sources(setup, sources).apply(settings.given, channels);
        return settings;
    }
    const kernels::SetupTask<Setup, Settings> task{with_sources(setup, sources), prototype, channels,
                                                   static_cast<Settings*>(call.settings)};
    launch_task(node.name(), kernels::SetupTasks<Setup, Settings>{}, task, call.stream);
    settings.stored = task.result;
    return settings;
}

}  // namespace cuimg
