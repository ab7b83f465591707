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
#include "src/engines/gather/launch.hpp"
#include "src/graph/nodes/device_code.hpp"
#include "src/graph/nodes/footprint.hpp"
#include "src/graph/nodes/node_value.hpp"

namespace cuimg {

// A node's values in one call.
class NodeSources {
public:
    // Without `of_run`, they are the constants.
    NodeSources(const std::vector<NodeValue>& values, const AnySource* of_run)
        : values_(values), of_run_(of_run) {}

    int size() const { return static_cast<int>(values_.size()); }
    const AnySource& operator[](int index) const {
        return of_run_ != nullptr ? of_run_[index] : values_[index].given.source();
    }
    bool any_is_stored() const;

private:
    const std::vector<NodeValue>& values_;
    const AnySource* of_run_;
};

// What a result depends on of its pixel's place in the image.
enum class PlaceDependence {
    none,
    parity,  // Whether its column and row are even, as with a Bayer pattern.
    exact,   // As with a formula's x and y.
};

// Of a step's first input and its first output.
struct WholeSizes {
    Size input;
    Size output;
};

class Node {
public:
    virtual ~Node() = default;

    // The public function's name, for errors and for explain().
    const char* name() const { return name_; }
    const FormatRules& formats() const { return formats_; }

    // The numbers, matrices and regions that it takes.
    const std::vector<NodeValue>& values() const { return values_; }
    bool has_changing_values() const;
    NodeSources sources(const Call& call) const { return {values_, call.values}; }
    // Throws unless those that are constants suit the formats.
    void check_constants(const Binding& binding) const;

    // Which pixels of the first input a pixel of the first output reads.
    virtual Footprint footprint() const = 0;

    virtual PlaceDependence place_dependence() const { return PlaceDependence::none; }

    // The next three functions are for a step that changes the size. `values` are as in a Call.
    //
    // The rectangle of its output that it makes on its own if `region` is wanted.
    virtual Rect output_for(Rect region, const WholeSizes& sizes, const AnySource* /*values*/) const {
        return footprint().is_whole_image() ? Rect{0, 0, sizes.output.width, sizes.output.height} : region;
    }
    // The rectangle of its first input that it reads to make `region`. It is not empty.
    virtual Rect input_for(Rect region, const WholeSizes& sizes, const AnySource* /*values*/) const {
        return footprint().input_for(region, sizes.output, sizes.input);
    }
    // Whether its device code suits images of these sizes. If not, it runs on its own.
    virtual bool fuses_at(const WholeSizes& /*sizes*/) const { return true; }

    // The device memory that launch() needs in Call::scratch as a step.
    virtual std::size_t scratch_bytes(const PassSizes& /*sizes*/) const { return 0; }

    // Throws unless the images' sizes go together. By default they must all be the same.
    virtual void check_sizes(const Call& call) const { call.check_sizes(); }

    // For a step that does not take any one size: throws unless its operands' whole sizes suit it.
    virtual void check_operand_sizes(const std::vector<Size>& /*sizes*/) const {}

    // Chooses the functor for the call's formats, and sets its parameters. Throws if either does not suit.
    // It does not touch the images' pixels.
    virtual void bind(const Call& call) = 0;

    // The call must be checked, and have the formats that the node is bound to. launch() queues the work on
    // the call's stream, and run_on_cpu() has done it on return.
    virtual void launch(const Call& call) const = 0;
    virtual void run_on_cpu(const Call& call) const = 0;

    // For the call that the node is bound to. Empty if it cannot be fused.
    virtual std::optional<DeviceCode> device_code(const Call& /*call*/) const { return std::nullopt; }

    // For a step that changes the geometry in a fused kernel: writes this run's DeviceCode::functor. The call
    // has the whole sizes, the values, the scratch and the maps, but no other image.
    virtual TapSpread write_gather_settings(const Call& /*call*/, void* /*settings*/) const { return {}; }

protected:
    Node(const char* name, const FormatRules& formats, std::vector<NodeValue> values = {})
        : name_(name), formats_(formats), values_(std::move(values)) {}
    Node(const Node&) = default;
    Node& operator=(const Node&) = default;

private:
    const char* name_;
    FormatRules formats_;
    std::vector<NodeValue> values_;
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
