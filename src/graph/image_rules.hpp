// What a graph asks of the images of a run. It is worked out once, as every run is checked against it.
#pragma once

#include <string>
#include <vector>

#include "src/graph/graph.hpp"

namespace cuimg {

// The whole images of one run, by their ids in the graph.
struct Images {
    std::vector<Size> sizes;
    // At first only the inputs and outputs have one. Nothing writes through an input's.
    std::vector<ImageView> views;

    // About the inputs and outputs.
    bool has_pixels_to_write = false;
    bool any_on_gpu = false;
    bool any_on_host = false;
    bool any_pinned = false;

    std::size_t bytes_of(const std::vector<GraphImage>& images) const;
};

// The graph must outlive it.
class ImageRules {
public:
    explicit ImageRules(const Graph& graph);

    // Checks the images' number, sizes, formats and overlaps. They may be in any kinds of memory.
    Images check(const char* caller, const std::vector<ConstImageView>& inputs,
                 const OutputImages& outputs) const;

private:
    std::vector<Size> sizes_for(const std::vector<ConstImageView>& inputs) const;
    InPlace rule_between(const GraphImage& input, const GraphImage& output) const;

    const Graph& graph_;
    std::vector<GraphImage> given_;   // The inputs, and then the outputs.
    std::vector<std::string> names_;  // Of those.
    // By id: whether a pixel of the image can affect another pixel of any result.
    std::vector<bool> spreads_;
};

}  // namespace cuimg
