// One step of a pipeline: a node, where its images and values come from, and what it gives.
#pragma once

#include <cuimg/pipeline.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "src/graph/nodes/result_rule.hpp"

namespace cuimg {

struct Operand {
    const char* name = "";
    Source view{};
    Resolution resolution = Resolution::full;
};

// Which record is one of a node's values.
struct RecordUse {
    std::optional<GraphRecord> record{};  // Empty for a constant.
    int channel = kernels::all_channels;

    // How many numbers of a Scalar it takes, or 0 if each run decides.
    int size() const { return record && channel == kernels::all_channels ? record->size : 1; }
};

namespace detail {

struct Step {
    Step(NodeMaker maker, const PartOf<WriteOptions>& write_options, const PerChannel<Operand>& inputs);
    Step(const Step& other);
    Step(Step&& other) noexcept;
    Step& operator=(Step&& other) noexcept;
    ~Step();

    // What the caller asked for.
    NodeMaker make_node;  // into() and where() change the formats, and so bind a new node.
    WriteOptions options;
    std::vector<Operand> operands;
    Source passed_on{};  // What the output gets where a direct call would leave it unchanged.
    Source mask{};
    ResultRule gives{};

    // The images that those names mean. Recipe fills them in.
    struct Images {
        GraphImage current;
        std::vector<GraphImage> operands;
        GraphImage passed_on;
        std::optional<GraphImage> mask;
        GraphImage size_model;
    } images{};
    std::vector<RecordUse> record_uses{};  // One for each of the node's values, unless all are constants.
    int first_result_id = 0;

    // What bind() works out.
    std::shared_ptr<const Node> node{};
    std::shared_ptr<const DeviceCode> code{};  // Null if it cannot be fused.
    std::vector<GraphImage> results{};
    std::vector<GraphRecord> record_results{};
    Binding binding{};
    std::vector<GraphImage> reads{};  // All whose pixels it needs. The operands come first.
    kernels::AlphaRule alpha{};

    // Works out the results' formats, and checks all that does not depend on a run's images.
    void bind();

    const char* name() const { return node->name(); }
    Format output() const { return results[0].format; }
    // The image whose size the step works at: its first operand, or without any, the current image.
    const GraphImage& frame() const { return images.operands.empty() ? images.current : images.operands[0]; }

    // Whether a mask or Alpha::leave makes some of the output's samples those of `passed_on`.
    bool passes_samples_on() const { return mask || alpha == kernels::AlphaRule::leave; }
    bool resizes() const { return gives.size.is_set() || gives.size_from_region != nullptr; }
    bool has_image_of(Resolution resolution) const;
    bool has_half_image() const { return has_image_of(Resolution::half); }
    // Whether a strip must start at an even column and row.
    bool needs_even_origin() const {
        return node->place_dependence() == PlaceDependence::parity || has_half_image();
    }
    // Whether its images all have one size, and any size will do.
    bool takes_any_one_size() const {
        return !resizes() && !node->footprint().is_whole_image() && !needs_even_origin() &&
               !has_image_of(Resolution::own);
    }

    // Both functions call `visit(id)`, for images and records alike.
    template <class Visit>
    void for_each_read(const Visit& visit) const {
        for (const GraphImage& image : reads) visit(image.id);
        for (const RecordUse& use : record_uses) {
            if (use.record) visit(use.record->id);
        }
    }
    template <class Visit>
    void for_each_result(const Visit& visit) const {
        for (const GraphImage& image : results) visit(image.id);
        for (const GraphRecord& record : record_results) visit(record.id);
    }
};

}  // namespace detail

using detail::Step;

template <class AnyNode>
Step step(const AnyNode& node, const PartOf<WriteOptions>& options, const PerChannel<Operand>& operands) {
    return {maker_of(node), options, operands};
}

// For an operation on one image, `src`.
template <class AnyNode>
Step step(const AnyNode& node, const PartOf<WriteOptions>& options) {
    return step(node, options, Operand{"src", current_image});
}

// For an operation on two images, `a` and `b`.
template <class AnyNode>
Step step(const AnyNode& node, const PartOf<WriteOptions>& options, Pipeline::Input b) {
    return step(node, options, {Operand{"a", current_image}, Operand{"b", b}});
}

}  // namespace cuimg
