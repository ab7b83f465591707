// All of Pipeline but its steps, which are in operations/ beside the direct calls.
#include <cuimg/pipeline.hpp>

#include <utility>

#include "src/base/fail.hpp"
#include "src/graph/runner.hpp"
#include "src/graph/streaming.hpp"
#include "src/runtime/scratch.hpp"

namespace cuimg {

struct Pipeline::State {
    std::shared_ptr<Runner> runner;

    const Recipe& recipe() const { return runner->recipe(); }

    // Copies of the pipeline keep the old recipe.
    template <class Change>
    void change(Change change) {
        if (runner.use_count() > 1) runner = std::make_shared<Runner>(recipe());
        runner->change_recipe(change);
    }

    // `scratch` may be null.
    void run(const InputImages& inputs, const OutputImages& outputs, Scratch* scratch,
             StreamRef stream) const {
        constexpr const char* caller = "Pipeline::run";
        runner->image_rules().check(caller, inputs.views, outputs);
        if (outputs[0].empty()) return;
        const Images images{inputs.views, outputs};
        const Memory where = images.count(Memory::device) == 0 ? Memory::host : Memory::device;
        if (scratch != nullptr) detail::ScratchAccess::check(caller, *scratch, where);
        if (where == Memory::host) return runner->run_on_cpu(caller, images, stream);
        runner->run_on_gpu(caller, images, {}, scratch, stream);
    }

    void check_inputs(const Step& step) const {
        for (const Input& input : step.further_inputs()) {
            const auto index = static_cast<std::size_t>(input.index());
            if (index < recipe().inputs.size() && recipe().inputs[index] == input.format()) continue;
            fail(ErrorCode::invalid_argument, step.name(), "an input is another pipeline's");
        }
    }

    template <class Change>
    void change_last_step(const char* caller, Change change_step) {
        if (recipe().steps.empty())
            fail(ErrorCode::invalid_argument, caller, "it changes the last step, and there is none");
        Step last = recipe().steps.back();
        change_step(last);
        check_inputs(last);
        last.bind(last.input);
        change([&](Recipe& changed) { changed.steps.back() = std::move(last); });
    }
};

Pipeline::Pipeline(Format source, Fusion fusion) {
    check_format("Pipeline", source);
    check_enum("Pipeline", "fusion", fusion, Fusion::off);
    state_ = new State{std::make_shared<Runner>(Recipe{{source}, {}, fusion})};
}

Pipeline::Pipeline(const Pipeline& other) : state_(new State(*other.state_)) {}

Pipeline& Pipeline::operator=(const Pipeline& other) {
    if (this != &other) *state_ = *other.state_;
    return *this;
}

Pipeline::~Pipeline() {
    delete state_;
}

Pipeline::Input Pipeline::source() const {
    return {0, state_->recipe().inputs[0]};
}

Pipeline::Input Pipeline::add_input(Format format) {
    check_format("Pipeline::add_input", format);
    state_->change([&](Recipe& recipe) { recipe.inputs.push_back(format); });
    return {static_cast<int>(state_->recipe().inputs.size()) - 1, format};
}

Format Pipeline::output_format() const {
    return state_->recipe().output();
}

Pipeline& Pipeline::append(Step step) {
    const Recipe& recipe = state_->recipe();
    if (recipe.outputs() > 1) {
        fail(ErrorCode::invalid_argument, step.name(), "no step can follow ", recipe.steps.back().name(),
             ", which gives ", recipe.outputs(), " images");
    }
    state_->check_inputs(step);
    step.is_first = recipe.steps.empty();
    step.bind(recipe.output());
    state_->change([&](Recipe& changed) { changed.steps.push_back(std::move(step)); });
    return *this;
}

Pipeline& Pipeline::into(Type type) {
    return into(Format{type, output_format().channels});
}

Pipeline& Pipeline::into(Format format) {
    constexpr const char* caller = "Pipeline::into";
    check_format(caller, format);
    state_->change_last_step(caller, [&](Step& step) {
        step.wanted_type = format.type;
        step.wanted_channels = format.channels;
    });
    return *this;
}

Pipeline& Pipeline::where(Input mask) {
    state_->change_last_step("Pipeline::where", [&](Step& step) {
        if (step.mask) fail(ErrorCode::invalid_argument, step.name(), "it has a mask already");
        step.mask = mask;
    });
    return *this;
}

void Pipeline::check(const char* caller, const InputImages& inputs, const OutputImages& outputs,
                     const Strips& strips) const {
    state_->runner->image_rules().check(caller, inputs.views, outputs);
    check_strips(caller, strips);
}

void Pipeline::run(const InputImages& inputs, const OutputImages& outputs, StreamRef stream) const {
    state_->run(inputs, outputs, nullptr, stream);
}

void Pipeline::run(const InputImages& inputs, const OutputImages& outputs, Scratch& scratch,
                   StreamRef stream) const {
    state_->run(inputs, outputs, &scratch, stream);
}

void Pipeline::run_on_gpu(const InputImages& inputs, const OutputImages& outputs, StreamRef stream) const {
    run_on_gpu(inputs, outputs, Strips(), stream);
}

void Pipeline::run_on_gpu(const InputImages& inputs, const OutputImages& outputs, const Strips& strips,
                          StreamRef stream) const {
    constexpr const char* caller = "Pipeline::run_on_gpu";
    check(caller, inputs, outputs, strips);
    if (!outputs[0].empty())
        state_->runner->run_on_gpu(caller, {inputs.views, outputs}, strips, nullptr, stream);
}

void Pipeline::prepare() const {
    state_->runner->prepare("Pipeline::prepare");
}

std::string Pipeline::explain() const {
    if (gpu_count() == 0) return Program::unfused(state_->recipe(), "there is no usable GPU").explain();
    return state_->runner->program("Pipeline::explain").explain();
}

std::string Pipeline::explain(ComputeCapability gpu) const {
    if (gpu.major < 1 || gpu.major > 99 || gpu.minor < 0 || gpu.minor > 9) {
        fail(ErrorCode::invalid_argument, "Pipeline::explain", "gpu is ", gpu.major, ".", gpu.minor,
             "; accepted: 1.0 to 99.9");
    }
    return Program::compiled("Pipeline::explain", state_->recipe(), gpu, Loading::none).explain();
}

}  // namespace cuimg
