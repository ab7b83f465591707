#include "src/graph/program.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "src/base/fail.hpp"
#include "src/graph/fusion/planner.hpp"
#include "src/graph/unfused_step.hpp"

namespace cuimg {
namespace {

// A lone step runs the library's own kernel, unless a generated one is faster.
bool needs_generated_kernel(Steps steps) {
    const Step& step = steps.back();
    if (steps.size() > 1) return true;
    if (!step.code) return false;
    return step.keeps_samples() || (step.code->filter && !step.code->filter->is_compiled_ahead);
}

std::string origin_of(const jit::Compilation& compilation) {
    if (compilation.origin == jit::Origin::process) return "compiled earlier in this process";
    return (compilation.origin == jit::Origin::disk ? "read from the disk cache in " : "compiled in ") +
           describe(compilation.time.count()) + " ms";
}

Steps all_steps(const Recipe& recipe) {
    return {recipe.steps.data(), recipe.steps.data() + recipe.steps.size()};
}

}  // namespace

Program Program::unfused(const Recipe& recipe, std::string reason) {
    Program program(recipe);
    for (const Step& step : recipe.steps) program.groups_.push_back({Steps{&step, &step + 1}});
    program.why_unfused_ = std::move(reason);
    return program;
}

Program Program::compiled(const Recipe& recipe, ComputeCapability gpu, Loading loading) try {
    if (recipe.fusion == Fusion::off) return unfused(recipe, "the pipeline was made with Fusion::off");
    Program program(recipe);
    for (const Steps steps : plan(all_steps(recipe), jit::parameter_bytes(gpu))) {
        Group& group = program.groups_.emplace_back(Group{steps});
        if (!needs_generated_kernel(steps)) continue;
        group.fused = fused_kernel(steps);
        group.compilation = jit::compile(group.fused->source(), gpu);
        if (loading == Loading::on_current_gpu) group.kernel = gpu::load_kernel(*group.compilation.code);
    }
    return program;
} catch (const jit::Unavailable& cause) {
    return unfused(recipe, cause.what());
}

std::string Program::explain() const {
    std::string text = to_string(recipe_->inputs[0]) + " to " + to_string(recipe_->output()) + ", ";
    if (groups_.empty()) return text + "without steps: a copy.\n";
    text += why_unfused_.empty()
                ? "in " + describe(groups_.size()) + (groups_.size() == 1 ? " kernel:\n" : " kernels:\n")
                : "step by step:\n";
    int number = 0;
    for (const Group& group : groups_) {
        text += "  " + describe(++number) + ". ";
        for (const Step& step : group.steps)
            text += (&step == group.steps.first ? "" : " + ") + std::string(step.name());
        text += " -> " + to_string(group.steps.back().output);
        if (group.fused) text += " (fused, " + origin_of(group.compilation) + ")";
        if (!group.fused && group.steps.back().keeps_samples())
            text += " (after a copy of what it passes on)";
        text += "\n";
    }
    return why_unfused_.empty() ? text : text + "Fusion is off: " + why_unfused_ + ".\n";
}

bool Program::needs_temporaries() const {
    return groups_.size() > 1 ||
           (groups_.size() == 1 && !groups_[0].fused && groups_[0].steps.back().keeps_samples());
}

bool Program::is_one_pointwise_pass() const {
    const auto is_pointwise = [](const Step& step) { return step.node->footprint().is_same_pixel(); };
    return groups_.size() == 1 && !needs_temporaries() &&
           std::all_of(groups_[0].steps.begin(), groups_[0].steps.end(), is_pointwise);
}

void Program::run(const char* caller, const Images& images, const Temporaries& temporaries) const {
    const Size size = images.size();
    ConstImageView current = images.inputs[0];
    if (groups_.empty()) return copy_image(caller, current, images.outputs[0], temporaries.stream);

    // Two buffers take turns. Both are allocated first, so that in a captured graph no memory node comes
    // between two kernels and keeps their launches from overlapping.
    std::array<Temporary, 2> buffers;
    for (std::size_t turn = 0; turn < buffers.size() && turn + 1 < groups_.size(); ++turn) {
        Format widest = groups_[turn].steps.back().output;
        for (std::size_t index = turn; index + 1 < groups_.size(); index += buffers.size()) {
            const Format format = groups_[index].steps.back().output;
            if (pixel_bytes(format) > pixel_bytes(widest)) widest = format;
        }
        buffers[turn] = Temporary(temporaries, size, widest);
    }

    for (const Group& group : groups_) {
        const Step& last = group.steps.back();
        const bool ends_run = &group == &groups_.back();
        const ImageView result =
            ends_run ? ImageView() : buffers[(&group - groups_.data()) % buffers.size()].view_as(last.output);
        const StepImages step_images{images.inputs,
                                     {0, 0, size.width, size.height},
                                     current,
                                     {},
                                     ends_run ? images.outputs : OutputImages(result)};
        if (group.fused) {
            group.fused->launch(caller, group.kernel, step_images, temporaries.stream);
        } else {
            Temporary spare;
            run_unfused(last, step_images, temporaries.stream,
                        [&] { return (spare = Temporary(temporaries, size, last.output)).view(); });
        }
        current = result;
    }
}

}  // namespace cuimg
