#include "src/graph/unfused_step.hpp"

#include <algorithm>

#include "src/base/extent.hpp"
#include "src/graph/pointwise_node.hpp"

namespace cuimg {

void run_unfused(const Step& step, const StepImages& images, StreamRef stream,
                 const std::function<ImageView()>& make_spare) {
    const auto view_of = [&](const Source& source) {
        return source ? images.inputs[source->index()].roi(images.region) : images.current;
    };
    Call call{step.name(), {}, {}, step.options, stream, images.origin};
    for (const Operand& operand : step.operands) call.inputs.push_back({operand.name, view_of(operand.view)});
    if (step.mask) call.options.mask = view_of(step.mask);
    if (!step.keeps_samples()) {
        for (const ImageView& output : images.outputs) call.outputs.push_back({"dst", output});
        return start(*step.node, call);
    }

    // The output starts as a copy of the kept image, and the node writes over part of it. If the output is
    // also one of the other inputs, that copy would destroy the input, so the result is made in a spare
    // image.
    const ImageView output = images.outputs[0];
    const ConstImageView kept =
        view_of(step.kept).roi({images.origin.x, images.origin.y, output.width(), output.height()});
    const auto is_output = [&](ConstImageView input) { return identical(input.roi(images.region), output); };
    const bool needs_spare =
        !identical(kept, output) && std::any_of(images.inputs.begin(), images.inputs.end(), is_output);
    const ImageView target = needs_spare ? make_spare() : output;
    copy_image(step.name(), kept, target, stream);
    call.outputs.push_back({"dst", target});
    start(*step.node, call);
    if (needs_spare) copy_image(step.name(), target, output, stream);
}

void copy_image(const char* caller, ConstImageView src, ImageView dst, StreamRef stream) {
    if (!identical(src, dst)) run(copy_node(caller), In{"src", src}, Out{"dst", dst}, {}, stream);
}

}  // namespace cuimg
