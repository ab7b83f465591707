// An operation with its parameters. Direct calls, pipelines and streaming all run their work through a Node.
//
// A direct call makes one on the stack, and hands it to run(). A pipeline's step binds one to its formats
// when the step is added, and then starts it on each run's images, or fuses its device code with its
// neighbours'.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "src/base/call.hpp"
#include "src/base/format_rule.hpp"
#include "src/graph/device_code.hpp"
#include "src/graph/footprint.hpp"

namespace cuimg {

class Node {
public:
    virtual ~Node() = default;

    // The public function's name, for errors and for explain().
    const char* name() const { return name_; }
    const FormatRules& formats() const { return formats_; }

    // Of the first output, in the first input.
    virtual Footprint footprint() const = 0;

    // Whether a result depends on where in the image its pixel is, as with a formula's x and y.
    virtual bool depends_on_place() const { return false; }

    // For a step that resizes. If not, it makes whole rows however little of them is needed. If so, its
    // output may be any rectangle, and its input is still whole rows.
    virtual bool makes_parts_of_rows() const { return false; }

    // The device memory that launch() needs in Call::scratch as a step.
    virtual std::size_t scratch_bytes(const PassSizes& /*sizes*/) const { return 0; }

    // Throws unless the images' sizes go together. By default they must all be the same.
    virtual void check_sizes(const Call& call) const { call.check_sizes(); }

    // For a step that does not take any one size: throws unless its operands' whole sizes suit it.
    virtual void check_operand_sizes(const std::vector<Size>& /*sizes*/) const {}

    // Chooses the functor for the call's formats, and sets its parameters. Throws if either does not suit.
    // It does not touch the images' pixels.
    virtual void bind(const Call& call) = 0;

    // These take a checked call with the formats that the node is bound to. launch() queues the work on the
    // call's stream, and run_on_cpu() has done it on return.
    virtual void launch(const Call& call) const = 0;
    virtual void run_on_cpu(const Call& call) const = 0;

    // For the call that the node is bound to. Empty if it cannot be fused.
    virtual std::optional<DeviceCode> device_code(const Call& /*call*/) const { return std::nullopt; }

protected:
    Node(const char* name, const FormatRules& formats) : name_(name), formats_(formats) {}
    Node(const Node&) = default;
    Node& operator=(const Node&) = default;

private:
    const char* name_;
    FormatRules formats_;
};

// Makes a node, unbound, where its type is chosen at run time.
using NodeMaker = std::function<std::unique_ptr<Node>()>;

template <class AnyNode>
NodeMaker maker_of(const AnyNode& node) {
    return [node] { return std::make_unique<AnyNode>(node); };
}

// Does a bound node's work where the call's images are. It checks nothing, and waits for nothing.
void start(const Node& node, const Call& call);

// Before a direct call on the CPU, waits for the work on the GPU that may still be using its images. See
// StreamRef.
void wait_if_on_cpu(const Call& call);

// Makes every check of a direct call. False if the images are empty, and so there is nothing to do.
bool bind_and_check(Node& node, const Call& call);

// A direct call. It makes every check, and only then starts the node.
void run(Node& node, const PerChannel<In>& inputs, const PerChannel<Out>& outputs,
         const PartOf<WriteOptions>& options, StreamRef stream);

inline void run(Node&& node, const PerChannel<In>& inputs, const PerChannel<Out>& outputs,
                const PartOf<WriteOptions>& options, StreamRef stream) {
    run(node, inputs, outputs, options, stream);
}

}  // namespace cuimg
