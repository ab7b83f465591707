// The kernel for a group of steps.
#pragma once

#include <string>
#include <vector>

#include "src/gpu/runtime.hpp"
#include "src/pipeline/kernel_source.hpp"

namespace cuimg {

class FusedKernel {
public:
    // The steps must outlive it.
    explicit FusedKernel(Steps steps);

    std::string source() const { return kernel_source(shape_); }

    void launch(const char* caller, const gpu::LoadedKernel& kernel, ConstImageView image_so_far,
                const std::vector<ConstImageView>& pipeline_inputs, const OutputImages& outputs,
                StreamRef stream) const;

private:
    FusedShape shape_;
};

}  // namespace cuimg
