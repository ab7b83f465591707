#include "examples/cli/job.hpp"

#include <utility>

namespace examples {

Job::Job(cuimg::Size size, cuimg::Format format, Processor processor)
    : size_(size),
      source_format_(format),
      processor_(processor),
      images_(1),
      current_(stage_from(Slot::source)) {}

cuimg::Format Job::format_of(Slot slot) const {
    return slot == Slot::source ? source_format_ : images_[static_cast<std::size_t>(slot)].format();
}

Job::Stage Job::stage_from(Slot slot) const {
    return {cuimg::Pipeline(format_of(slot),
                            processor_ == Processor::gpu ? cuimg::Fusion::on : cuimg::Fusion::off),
            {slot}};
}

cuimg::Pipeline& Job::steps() {
    current_.has_steps = true;
    return current_.pipeline;
}

cuimg::Pipeline::Input Job::input(Slot slot) {
    current_.inputs.push_back(slot);
    return current_.pipeline.add_input(format_of(slot));
}

Job::Slot Job::keep(cuimg::Image image) {
    images_.push_back(std::move(image));
    return static_cast<Slot>(images_.size() - 1);
}

Job::Slot Job::store() {
    if (!current_.has_steps) return current_.inputs.front();
    current_.output = keep(cuimg::Image(size_, format(), cuimg::Memory::host));
    if (processor_ == Processor::gpu) current_.pipeline.prepare();
    stages_.push_back(current_);
    go_on_from(current_.output);
    return stages_.back().output;
}

void Job::go_on_from(Slot slot) {
    current_ = stage_from(slot);
}

std::string Job::explain() const {
    std::string text = processor_ == Processor::cpu ? "On the CPU, the steps run one by one.\n" : "";
    for (const Stage& stage : stages_) text += stage.pipeline.explain();
    return text;
}

cuimg::ConstImageView Job::run(cuimg::Image source) {
    image(Slot::source) = std::move(source);
    for (const Stage& stage : stages_) {
        cuimg::InputImages inputs;
        for (const Slot slot : stage.inputs) inputs.views.push_back(image(slot));
        if (processor_ == Processor::gpu) {
            stage.pipeline.run_on_gpu(inputs, image(stage.output));
        } else {
            stage.pipeline.run(inputs, image(stage.output));
        }
    }
    return image(current_.inputs.front());
}

}  // namespace examples
