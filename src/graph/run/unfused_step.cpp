#include "src/graph/run/unfused_step.hpp"

#include "src/graph/nodes/pointwise_node.hpp"

namespace cuimg {

void run_unfused(const Subgraph& lone_step, const PassOperands& images, Memory where, StreamRef stream) {
    const Step& step = *lone_step.steps.first;
    const ImageView& output = images.stores[0];
    Call call{step.name(),
              {},
              {},
              step.options,
              stream,
              images.loaded_part,
              images.stored_part,
              images.scratch,
              images.values.empty() ? nullptr : images.values.data(),
              images.settings,
              images.records};
    const auto view_of = [&](const GraphImage& image) {
        return images.loads[index_of(lone_step.loads, image)];
    };
    const auto over_output = [&](const GraphImage& image) {
        return view_of(image).roi(
            {call.output_origin().x, call.output_origin().y, output.width(), output.height()});
    };
    for (std::size_t i = 0; i < step.operands.size(); ++i)
        call.inputs.push_back({step.operands[i].name, view_of(step.images.operands[i])});
    if (step.images.mask) call.options.mask = over_output(*step.images.mask);
    if (!step.passes_samples_on()) {
        for (const ImageView& store : images.stores) call.outputs.push_back({"dst", store});
        return where == Memory::device ? step.node->launch(call) : step.node->run_on_cpu(call);
    }

    const ImageView& target = images.spare.empty() ? output : images.spare;
    copy_image(step.name(), over_output(step.images.passed_on), target, stream);
    call.outputs.push_back({"dst", target});
    start(*step.node, call);
    copy_image(step.name(), target, output, stream);
}

}  // namespace cuimg
