// Writes a run's values to the Variables among its outputs.
#pragma once

#include "src/graph/run/argument_rules.hpp"

namespace cuimg {

// Outputs are written after the last step, so a Variable can be both an input and an output. For a Variable
// on the host whose value is on the GPU, it waits for the stream.
void write_record_outputs(const char* caller, const Graph& graph, const Arguments& arguments,
                          StreamRef stream);

}  // namespace cuimg
