// The node of a pointwise operation that takes numbers or a matrix, which a step may get anew in each run.
#pragma once

#include <array>
#include <optional>
#include <utility>

#include "kernels/functors/parts/changing.hpp"
#include "src/graph/nodes/pointwise_node.hpp"
#include "src/graph/nodes/setups.hpp"

namespace cuimg {

// With values that the host knows, it makes the functor there, and is a PointwiseNode. With stored ones, the
// kernel makes the functor.
template <class Functors, class WholeFunctors, class Setup, class Configure>
class ChangingNode final : public Node {
public:
    ChangingNode(const char* name, const Setup& setup, std::vector<NodeValue> values,
                 const Configure& configure)
        : Node(name, kernel_table<PointwiseKernel>(Functors{}).formats, std::move(values)),
          setup_(setup),
          configure_(configure) {}

    Footprint footprint() const override { return Footprint::same_pixel(); }

    void bind(const Call& call) override {
        index_ = formats().match(call);
        bind_with_known_values(of_constants_, call);
    }

    void launch(const Call& call) const override {
        if (!sources(call).any_is_stored())
            return with_known_values(call, [&](const Node& known) { known.launch(call); });
        if constexpr (gpu::built_with_cuda) {
            const ChangingBytes changing = changing_among(Changings{}, call);
            kernel_table<PointwiseKernel>(Functors{})
                .kernels[index_]
                .launch_changing(call,
                                 kernels::Kernels<kernels::ChangingEngine, Changings>::address(index_, 0),
                                 &changing.bytes);
        }
    }

    void run_on_cpu(const Call& call) const override {
        with_known_values(call, [&](const Node& known) { known.run_on_cpu(call); });
    }

    std::optional<DeviceCode> device_code(const Call& call) const override {
        std::optional<DeviceCode> code = of_constants_.value().device_code(call);
        if (!code || !has_changing_values()) return code;
        const ChangingBytes changing = changing_among(Changings{}, call);
        code->setup = SetupCode::of(with_sources(setup_, sources(call)));
        code->type = changing.functor_type;
        std::memcpy(&code->functor, &changing.bytes.bytes[code->setup->bytes.size()], code->type.bytes);
        return code;
    }

private:
    using Changings = kernels::ChangingFunctors<Setup, Functors, WholeFunctors>;

    // A kernels::Changing.
    struct ChangingBytes {
        FunctorType functor_type;
        FunctorBytes bytes;
    };

    template <class Use>
    void with_known_values(const Call& call, const Use& use) const {
        if (call.values == nullptr) return use(of_constants_.value());
        std::optional<PointwiseNode> known;
        use(bind_with_known_values(known, call));
    }

    PointwiseNode& bind_with_known_values(std::optional<PointwiseNode>& node, const Call& call) const {
        const kernels::SetupWithSources<Setup> values = with_sources(setup_, sources(call));
        const auto configure = [this, &values](auto& functor, const Binding& binding) {
            configure_(functor, binding);
            values.apply(functor, binding.input.channels);
        };
        const auto bind_among = [&](auto functors) -> PointwiseNode& {
            node.emplace(name(), kernel_table<PointwiseKernel>(functors), functor_maker(functors, configure))
                .bind(call);
            return *node;
        };
        if constexpr (!std::is_same_v<WholeFunctors, kernels::TypeList<>>) {
            const Format input = Binding::of(call).input;
            const bool is_whole = with_sample_type(input.type, [&](auto sample) {
                return kernels::is_whole<decltype(sample)>(values.sources[0].given, input.channels);
            });
            if (is_whole && kernel_table<PointwiseKernel>(WholeFunctors{}).formats.find(call))
                return bind_among(WholeFunctors{});
        }
        return bind_among(Functors{});
    }

    template <class Functor>
    void configure_prototype(Functor& functor, const Binding& binding) const {
        configure_(functor, binding);
    }
    template <class Whole, class Real>
    void configure_prototype(kernels::WholeOrReal<Whole, Real>& functors, const Binding& binding) const {
        configure_(functors.whole, binding);
        configure_(functors.real, binding);
    }

    template <class... Changing>
    ChangingBytes changing_among(kernels::TypeList<Changing...> changings, const Call& call) const {
        constexpr std::array types{FunctorType::of<typename Changing::Functor>()...};
        const kernels::SetupWithSources<Setup> values = with_sources(setup_, sources(call));
        const auto configure = [this, &values](auto& changing, const Binding& binding) {
            changing.values = values;
            this->configure_prototype(changing.prototype, binding);
        };
        ChangingBytes made{types[index_], {}};
        functor_maker(changings, configure)(index_, Binding::of(call), made.bytes);
        return made;
    }

    Setup setup_;
    Configure configure_;
    int index_ = 0;
    std::optional<PointwiseNode> of_constants_;
};

// As pointwise(), where `setup` gives the functor the `values`, and `configure` all else. `WholeFunctors`
// take the place of the others where the first value is whole: see kernels::is_whole(). A functor header must
// have compiled ChangingFunctors<Setup, Functors, WholeFunctors>.
template <class Functors, class WholeFunctors = kernels::TypeList<>, class Setup,
          class Configure = NoParameters>
ChangingNode<Functors, WholeFunctors, Setup, Configure> changing(const char* name, const Setup& setup,
                                                                 std::vector<NodeValue> values,
                                                                 const Configure& configure = {}) {
    return {name, setup, std::move(values), configure};
}

}  // namespace cuimg
