#include "src/graph/node.hpp"

#include <new>

#include "src/base/fail.hpp"
#include "src/runtime/float_state.hpp"
#include "src/runtime/gpu/runtime.hpp"

namespace cuimg {

void start(const Node& node, const Call& call) {
    call.on_gpu() ? node.launch(call) : node.run_on_cpu(call);
}

void wait_if_on_cpu(const Call& call) {
    if (call.on_gpu()) return;
    bool any_pinned = false;
    call.for_each_image([&](const In& image) { any_pinned |= image.view.memory() == Memory::pinned; });
    if (call.stream.given() || any_pinned) gpu::wait_for(call.operation, call.stream);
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
         const PartOf<WriteOptions>& options, StreamRef stream) try {
    const StandardFloatState standard_floats;
    const Call call{node.name(), inputs, outputs, options, stream};
    if (!bind_and_check(node, call)) return;
    wait_if_on_cpu(call);
    start(node, call);
} catch (const std::bad_alloc&) {
    fail_without_host_memory(node.name());
}

}  // namespace cuimg
