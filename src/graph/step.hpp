// One step of a pipeline: a node, and where its images come from.
#pragma once

#include <cuimg/pipeline.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "src/graph/node.hpp"

namespace cuimg {

// An image as the caller has named it, or if it is empty, the *current image*.
using Source = std::optional<Pipeline::Input>;
inline constexpr std::nullopt_t current_image = std::nullopt;

// An image's size beside the others of its step.
enum class Resolution {
    full,
    half,  // chroma_size() of theirs.
    own,   // Whatever Node::check_operand_sizes() accepts. The step needs all of it, as it does of a table.
};

struct Operand {
    const char* name = "";
    Source view{};
    Resolution resolution = Resolution::full;
};

// One of a pipeline's images: an input, or a step's result.
struct GraphImage {
    int id = 0;  // They are numbered from 0, as they are added.
    Format format{};
    Resolution resolution = Resolution::full;  // For the step that has it.
};

// The index in the list of the image with that id, or the list's size.
int index_of(const std::vector<GraphImage>& images, const GraphImage& image);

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
    std::optional<Type> wanted_type{};
    std::optional<int> wanted_channels{};
    int outputs = 1;
    std::vector<GraphImage>
        fixed_results{};  // If there are any, they replace the three above. They have no ids.
    // Only if the step resizes: its result's size, from that of `size_model`.
    std::function<Size(Size)> size_rule{};
    Source size_model{};
    bool takes_a_next_step = true;
    // Whether it tells even columns and rows from odd ones, as with a Bayer pattern. So does any with a half
    // image.
    bool counts_parity = false;
    bool limits_size = false;  // If so, Node::check_operand_sizes() refuses too many pixels.

    // The images that those names mean. Recipe fills them in.
    struct Images {
        GraphImage current;
        std::vector<GraphImage> operands;
        GraphImage passed_on;
        std::optional<GraphImage> mask;
        GraphImage size_model;
        int first_result_id = 0;
    } images{};

    // What bind() works out.
    std::shared_ptr<const Node> node{};
    std::shared_ptr<const DeviceCode> code{};  // Null if it cannot be fused.
    std::vector<GraphImage> results{};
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
    bool resizes() const { return size_rule != nullptr; }
    bool has_image_of(Resolution resolution) const;
    bool has_half_image() const { return has_image_of(Resolution::half); }
    // Whether a strip must start at an even column and row.
    bool needs_even_origin() const { return counts_parity || has_half_image(); }
    // Whether its images all have one size, and any size will do.
    bool takes_any_one_size() const {
        return !resizes() && !limits_size && !needs_even_origin() && !has_image_of(Resolution::own);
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
