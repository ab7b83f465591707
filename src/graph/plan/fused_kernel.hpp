// A kernel that is generated for a group of steps.
#pragma once

#include <memory>
#include <string>

#include "src/graph/plan/graph.hpp"
#include "src/graph/plan/pass_operands.hpp"
#include "src/runtime/gpu/runtime.hpp"

namespace cuimg {

class FusedKernel {
public:
    FusedKernel() = default;
    FusedKernel(const FusedKernel&) = delete;
    FusedKernel& operator=(const FusedKernel&) = delete;
    virtual ~FusedKernel() = default;

    virtual std::string source() const = 0;
    virtual void launch(const char* caller, gpu::LoadedKernel kernel, const PassOperands& images,
                        StreamRef stream) const = 0;
};

// For one of the planner's groups: in the gather engine if a step needs that, else in the tile engine if one
// has a window, and otherwise in the pointwise engine. A formula that fits neither gets the general formula
// kernel. The steps must outlive it.
std::unique_ptr<FusedKernel> fused_kernel(const Graph& graph, const Subgraph& group);

// Fills in an engine's `inputs` and `origin`.
template <class Arguments>
void set_loads(Arguments& arguments, const PassOperands& images) {
    for (std::size_t i = 0; i < images.loads.size(); ++i) arguments.inputs[i] = rows_of(images.loads[i]);
    arguments.origin = {images.stored_part.origin.x, images.stored_part.origin.y};
}

}  // namespace cuimg
