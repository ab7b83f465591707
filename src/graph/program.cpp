#include "src/graph/program.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "src/base/extent.hpp"
#include "src/base/fail.hpp"
#include "src/graph/fusion/planner.hpp"
#include "src/graph/unfused_step.hpp"
#include "src/runtime/float_state.hpp"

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

// The tile engine is fastest on rows that are aligned to 16 bytes.
std::size_t temporary_pitch(Size size, Format format) {
    return kernels::round_up<std::size_t>(size.width * pixel_bytes(format), kernels::vector_bytes);
}

}  // namespace

Program Program::unfused(const Recipe& recipe, std::string reason) {
    Program program(recipe);
    for (const Step& step : recipe.steps) program.groups_.push_back({Steps{&step, &step + 1}});
    program.why_unfused_ = std::move(reason);
    return program;
}

Program Program::compiled(const char* caller, const Recipe& recipe, ComputeCapability gpu,
                          Loading loading) try {
    if (recipe.fusion == Fusion::off) return unfused(recipe, "the pipeline was made with Fusion::off");
    const StandardFloatState standard_floats;
    Program program(recipe);
    for (const Steps steps : plan(all_steps(recipe), jit::parameter_bytes(gpu))) {
        Group& group = program.groups_.emplace_back(Group{steps});
        if (!needs_generated_kernel(steps)) continue;
        group.fused = fused_kernel(steps);
        group.compilation = jit::compile(group.fused->source(), gpu);
        if (loading == Loading::on_current_gpu)
            group.kernel = gpu::load_kernel(caller, *group.compilation.code);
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

Program::BufferSizes Program::buffer_sizes(const Images& images) const {
    constexpr std::size_t allocation_alignment = 256;
    const Size size = images.size();
    BufferSizes sizes{};
    const auto make_room = [&](std::size_t buffer, const Group& group) {
        const std::size_t bytes = temporary_pitch(size, group.steps.back().output) * size.height;
        sizes[buffer] = std::max(sizes[buffer], kernels::round_up(bytes, allocation_alignment));
    };
    for (std::size_t index = 0; index + 1 < groups_.size(); ++index)
        make_room(index % buffers_in_turn, groups_[index]);

    const auto is_output = [&](ConstImageView input) { return identical(input, images.outputs[0]); };
    if (!groups_.empty() && !groups_.back().fused && groups_.back().steps.back().keeps_samples() &&
        std::any_of(images.inputs.begin(), images.inputs.end(), is_output))
        make_room(buffers_in_turn, groups_.back());
    return sizes;
}

std::size_t Program::temporary_bytes(const Images& images) const {
    const BufferSizes sizes = buffer_sizes(images);
    return std::accumulate(sizes.begin(), sizes.end(), std::size_t{0});
}

void Program::run(const char* caller, const Images& images, void* temporaries, StreamRef stream) const {
    const Size size = images.size();
    ConstImageView current = images.inputs[0];
    if (groups_.empty()) return copy_image(caller, current, images.outputs[0], stream);

    const auto buffer = [&, sizes = buffer_sizes(images)](std::size_t index, Format format) {
        const std::size_t offset = std::accumulate(sizes.begin(), sizes.begin() + index, std::size_t{0});
        return ImageView(static_cast<char*>(temporaries) + offset, size, temporary_pitch(size, format),
                         format, Memory::device);
    };
    for (const Group& group : groups_) {
        const Step& last = group.steps.back();
        const bool ends_run = &group == &groups_.back();
        const ImageView result =
            ends_run ? ImageView() : buffer((&group - groups_.data()) % buffers_in_turn, last.output);
        const StepImages step_images{images.inputs,
                                     {0, 0, size.width, size.height},
                                     current,
                                     {},
                                     ends_run ? images.outputs : OutputImages(result)};
        if (group.fused) {
            group.fused->launch(caller, group.kernel, step_images, stream);
        } else {
            run_unfused(last, step_images, stream, [&] { return buffer(buffers_in_turn, last.output); });
        }
        current = result;
    }
}

}  // namespace cuimg
