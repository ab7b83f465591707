#include "src/graph/node.hpp"

#include "src/runtime/float_state.hpp"
#include "src/runtime/gpu/runtime.hpp"

namespace cuimg {

void start(const Node& node, const Call& call) {
    if (call.on_gpu()) return node.launch(call);
    if (call.stream.given()) gpu::wait_for(call.operation, call.stream);
    node.run_on_cpu(call);
}

bool bind_and_check(Node& node, const Call& call) {
    node.check_sizes(call);
    if (call.output().empty()) return false;
    node.bind(call);
    call.check_options();
    call.check_memory();
    call.check_overlap(node.footprint().is_same_pixel() ? InPlace::accepted : InPlace::refused);
    return true;
}

void run(Node& node, const PerChannel<In>& inputs, const PerChannel<Out>& outputs,
         const PartOf<WriteOptions>& options, StreamRef stream) {
    const StandardFloatState standard_floats;
    const Call call{node.name(), inputs, outputs, options, stream};
    if (bind_and_check(node, call)) start(node, call);
}

}  // namespace cuimg
