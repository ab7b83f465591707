#include "examples/cli/job.hpp"

namespace examples {

using cuimg::Processor;

Job::Job(const cuimg::ImageLayout& source, const std::vector<Step>& steps, Processor processor)
    : source_size_(source.size()),
      processor_(processor),
      picture_{cuimg::Pipeline(source.format(),
                               processor == Processor::gpu ? cuimg::Fusion::on : cuimg::Fusion::off),
               source.size()} {
    for (const Step& step : steps) step(picture_);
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
    processor_ == Processor::gpu ? picture_.steps.run_on_gpu(inputs, result_)
                                 : picture_.steps.run(inputs, result_);
    return result_;
}

}  // namespace examples
