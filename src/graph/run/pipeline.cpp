// All of Pipeline but its steps, which are in operations/ beside the direct calls.
#include <cuimg/pipeline.hpp>

#include <utility>

#include "src/base/fail.hpp"
#include "src/graph/plan/explanation.hpp"
#include "src/graph/run/runner.hpp"
#include "src/graph/run/streaming.hpp"
#include "src/runtime/scratch.hpp"

namespace cuimg {

struct Pipeline::State {
    std::shared_ptr<Runner> runner;

    const Recipe& recipe() const { return runner->recipe(); }

    // Copies of the pipeline keep the old recipe.
    Recipe& recipe_to_change() {
        if (runner.use_count() > 1) runner = std::make_shared<Runner>(recipe());
        return runner->recipe_to_change();
    }

    // `scratch` may be null.
    void run(const InputImages& inputs, const OutputImages& outputs, Scratch* scratch,
             StreamRef stream) const {
        constexpr const char* caller = "Pipeline::run";
        Arguments arguments = runner->check(caller, inputs, outputs);
        if (!arguments.has_anything_to_write) return;
        const Memory where = arguments.any_on_gpu ? Memory::device : Memory::host;
        if (scratch != nullptr) detail::ScratchAccess::check(caller, *scratch, where);
        if (where == Memory::host) return runner->run_on_cpu(caller, std::move(arguments), stream);
        runner->run_on_gpu(caller, std::move(arguments), {}, scratch, stream);
    }
};

Pipeline::Pipeline(Format source, Fusion fusion) {
    check_format("Pipeline", source);
    check_enum("Pipeline", "fusion", fusion, Fusion::off);
    state_ = new State{std::make_shared<Runner>(Recipe(source, fusion))};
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
    return {0, state_->recipe().inputs()[0].format};
}

Pipeline::Input Pipeline::add_input(Format format) {
    check_format("Pipeline::add_input", format);
    return {state_->recipe_to_change().add_input(format), format};
}

Format Pipeline::output_format() const {
    return state_->recipe().current()[0].format;
}

Pipeline::Input Pipeline::keep() {
    const int index = state_->recipe_to_change().keep();
    return {index, output_format()};
}

std::vector<Pipeline::Input> Pipeline::keep_planes() {
    Recipe& recipe = state_->recipe_to_change();
    std::vector<Input> planes;
    for (const int index : recipe.keep_planes())
        planes.push_back({index, recipe.current()[planes.size()].format});
    return planes;
}

detail::RecordName Pipeline::add_record_input(detail::RecordType type, const std::string& name) {
    return state_->recipe_to_change().add_parameter(type, name);
}

Pipeline& Pipeline::from(Input image) {
    state_->recipe_to_change().go_on_from(image);
    return *this;
}

Pipeline& Pipeline::add_output(Input image) {
    state_->recipe_to_change().add_output(image);
    return *this;
}

Pipeline& Pipeline::add_output(const StepScalar& value) {
    state_->recipe_to_change().add_output(ChangingValue{value.record(), value.numbers()});
    return *this;
}

Pipeline& Pipeline::drop_current_image() {
    state_->recipe_to_change().drop_current_image();
    return *this;
}

std::vector<detail::RecordName> Pipeline::append_measurement(Step step) {
    return state_->recipe_to_change().append(std::move(step));
}

Pipeline& Pipeline::append(Step step) {
    state_->recipe_to_change().append(std::move(step));
    return *this;
}

std::optional<Size> Pipeline::fixed_size_of_current_image() const {
    return state_->recipe().fixed_size();
}

Pipeline::Input Pipeline::input_of_last_step() {
    const GraphImage image = state_->recipe().steps().back().images.current;
    return {state_->recipe_to_change().name(image), image.format};
}

Pipeline& Pipeline::passing_on(Input image) {
    state_->recipe_to_change().change_last_step("Pipeline", [&](Step& step) { step.passed_on = image; });
    return *this;
}

Pipeline& Pipeline::into(Type type) {
    return into(Format{type, output_format().channels});
}

Pipeline& Pipeline::into(Format format) {
    constexpr const char* caller = "Pipeline::into";
    check_format(caller, format);
    state_->recipe_to_change().change_last_step(caller, [&](Step& step) {
        step.gives.type = format.type;
        step.gives.channels = format.channels;
    });
    return *this;
}

Pipeline& Pipeline::where(Input mask) {
    state_->recipe_to_change().change_last_step("Pipeline::where", [&](Step& step) {
        if (step.mask) fail(ErrorCode::invalid_argument, step.name(), "it has a mask already");
        step.mask = mask;
    });
    return *this;
}

void Pipeline::check(const char* caller, const InputImages& inputs, const OutputImages& outputs,
                     const Strips& strips) const {
    state_->runner->check(caller, inputs, outputs);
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
    Arguments arguments = state_->runner->check(caller, inputs, outputs);
    check_strips(caller, strips);
    if (arguments.has_anything_to_write)
        state_->runner->run_on_gpu(caller, std::move(arguments), strips, nullptr, stream);
}

void Pipeline::start_preparing(const char* caller) const {
    state_->runner->start_preparing(caller);
}

void Pipeline::prepare() const {
    state_->runner->prepare("Pipeline::prepare");
}

std::string Pipeline::explain() const {
    Runner& runner = *state_->runner;
    if (gpu_count() == 0)
        return explanation_of(Program::step_by_step(runner.graph(), "there is no usable GPU"));
    return explanation_of(runner.gpu_program("Pipeline::explain").lasting("Pipeline::explain"));
}

std::string Pipeline::explain(ComputeCapability gpu) const {
    if (gpu.major < 1 || gpu.major > 99 || gpu.minor < 0 || gpu.minor > 9) {
        fail(ErrorCode::invalid_argument, "Pipeline::explain", "gpu is ", gpu.major, ".", gpu.minor,
             "; accepted: 1.0 to 99.9");
    }
    return explanation_of(
        GpuProgram(state_->runner->graph(), gpu, Loading::none).lasting("Pipeline::explain"));
}

}  // namespace cuimg
