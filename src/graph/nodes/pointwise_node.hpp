// The node of every pointwise operation.
#pragma once

#include "src/engines/pointwise/engine.hpp"
#include "src/graph/nodes/node.hpp"

namespace cuimg {

class PointwiseNode final : public Node {
public:
    PointwiseNode(const char* name, const KernelTable<PointwiseKernel>& table, FunctorMaker make_functor);
    PointwiseNode(const PointwiseNode& other);
    ~PointwiseNode() override;

    Footprint footprint() const override;
    void bind(const Call& call) override;
    void launch(const Call& call) const override;
    void run_on_cpu(const Call& call) const override;
    std::optional<DeviceCode> device_code(const Call& call) const override;

private:
    KernelTable<PointwiseKernel> table_;
    FunctorMaker make_functor_;
    int index_ = 0;
    FunctorBytes functor_;
};

// `Functors` is a TypeList, with one functor for each combination of formats that the operation accepts.
// `configure(functor, binding)` sets the parameters of the one that is chosen.
template <class Functors, class Configure = NoParameters>
PointwiseNode pointwise(const char* name, const Configure& configure = {},
                        TypeMatch type_match = TypeMatch::exact) {
    return {name, kernel_table<PointwiseKernel>(Functors{}, type_match),
            functor_maker(Functors{}, configure)};
}

// Copies between two images that are both on the GPU, or both on the host.
PointwiseNode copy_node(const char* name);

// Within the GPU, or within the host. It waits for nothing.
void copy_image(const char* caller, ConstImageView src, ImageView dst, StreamRef stream);

}  // namespace cuimg
