#include "examples/cli/job.hpp"

#include <stdexcept>

namespace examples {

using cuimg::Processor;

Job::Job(const cuimg::ImageLayout& source, const std::vector<Step>& steps, Processor processor)
    : source_size_(source.size()),
      processor_(processor),
      picture_{cuimg::Pipeline(source.format(),
                               processor == Processor::gpu ? cuimg::Fusion::on : cuimg::Fusion::off),
               source.size()} {
    for (const Step& step : steps) step(picture_);
    if (picture_.labels_past_limit) picture_.steps.add_output(*picture_.labels_past_limit);
    if (processor == Processor::gpu) picture_.steps.prepare();
    result_ = cuimg::Image(picture_.size, picture_.format(), cuimg::Memory::host);
}

std::string Job::explain() const {
    return (processor_ == Processor::cpu ? "On the CPU, the steps run one by one.\n" : "") +
           picture_.steps.explain();
}

cuimg::ConstImageView Job::run(cuimg::ConstImageView source) {
    cuimg::InputImages inputs = source;
    for (const auto& image : picture_.further_inputs) inputs.views.push_back(*image);
    float labels_past_limit = 0;
    cuimg::OutputImages outputs = result_.view();
    if (picture_.labels_past_limit)
        outputs.push_back(
            {&labels_past_limit, {1, 1}, sizeof(float), {cuimg::Type::f32, 1}, cuimg::Memory::host});
    processor_ == Processor::gpu ? picture_.steps.run_on_gpu(inputs, outputs)
                                 : picture_.steps.run(inputs, outputs);
    if (labels_past_limit > 0) {
        throw std::runtime_error(
            "step 'label': there are more than " + std::to_string(most_labels) +
            " patches, which 16 bits cannot number; remove the specks first, as with open:3");
    }
    return result_;
}

}  // namespace examples
