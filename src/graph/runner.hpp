// A recipe, and all that running it has prepared. Safe to share between threads.
#pragma once

#include <map>
#include <memory>
#include <mutex>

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
    template <class Change>
    void change_recipe(Change change) {
        image_rules_.reset();
        programs_.clear();
        change(recipe_);
    }

    const ImageRules& image_rules();

    // For the current GPU.
    const Program& program(const char* caller);
    void prepare(const char* caller);

    // The arguments have been checked.
    void run_on_cpu(const char* caller, const Images& images, StreamRef stream);
    // `scratch` may be null.
    void run_on_gpu(const char* caller, const Images& images, const Strips& strips, Scratch* scratch,
                    StreamRef stream);

private:
    void run_on_device_images(const char* caller, const Images& images, Scratch* scratch, StreamRef stream);
    const gpu::PoolLease& pool(const char* caller);
    std::shared_ptr<Workspace> workspace(const gpu::Context& context);

    Recipe recipe_;
    CpuStrips cpu_strips_;

    // The rest is made when it is first needed, so adding a step takes the same time however long the chain
    // is.
    std::mutex mutex_;
    std::unique_ptr<ImageRules> image_rules_;
    std::map<int, Program> programs_;  // The maps are by GPU.
    std::map<int, gpu::PoolLease> pools_;
    std::map<int, std::shared_ptr<Workspace>> workspaces_;
};

}  // namespace cuimg
