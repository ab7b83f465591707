// A recipe, and what running it has prepared. Safe to share between threads.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "src/pipeline/image_rules.hpp"
#include "src/pipeline/program.hpp"
#include "src/pipeline/workspace.hpp"

namespace cuimg {

class Runner {
public:
    explicit Runner(Recipe recipe) : recipe_(std::move(recipe)) {}

    const Recipe& recipe() const { return recipe_; }
    const ImageRules& image_rules() const { return image_rules_; }

    // For the current GPU.
    const Program& program();
    void prepare(const char* caller);

    // The arguments have been checked.
    void run_on_cpu(const char* caller, const Images& images, StreamRef stream) const;
    void run_on_gpu(const char* caller, const Images& images, const Strips& strips, StreamRef stream);

private:
    std::shared_ptr<Workspace> workspace(const char* caller);

    const Recipe recipe_;
    const ImageRules image_rules_{recipe_};
    const Program on_cpu_ = Program::unfused(recipe_, "it runs on the CPU");
    std::mutex mutex_;
    // Both by GPU.
    std::map<int, Program> programs_;
    std::map<int, std::shared_ptr<Workspace>> workspaces_;
};

}  // namespace cuimg
