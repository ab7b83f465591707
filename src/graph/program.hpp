// A pipeline's steps as a list of kernels, and running those on images that are all on the GPU.
#pragma once

#include <cuimg/gpu.hpp>

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "src/graph/fusion/fused_kernel.hpp"
#include "src/graph/recipe.hpp"
#include "src/runtime/jit/compiler.hpp"

namespace cuimg {

enum class Loading { none, on_current_gpu };

// The recipe must outlive it.
class Program {
public:
    static Program unfused(const Recipe& recipe, std::string reason);
    // Falls back to unfused() with Fusion::off, or if the kernels cannot be compiled or loaded.
    static Program compiled(const char* caller, const Recipe& recipe, ComputeCapability gpu, Loading loading);

    std::string explain() const;

    bool needs_temporaries() const;
    // Whether it reads each input once, writes each output once, and moves nothing else.
    bool is_one_pointwise_pass() const;

    // The device memory that a run needs for the images between its kernels. It may be 0.
    std::size_t temporary_bytes(const Images& images) const;

    // The images have been checked. `temporaries` has temporary_bytes(), and is aligned as an allocation is.
    void run(const char* caller, const Images& images, void* temporaries, StreamRef stream) const;

private:
    // The steps of one kernel.
    struct Group {
        Steps steps;
        std::shared_ptr<const FusedKernel>
            fused{};  // Null for a lone step that runs the library's own kernel.
        jit::Compilation compilation{};
        gpu::LoadedKernel kernel{};
    };

    // Two buffers take turns at holding a kernel's result. The third is run_unfused()'s spare image.
    static constexpr std::size_t buffers_in_turn = 2;
    using BufferSizes = std::array<std::size_t, buffers_in_turn + 1>;
    BufferSizes buffer_sizes(const Images& images) const;

    explicit Program(const Recipe& recipe) : recipe_(&recipe) {}

    const Recipe* recipe_;
    std::vector<Group> groups_;
    std::string why_unfused_;
};

}  // namespace cuimg
