#include "examples/cli/job.hpp"

#include <stdexcept>

namespace examples {

using cuimg::Processor;

SourceKind::SourceKind(const ImageFile& file)
    : size(file.image.size()),
      format(file.image.format()),
      traits{file.metadata.resolution, has_transparency(file.image)} {}

bool SourceKind::operator==(const SourceKind& other) const {
    return size == other.size && format == other.format && traits.resolution == other.traits.resolution &&
           traits.has_transparency == other.traits.has_transparency;
}

Job::Job(const SourceKind& source, const std::vector<Step>& steps, Processor processor)
    : source_(source),
      processor_(processor),
      picture_{cuimg::Pipeline(source.format,
                               processor == Processor::gpu ? cuimg::Fusion::on : cuimg::Fusion::off),
               source.size, source.traits} {
    for (const Step& step : steps) step(picture_);
    if (picture_.labels_past_limit) picture_.steps.add_output(*picture_.labels_past_limit);
    result_ = cuimg::Image(picture_.size, picture_.format(), cuimg::Memory::host);
}

Metadata Job::metadata_from(const Metadata& source) const {
    return {picture_.traits.is_in_source_colors ? source.color_space : ColorSpace{},
            picture_.traits.resolution};
}

std::string Job::explain() const {
    std::string text = processor_ == Processor::cpu ? "On the CPU, the steps run one by one.\n" : "";
    for (const HostStep& step : picture_.host_steps)
        text += step.steps_before.explain() + "Then " + step.name +
                " runs on the CPU, and its result is an input of what follows.\n";
    return text + picture_.steps.explain();
}

void Job::run_steps(const cuimg::Pipeline& steps, cuimg::ConstImageView source, std::size_t further_inputs,
                    const cuimg::OutputImages& outputs) const {
    cuimg::InputImages inputs = source;
    for (std::size_t i = 0; i < further_inputs; ++i) inputs.views.push_back(*picture_.further_inputs[i]);
    processor_ == Processor::gpu ? steps.run_on_gpu(inputs, outputs) : steps.run(inputs, outputs);
}

cuimg::ConstImageView Job::run(cuimg::ConstImageView source) {
    for (const HostStep& step : picture_.host_steps) {
        cuimg::Image so_far = image_like(*step.result, step.steps_before.output_format());
        run_steps(step.steps_before, source, step.further_inputs_before, so_far.view());
        step.compute(so_far, *step.result);
    }
    float labels_past_limit = 0;
    cuimg::OutputImages outputs = result_.view();
    if (picture_.labels_past_limit)
        outputs.push_back(
            {&labels_past_limit, {1, 1}, sizeof(float), {cuimg::Type::f32, 1}, cuimg::Memory::host});
    run_steps(picture_.steps, source, picture_.further_inputs.size(), outputs);
    if (labels_past_limit > 0) {
        throw std::runtime_error(
            "step 'label': there are more than " + std::to_string(most_labels) +
            " patches, which 16 bits cannot number; remove the specks first, as with open:3");
    }
    return result_;
}

}  // namespace examples
