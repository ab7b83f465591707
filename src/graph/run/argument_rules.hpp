// What a graph asks of the arguments of a run. It is worked out once, as every run is checked against it.
#pragma once

#include <string>
#include <vector>

#include "src/graph/run/value_rules.hpp"

namespace cuimg {

// An output that is the very same view as an input.
struct SharedView {
    GraphImage input;
    GraphImage output;
};

// The checked arguments of one run.
struct Arguments {
    RunRecords records;
    // The whole images, by their ids. At first only the inputs and outputs have a view. Nothing writes
    // through an input's.
    std::vector<Size> sizes{};
    std::vector<ImageView> views{};
    std::vector<SharedView> shared_views{};
    std::vector<const detail::AnyVariable*> variables{};  // One for each of the graph's record outputs.

    bool has_anything_to_write = false;
    bool any_on_gpu = false;   // Any image or Variable.
    bool any_on_host = false;  // Any image, here and below.
    bool any_pinned = false;
    bool has_variable_on_host = false;

    std::size_t bytes_of(const std::vector<GraphImage>& images) const;
};

// The graph must outlive it.
class ArgumentRules {
public:
    explicit ArgumentRules(const Graph& graph);

    // Checks the values, and the images' number, sizes, formats and overlaps. They may be in any kinds of
    // memory.
    Arguments check(const char* caller, const InputImages& inputs, const OutputImages& outputs) const;

private:
    std::vector<Size> sizes_for(const char* caller, const std::vector<ConstImageView>& inputs,
                                const RunRecords& records) const;
    void set_result_sizes(const char* caller, const Step& step, const RunRecords& records,
                          std::vector<Size>& sizes) const;
    void check_overlaps(const char* caller, Arguments& arguments) const;
    In named(const Arguments& arguments, std::size_t index) const;

    const Graph& graph_;
    ValueRules value_rules_;
    std::vector<GraphImage> given_;   // The inputs, and then the outputs.
    std::vector<std::string> names_;  // What errors call each of those images.
    // By id: whether a pixel of the image can affect another pixel of any image that is made from it.
    std::vector<bool> spreads_;
};

}  // namespace cuimg
