#include "src/pipeline/program.hpp"

#include <cuimg/copy.hpp>

#include <algorithm>
#include <utility>

#include "src/core/extent.hpp"
#include "src/core/fail.hpp"

namespace cuimg {
namespace {

void run_alone(const Step& step, ConstImageView image_so_far, const Images& images,
               const Temporaries& temporaries) {
    const auto view_of = [&](const Source& source) {
        return source ? images.inputs[source->index()] : image_so_far;
    };
    PerChannel<In> operands;
    for (const Operand& operand : step.operands) operands.push_back({operand.name, view_of(operand.view)});
    FilterOptions options = step.options;
    if (step.mask) options.mask = view_of(step.mask);
    const StreamRef stream = temporaries.stream;
    if (!step.passes_on()) return step.run(operands, images.outputs, options, stream);

    // The output starts as what is passed on. If it is also another operand, that would be lost.
    const ConstImageView kept = view_of(step.kept);
    const ImageView output = images.outputs[0];
    const auto is_output = [&](ConstImageView image) { return identical(image, output); };
    const bool in_the_way =
        !is_output(kept) && std::any_of(images.inputs.begin(), images.inputs.end(), is_output);
    const Temporary aside = in_the_way ? temporaries.make(output.size(), output.format()) : Temporary();
    const ImageView target = in_the_way ? aside.view() : output;
    copy(kept, target, stream);
    step.run(operands, target, options, stream);
    if (in_the_way) copy(target, output, stream);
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
    for (const Step& step : recipe.steps) program.stages_.push_back({Steps{&step, &step + 1}});
    program.why_unfused_ = std::move(reason);
    return program;
}

Program Program::compiled(const Recipe& recipe, ComputeCapability gpu, Loading loading) try {
    if (recipe.fusion == Fusion::off) return unfused(recipe, "the pipeline was made with Fusion::off");
    Program program(recipe);
    for (const Steps steps : plan(all_steps(recipe), jit::parameter_bytes(gpu))) {
        Stage& stage = program.stages_.emplace_back(Stage{steps});
        if (steps.size() == 1 && !(steps.back().passes_on() && can_fuse(steps.back()))) continue;
        stage.compilation = jit::compile(stage.fused.emplace(steps).source(), gpu);
        if (loading == Loading::on_current_gpu) stage.kernel = gpu::load_kernel(*stage.compilation.code);
    }
    return program;
} catch (const jit::Unavailable& cause) {
    return unfused(recipe, cause.what());
}

std::string Program::explain() const {
    std::string text = to_string(recipe_->inputs[0]) + " to " + to_string(recipe_->output()) + ", ";
    if (stages_.empty()) return text + "without steps: a copy.\n";
    text += why_unfused_.empty()
                ? "in " + describe(stages_.size()) + (stages_.size() == 1 ? " kernel:\n" : " kernels:\n")
                : "step by step:\n";
    int number = 0;
    for (const Stage& stage : stages_) {
        text += "  " + describe(++number) + ". ";
        for (const Step& step : stage.steps)
            text += (&step == stage.steps.first ? "" : " + ") + std::string(step.name());
        text += " -> " + to_string(stage.steps.back().output);
        if (stage.fused) text += " (fused, " + origin_of(stage.compilation) + ")";
        if (!stage.fused && stage.steps.back().passes_on()) text += " (after a copy of what it passes on)";
        text += "\n";
    }
    return why_unfused_.empty() ? text : text + "Fusion is off: " + why_unfused_ + ".\n";
}

bool Program::needs_temporaries() const {
    return stages_.size() > 1 ||
           (stages_.size() == 1 && !stages_[0].fused && stages_[0].steps.back().passes_on());
}

bool Program::is_one_pointwise_pass() const {
    return stages_.size() == 1 && !needs_temporaries() && stages_[0].steps.filter() == stages_[0].steps.end();
}

void Program::run(const char* caller, const Images& images, const Temporaries& temporaries) const {
    ConstImageView image_so_far = images.inputs[0];
    if (stages_.empty()) return copy(image_so_far, images.outputs[0], temporaries.stream);

    Temporary previous;
    for (const Stage& stage : stages_) {
        const bool is_last = &stage == &stages_.back();
        Temporary result = is_last ? Temporary() : temporaries.make(images.size(), stage.steps.back().output);
        const OutputImages outputs = is_last ? images.outputs : OutputImages(result.view());
        if (stage.fused) {
            stage.fused->launch(caller, stage.kernel, image_so_far, images.inputs, outputs,
                                temporaries.stream);
        } else {
            run_alone(stage.steps.back(), image_so_far, {images.inputs, outputs}, temporaries);
        }
        image_so_far = result.view();
        previous = std::move(result);
    }
}

}  // namespace cuimg
