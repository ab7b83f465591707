// The steps of a recipe that its outputs need, and how their images and records depend on each other.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

#include "src/graph/plan/recipe.hpp"

namespace cuimg {

// The recipe must outlive it. Each output is the result of a step of its own: where the caller has asked for
// an input, or for one image twice, the graph ends with a copy.
class Graph {
public:
    static constexpr int no_step = -1;

    explicit Graph(const Recipe& recipe);

    const Recipe& recipe() const { return recipe_; }
    const std::vector<GraphImage>& inputs() const { return recipe_.inputs(); }
    const std::vector<GraphImage>& outputs() const { return outputs_; }
    const std::vector<RecordInput>& parameters() const { return recipe_.parameters(); }
    const std::vector<RecordOutput>& record_outputs() const { return record_outputs_; }
    // Calls `visit(id)` for the images, and then for the records.
    template <class Visit>
    void for_each_output(const Visit& visit) const {
        for (const GraphImage& image : outputs_) visit(image.id);
        for (const RecordOutput& output : record_outputs_) visit(output.use.record.value().id);
    }
    // In the order in which they run: see schedule.hpp.
    const std::vector<Step>& steps() const { return steps_; }
    int value_count() const { return static_cast<int>(uses_.size()); }
    std::size_t dropped_steps() const { return dropped_steps_; }

    // The parameters and the steps' records are also numbered among themselves, from 0.
    int record_count() const { return record_count_; }
    int record_index(int id) const { return uses_[id].record_index; }

    // A step is named by its index in steps(), or by no_step.
    int index_of(const Step& step) const { return static_cast<int>(&step - steps_.data()); }
    int writer_of(int id) const { return uses_[id].writer; }
    int writer_of(const GraphImage& image) const { return writer_of(image.id); }
    int last_reader_of(const GraphImage& image) const { return uses_[image.id].last_reader; }
    bool is_output(const GraphImage& image) const { return uses_[image.id].is_output; }

    // Whether every step takes any one size, so that all images have the source's.
    bool has_one_size() const { return has_one_size_; }
    // Steps of one class work at the same size in every run.
    int size_class_of(const Step& step) const { return size_class_of(step.frame()); }
    int size_class_of(const GraphImage& image) const { return uses_[image.id].size_class; }
    bool have_one_size(const Step& a, const Step& b) const { return size_class_of(a) == size_class_of(b); }

private:
    struct Uses {
        int writer = no_step;
        int last_reader = no_step;
        bool is_output = false;
        int size_class = 0;
        int record_index = 0;
    };

    void take_needed_steps();
    void give_each_output_a_step();
    void find_size_classes();
    void find_writers_and_readers();
    void put_in_running_order();
    void number_records();

    const Recipe& recipe_;
    std::vector<GraphImage> outputs_;
    std::vector<RecordOutput> record_outputs_;
    std::vector<Step> steps_;
    std::vector<Uses> uses_;  // By id.
    std::size_t dropped_steps_ = 0;
    int record_count_ = 0;
    bool has_one_size_;
};

// Consecutive steps of a graph.
struct Steps {
    const Step* first;
    const Step* last;  // Past the end.

    const Step* begin() const { return first; }
    const Step* end() const { return last; }
    std::ptrdiff_t size() const { return last - first; }
    const Step& back() const { return last[-1]; }

    template <class Predicate>
    bool any(Predicate holds) const {
        return std::any_of(first, last, [&](const Step& step) { return std::invoke(holds, step); });
    }
};

// Steps, with the images that come into them and go out of them.
struct Subgraph {
    Subgraph(const Graph& graph, Steps range);

    Steps steps;
    std::vector<GraphImage> loads;   // Each once, in the order of their first use.
    std::vector<GraphImage> stores;  // The results that are outputs, or that later steps read.

    // The loads that are results but no outputs, and that no later step reads.
    std::vector<GraphImage> last_reads(const Graph& graph) const;

    // How far the loads are read past a pixel of the stores, along the longest path between them.
    Halo halo() const;
};

}  // namespace cuimg
