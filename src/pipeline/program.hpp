// A pipeline's steps as a list of kernels, and running them on images that are all in one place.
#pragma once

#include <cuimg/gpu.hpp>

#include <optional>
#include <string>
#include <vector>

#include "src/jit/compiler.hpp"
#include "src/pipeline/fused_kernel.hpp"
#include "src/pipeline/recipe.hpp"
#include "src/pipeline/temporary.hpp"

namespace cuimg {

enum class Loading { none, on_current_gpu };

// The recipe must outlive it.
class Program {
public:
    static Program unfused(const Recipe& recipe, std::string reason);
    // Unfused if the caller wants that, or if the kernels cannot be had.
    static Program compiled(const Recipe& recipe, ComputeCapability gpu, Loading loading);

    std::string explain() const;

    bool needs_temporaries() const;
    // Whether it reads each input once, writes each output once, and moves nothing else.
    bool is_one_pointwise_pass() const;

    // The images have been checked.
    void run(const char* caller, const Images& images, const Temporaries& temporaries) const;

private:
    struct Stage {
        Steps steps;
        // A lone step has a kernel in the library already.
        std::optional<FusedKernel> fused{};
        jit::Compilation compilation{};
        gpu::LoadedKernel kernel{};
    };

    explicit Program(const Recipe& recipe) : recipe_(&recipe) {}

    const Recipe* recipe_;
    std::vector<Stage> stages_;
    std::string why_unfused_;
};

}  // namespace cuimg
