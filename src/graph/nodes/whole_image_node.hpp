// What the operations share that need their whole input and working memory, such as labelling. They write
// every pixel of their output, and so take no Mask.
#pragma once

#include <cuimg/scratch.hpp>

#include "src/graph/nodes/step.hpp"

namespace cuimg {

class WholeImageNode : public Node {
public:
    Footprint footprint() const final { return Footprint::whole_image(); }

    void check_sizes(const Call& call) const override;
    void check_operand_sizes(const std::vector<Size>& sizes) const final { check_input_size(sizes[0]); }

    // Throws if the operation cannot take so many pixels.
    virtual void check_input_size(Size size) const = 0;

protected:
    explicit WholeImageNode(const char* name, std::vector<NodeValue> values = {})
        : Node(name, {}, std::move(values)) {}

    // Throws unless the output has this format. It also refuses a step's where().
    void check_output_format(const Call& call, Format format) const;
};

Step whole_image_step(const NodeMaker& maker, Format result,
                      const PerChannel<Operand>& operands = Operand{"src", current_image});

}  // namespace cuimg
