#include "src/graph/nodes/node.hpp"

#include <algorithm>
#include <new>

#include "src/base/fail.hpp"
#include "src/runtime/float_state.hpp"
#include "src/runtime/gpu/runtime.hpp"

namespace cuimg {

bool NodeSources::any_is_stored() const {
    return of_run_ != nullptr && std::any_of(of_run_, of_run_ + size(), [](const AnySource& source) {
               return source.stored != nullptr;
           });
}

bool Node::has_changing_values() const {
    return std::any_of(values_.begin(), values_.end(),
                       [](const NodeValue& value) { return value.given.changing(); });
}

void Node::check_constants(const Binding& binding) const {
    for (const NodeValue& value : values_) {
        if (value.check != nullptr && value.given.changing() == nullptr)
            value.check(binding, value.name, value.given.source());
    }
}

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
    node.check_constants(Binding::of(call));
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
