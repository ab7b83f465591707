// A filter as a direct call and as a step, with the options that only a direct call has.
#pragma once

#include <cuimg/filter_options.hpp>

#include <optional>

#include "src/graph/nodes/step.hpp"

namespace cuimg {

// Binds the node, and makes every check. Where the options have a Parent, that is the call's input, and the
// outputs cover a part of it. Empty if the images are.
std::optional<Call> checked_filter_call(Node& node, const PerChannel<In>& inputs,
                                        const PerChannel<Out>& outputs, const PartOf<FilterOptions>& options,
                                        StreamRef stream);

// The direct call, with its working memory.
void run_filter(Node& node, const PerChannel<In>& inputs, const PerChannel<Out>& outputs,
                const PartOf<FilterOptions>& options, StreamRef stream);

inline void run_filter(Node&& node, const PerChannel<In>& inputs, const PerChannel<Out>& outputs,
                       const PartOf<FilterOptions>& options, StreamRef stream) {
    run_filter(node, inputs, outputs, options, stream);
}

// Throws if there is a Parent or a UsingScratch.
void check_step_options(const char* operation, const PartOf<FilterOptions>& options);
void check_no_scratch(const char* operation, const Scratch* scratch);

Step filter_step(const NodeMaker& maker, const PartOf<FilterOptions>& options,
                 const PerChannel<Operand>& operands = Operand{"src", current_image});

}  // namespace cuimg
