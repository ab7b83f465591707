// The kernel for a lone formula that fits neither engine, or whose fused kernel is still being compiled. See
// kernels/engines/formula/general.cuh.
#pragma once

#include "src/graph/plan/fused_kernel.hpp"
#include "src/graph/plan/source_text.hpp"

namespace cuimg {

class GeneralFormulaKernel final : public FusedKernel {
public:
    explicit GeneralFormulaKernel(const Subgraph& lone_formula)
        : group_(lone_formula), parameters_(lone_formula.steps) {}

    std::string source() const override;
    void launch(const char* caller, gpu::LoadedKernel kernel, const PassOperands& images,
                StreamRef stream) const override;

private:
    Subgraph group_;
    StepParameters parameters_;
};

}  // namespace cuimg
