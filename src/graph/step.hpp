// One step of a pipeline: a node, and where its images come from.
#pragma once

#include <cuimg/pipeline.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "src/graph/node.hpp"

namespace cuimg {

// One of a pipeline's inputs, or if it is empty, the *current image*: the result of the step before.
using Source = std::optional<Pipeline::Input>;
inline constexpr std::nullopt_t current_image = std::nullopt;

using Operand = Named<Source>;

namespace detail {

struct Step {
    // Makes the node, unbound. into() and where() change the formats, and so bind a new one.
    using NodeMaker = std::function<std::unique_ptr<Node>()>;

    Step(NodeMaker maker, const WriteOptions& write_options, const PerChannel<Operand>& inputs);
    Step(const Step& other);
    Step(Step&& other) noexcept;
    Step& operator=(Step&& other) noexcept;
    ~Step();

    // What the caller asked for.
    NodeMaker make_node;
    WriteOptions options;
    PerChannel<Operand> operands;
    Source kept{};  // What the output gets where a direct call would leave it unchanged.
    Source mask{};
    std::optional<Type> wanted_type{};
    std::optional<int> wanted_channels{};
    int outputs = 1;
    bool is_first = false;  // If so, the current image is the pipeline's source.

    // What bind() works out.
    std::shared_ptr<const Node> node{};
    std::shared_ptr<const DeviceCode> code{};  // Null if it cannot be fused.
    Format input{};                            // The current image's.
    Format output{};
    kernels::AlphaRule alpha{};

    // Works out the output's format, and checks all that does not depend on a run's images.
    void bind(Format current);

    const char* name() const { return node->name(); }
    Format format_of(const Source& image) const { return image ? image->format() : input; }
    // Whether a mask or Alpha::leave makes some of the output's samples those of `kept`.
    bool keeps_samples() const { return mask || alpha == kernels::AlphaRule::leave; }
    // The pipeline's inputs that it reads.
    std::vector<Pipeline::Input> further_inputs() const;
};

}  // namespace detail

using detail::Step;

template <class AnyNode>
Step step(const AnyNode& node, const WriteOptions& options, const PerChannel<Operand>& operands) {
    return {[node] { return std::make_unique<AnyNode>(node); }, options, operands};
}

// For an operation on one image, `src`.
template <class AnyNode>
Step step(const AnyNode& node, const WriteOptions& options) {
    return step(node, options, Operand{"src", current_image});
}

// For an operation on two images, `a` and `b`.
template <class AnyNode>
Step step(const AnyNode& node, const WriteOptions& options, Pipeline::Input b) {
    return step(node, options, {Operand{"a", current_image}, Operand{"b", b}});
}

}  // namespace cuimg
