// A recipe, and all that running it has prepared. Safe to share between threads.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "src/graph/run/argument_rules.hpp"
#include "src/graph/run/cpu_strips.hpp"
#include "src/graph/run/gpu_program.hpp"
#include "src/runtime/workspace.hpp"

namespace cuimg {

class Runner {
public:
    explicit Runner(Recipe recipe) : recipe_(std::move(recipe)) {}

    const Recipe& recipe() const { return recipe_; }

    // Forgets what was prepared for the old recipe. No other thread may be using the Runner.
    Recipe& recipe_to_change();

    // Throws unless the arguments suit the recipe.
    Arguments check(const char* caller, const InputImages& inputs, const OutputImages& outputs);

    const Graph& graph();

    // The next three functions work for the current GPU.
    GpuProgram& gpu_program(const char* caller, const LoneSteps& lone = {});
    void prepare(const char* caller);
    // Does all that a first run would wait for, and leaves the fused kernels compiling.
    void start_preparing(const char* caller);

    // The arguments have been checked.
    void run_on_cpu(const char* caller, Arguments arguments, StreamRef stream);
    // `scratch` may be null.
    void run_on_gpu(const char* caller, Arguments arguments, const Strips& strips, Scratch* scratch,
                    StreamRef stream);

private:
    struct CheckedGraph {
        explicit CheckedGraph(const Recipe& recipe) : graph(recipe), rules(graph) {}

        Graph graph;
        ArgumentRules rules;
    };

    const CheckedGraph& checked_graph();
    const Program& cpu_program();
    const Program& program_for(const char* caller, const Arguments& arguments, StreamRef stream);
    void run_on_device_images(const char* caller, const Program& kernels, Arguments& arguments,
                              Scratch* scratch, StreamRef stream);
    const gpu::PoolLease& pool(const char* caller);
    std::shared_ptr<Workspace> workspace(const gpu::Context& context);

    Recipe recipe_;
    CpuStrips cpu_strips_;

    // The rest is made when it is first needed, so adding a step takes the same time however long the chain
    // is.
    std::mutex mutex_;
    std::optional<CheckedGraph> graph_;
    std::optional<Program> cpu_program_;
    std::map<std::pair<int, LoneSteps>, GpuProgram> programs_;  // The maps are by GPU.
    std::map<int, gpu::PoolLease> pools_;
    std::map<int, std::shared_ptr<Workspace>> workspaces_;
};

}  // namespace cuimg
