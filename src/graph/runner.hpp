// A recipe, and all that running it has prepared. Safe to share between threads.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "src/graph/cpu_strips.hpp"
#include "src/graph/image_rules.hpp"
#include "src/graph/program.hpp"
#include "src/runtime/workspace.hpp"

namespace cuimg {

class Runner {
public:
    explicit Runner(Recipe recipe) : recipe_(std::move(recipe)) {}

    const Recipe& recipe() const { return recipe_; }

    // Forgets what was prepared for the old recipe. No other thread may be using the Runner.
    Recipe& recipe_to_change();

    // Throws unless the images suit the recipe.
    Images check(const char* caller, const InputImages& inputs, const OutputImages& outputs);

    const Graph& graph();

    // For the current GPU.
    const Program& program(const char* caller);
    void prepare(const char* caller);

    // The arguments have been checked.
    void run_on_cpu(const char* caller, Images images, StreamRef stream);
    // `scratch` may be null.
    void run_on_gpu(const char* caller, Images images, const Strips& strips, Scratch* scratch,
                    StreamRef stream);

private:
    struct CheckedGraph {
        explicit CheckedGraph(const Recipe& recipe) : graph(recipe), image_rules(graph) {}

        Graph graph;
        ImageRules image_rules;
    };

    const CheckedGraph& checked_graph();
    const Program& cpu_program();
    void run_on_device_images(const char* caller, const Program& kernels, const Images& images,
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
    std::map<int, Program> programs_;  // The maps are by GPU.
    std::map<int, gpu::PoolLease> pools_;
    std::map<int, std::shared_ptr<Workspace>> workspaces_;
};

}  // namespace cuimg
