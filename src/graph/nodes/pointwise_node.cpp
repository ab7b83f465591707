#include "src/graph/nodes/pointwise_node.hpp"
#include "src/base/extent.hpp"

#include <utility>

#include "kernels/functors/copy.hpp"

namespace cuimg {

PointwiseNode::PointwiseNode(const char* name, const KernelTable<PointwiseKernel>& table,
                             FunctorMaker make_functor)
    : Node(name, table.formats), table_(table), make_functor_(std::move(make_functor)) {}

// Defined here, so that they are not compiled again into each of the hundreds of calls.
PointwiseNode::PointwiseNode(const PointwiseNode& other) = default;
PointwiseNode::~PointwiseNode() = default;

Footprint PointwiseNode::footprint() const {
    return Footprint::same_pixel();
}

void PointwiseNode::bind(const Call& call) {
    index_ = formats().match(call);
    make_functor_(index_, Binding::of(call), functor_);
}

void PointwiseNode::launch(const Call& call) const {
    table_.kernels[index_].launch(call, table_.gpu_kernel(index_, call.output().format().channels),
                                  &functor_);
}

void PointwiseNode::run_on_cpu(const Call& call) const {
    table_.kernels[index_].run_on_cpu(call, &functor_);
}

std::optional<DeviceCode> PointwiseNode::device_code(const Call& /*call*/) const {
    const PointwiseKernel& kernel = table_.kernels[index_];
    return DeviceCode{kernel.type,
                      functor_,
                      kernel.blind_to_channels,
                      kernel.takes_slot,
                      1,
                      kernel.instructions,
                      kernel.prefers_shared_memory};
}

PointwiseNode copy_node(const char* name) {
    return pointwise<kernels::CopyFunctors>(name, NoParameters{}, TypeMatch::by_size);
}

void copy_image(const char* caller, ConstImageView src, ImageView dst, StreamRef stream) {
    PointwiseNode node = copy_node(caller);
    const Call call{caller, PerChannel<In>(In{"src", src}), Out{"dst", dst}, {}, stream};
    if (!identical(src, dst) && bind_and_check(node, call)) start(node, call);
}

}  // namespace cuimg
