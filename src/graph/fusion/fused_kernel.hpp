// A kernel that is generated for a group of steps.
#pragma once

#include <memory>
#include <string>

#include "src/graph/fusion/steps.hpp"
#include "src/graph/unfused_step.hpp"
#include "src/runtime/gpu/runtime.hpp"

namespace cuimg {

class FusedKernel {
public:
    FusedKernel() = default;
    FusedKernel(const FusedKernel&) = delete;
    FusedKernel& operator=(const FusedKernel&) = delete;
    virtual ~FusedKernel() = default;

    virtual std::string source() const = 0;
    virtual void launch(const char* caller, gpu::LoadedKernel kernel, const StepImages& images,
                        StreamRef stream) const = 0;
};

// For one of the planner's groups: in the tile engine if it has a filter, and otherwise in the pointwise
// engine. The steps must outlive it.
std::unique_ptr<FusedKernel> fused_kernel(Steps steps);

}  // namespace cuimg
