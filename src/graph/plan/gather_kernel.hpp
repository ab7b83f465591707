// A generated kernel of the gather engine.
#pragma once

#include "src/graph/plan/fused_kernel.hpp"
#include "src/graph/plan/gather_plan.hpp"
#include "src/graph/plan/source_text.hpp"

namespace cuimg {

class FusedGatherKernel final : public FusedKernel {
public:
    explicit FusedGatherKernel(GatherPlan plan) : plan_(std::move(plan)), parameters_(plan_.group.steps) {}

    std::string source() const override;
    // It needs PassOperands::load_origins and PassOperands::steps.
    void launch(const char* caller, gpu::LoadedKernel kernel, const PassOperands& images,
                StreamRef stream) const override;

private:
    const StepRects& rects_of(const Step& step, const PassOperands& images) const {
        return images.steps[&step - plan_.group.steps.first];
    }
    // Fills in the settings of the steps that change the geometry.
    TapSpread write_settings(const PassOperands& images, StreamRef stream,
                             std::vector<std::byte>& bytes) const;
    GatherJob job_for(const TapSpread& spread, const PassOperands& images,
                      const kernels::GatherArguments& arguments) const;

    GatherPlan plan_;
    StepParameters parameters_;
};

}  // namespace cuimg
