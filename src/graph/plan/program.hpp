// A graph's steps as a list of passes, for the CPU or for one kind of GPU.
#pragma once

#include <cuimg/gpu.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "src/graph/plan/fused_kernel.hpp"
#include "src/graph/plan/graph.hpp"
#include "src/graph/plan/planner.hpp"
#include "src/runtime/jit/compiler.hpp"

namespace cuimg {

// Steps that go through their images together: a generated kernel, or a lone step that runs as its direct
// call does.
struct Pass : Subgraph {
    // All the results of a lone step are among its stores, as its kernel writes them all.
    Pass(const Graph& graph, Steps range);

    // Whether it is a generated kernel of the gather engine.
    bool gathers() const;
    // Then it copies nothing, unless its result must be in a given place.
    bool is_lone_crop() const;

    Footprint footprint;  // What the pass's steps read together.
    bool needs_even_origin;

    std::shared_ptr<const FusedKernel> generated{};  // Or null.
    jit::Compilation compilation{};
    gpu::LoadedKernel kernel{};
};

// Passes that a strip can go through without the rest of its image. A step that needs a whole image is a
// section of its own. The images between sections are *held*: they exist whole.
struct Section : Subgraph {
    Section(const Graph& graph, const Pass* first, const Pass* end);

    bool needs_whole_images() const { return first_pass->footprint.is_whole_image(); }

    const Pass* first_pass;
    const Pass* end_pass;
    Halo reach;                        // Subgraph::halo().
    std::vector<GraphImage> held;      // The stores that are no outputs.
    std::vector<GraphImage> released;  // The held images that it is the last to read.
};

enum class Loading { none, on_current_gpu };

enum class FormulaKernels { fastest, quickest_to_compile };

// The graph must outlive it.
class Program {
public:
    // A pass for each step, and no generated kernel. `reason` is for explain().
    static Program step_by_step(const Graph& graph, std::string reason);
    // The same for the GPU, where each formula needs a generated kernel.
    static Program unfused(const Graph& graph, std::string reason, FormulaKernels kernels);
    static Program fused(const Graph& graph, ComputeCapability gpu, const LoneSteps& lone = {});

    // One for each generated kernel.
    std::vector<jit::PendingCompilation> start_compiling(ComputeCapability gpu, jit::Urgency urgency) const;
    // Waits for those. If one cannot be compiled or loaded, it returns why, and the program cannot run on the
    // GPU.
    std::optional<std::string> take_kernels(const char* caller,
                                            const std::vector<jit::PendingCompilation>& compilations,
                                            Loading loading);

    // The sections point into the passes.
    Program(Program&& other) noexcept = default;
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() = default;

    const Graph& graph() const { return graph_; }
    const std::vector<Pass>& passes() const { return passes_; }
    const std::vector<Section>& sections() const { return sections_; }
    // All the passes, for a run on whole images.
    const Section& everything() const { return everything_; }

    // Results that are never needed at the same time share a buffer.
    int buffer_count() const { return buffer_count_; }
    int buffer_of(const GraphImage& result) const { return buffers_[result.id]; }

    // Whether a pass reads the input after the pass that writes the output.
    bool reads_after_writing(const GraphImage& input, const GraphImage& output) const;

    // Each is empty unless it applies.
    const std::string& why_unfused() const { return why_unfused_; }
    const std::string& why_formulas_fail() const { return why_formulas_fail_; }
    // Throws if a formula has no kernel.
    void check_runs_on_gpu() const;

private:
    Program(const Graph& graph, std::vector<Pass> passes);

    void assign_buffers();

    const Graph& graph_;
    std::vector<Pass> passes_;
    Section everything_;
    std::vector<Section> sections_;
    std::vector<int> buffers_;  // By id.
    int buffer_count_ = 0;
    std::string why_unfused_;
    std::string why_formulas_fail_;
};

// Why a formula cannot run on the GPU, as an Error.
[[noreturn]] void fail_without_compiler(const std::string& cause);

}  // namespace cuimg
