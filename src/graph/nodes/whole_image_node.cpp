#include "src/graph/nodes/whole_image_node.hpp"

#include "src/base/fail.hpp"

namespace cuimg {

void WholeImageNode::check_sizes(const Call& call) const {
    call.check_sizes();
    check_input_size(call.inputs[0].view.size());
}

void WholeImageNode::check_output_format(const Call& call, Format format) const {
    check_format_among(name(), In{call.outputs[0].name, call.output()}, {format});
    if (call.options.mask)
        fail(ErrorCode::invalid_argument, name(),
             "it writes every pixel, so it cannot have a mask; keep() its result, and copy() that with "
             "where()");
}

Step whole_image_step(const NodeMaker& maker, Format result, const PerChannel<Operand>& operands) {
    Step whole(maker, {}, operands);
    whole.gives.fixed_images = {{0, result}};
    return whole;
}

}  // namespace cuimg
