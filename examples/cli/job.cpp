#include "examples/cli/job.hpp"

#include <algorithm>
#include <utility>

namespace examples {

Job::Job(cuimg::Size size, cuimg::Format format, Processor processor)
    : size_(size), processor_(processor), images_(1), current_{cuimg::Pipeline(format), {}} {
    at(Slot::source) = {size, format};
    go_on_from(Slot::source);
}

cuimg::Image& Job::image(Slot slot) {
    SlotImage& image = at(slot);
    if (!image.pixels.empty()) return image.pixels;
    const auto spare =
        std::find_if(spare_pixels_.begin(), spare_pixels_.end(), [&](const cuimg::Image& pixels) {
            return pixels.size() == image.size && pixels.format() == image.format;
        });
    if (spare == spare_pixels_.end()) {
        image.pixels = cuimg::Image(image.size, image.format, cuimg::Memory::host);
    } else {
        image.pixels = std::move(*spare);
        spare_pixels_.erase(spare);
    }
    if (image.draw) image.draw(image.pixels);
    return image.pixels;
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

Job::Slot Job::add_image(cuimg::Format format, Drawing draw) {
    images_.push_back({size_, format, std::move(draw)});
    return static_cast<Slot>(images_.size() - 1);
}

Job::Slot Job::store() {
    if (!current_.has_steps) return current_.inputs.front();
    current_.output = add_image(format(), {});
    for (const Slot slot : current_.inputs) at(slot).last_reader = stages_.size();
    if (processor_ == Processor::gpu) current_.pipeline.prepare();
    stages_.push_back(current_);
    go_on_from(current_.output);
    return stages_.back().output;
}

void Job::go_on_from(Slot slot) {
    current_ = stage_from(slot);
}

void Job::add_call(const std::string& name, cuimg::Size size, Call call) {
    store();
    size_ = size;
    current_.call = std::move(call);
    current_.call_name = name;
    current_.has_steps = true;
    store();
}

std::string Job::explain() const {
    std::string text = processor_ == Processor::cpu ? "On the CPU, the steps run one by one.\n" : "";
    for (const Stage& stage : stages_)
        text +=
            stage.call ? "Then, on the whole image: " + stage.call_name + ".\n" : stage.pipeline.explain();
    return text;
}

void Job::run(const Stage& stage) {
    cuimg::InputImages inputs;
    for (const Slot slot : stage.inputs) inputs.views.push_back(image(slot));
    cuimg::Image& output = image(stage.output);
    if (processor_ == Processor::cpu)
        return stage.call ? stage.call(inputs.views[0], output) : stage.pipeline.run(inputs, output);
    if (!stage.call) return stage.pipeline.run_on_gpu(inputs, output);
    cuimg::Image result(output.size(), output.format(), cuimg::Memory::device);
    stage.call(cuimg::upload(inputs.views[0]), result);
    cuimg::copy(result, output);
}

cuimg::ConstImageView Job::run(cuimg::Image source) {
    at(Slot::source).pixels = std::move(source);
    for (std::size_t index = 0; index < stages_.size(); ++index) {
        run(stages_[index]);
        for (const Slot slot : stages_[index].inputs) {
            if (at(slot).last_reader != index) continue;
            cuimg::Image done = std::move(at(slot).pixels);
            if (slot != Slot::source && !done.empty()) spare_pixels_.push_back(std::move(done));
        }
    }
    return image(current_.inputs.front());
}

}  // namespace examples
