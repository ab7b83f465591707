#include "src/graph/plan/graph.hpp"
#include "src/base/fail.hpp"
#include "src/graph/plan/schedule.hpp"

#include <numeric>
#include <unordered_map>

#include "src/graph/nodes/pointwise_node.hpp"

namespace cuimg {
namespace {

Halo larger_of(const Halo& a, const Halo& b) {
    return {std::max(a.columns, b.columns), std::max(a.rows, b.rows), a.wraps || b.wraps};
}

}  // namespace

Graph::Graph(const Recipe& recipe)
    : recipe_(recipe),
      outputs_(recipe.outputs()),
      record_outputs_(recipe.record_outputs()),
      uses_(recipe.value_count()),
      has_one_size_(
          std::all_of(recipe.steps().begin(), recipe.steps().end(), std::mem_fn(&Step::takes_any_one_size))) {
    take_needed_steps();
    give_each_output_a_step();
    if (steps_.empty()) {
        fail(ErrorCode::invalid_argument, "Pipeline",
             "it has nothing to do; after drop_current_image(), add_output() must add an image or a "
             "measurement");
    }
    if (!has_one_size_) find_size_classes();
    find_writers_and_readers();
    put_in_running_order();
    find_writers_and_readers();
    number_records();
}

void Graph::find_writers_and_readers() {
    for (const Step& step : steps_) {
        step.for_each_read([&](int id) { uses_[id].last_reader = index_of(step); });
        step.for_each_result([&](int id) { uses_[id].writer = index_of(step); });
    }
}

void Graph::put_in_running_order() {
    std::vector<Step> ordered;
    ordered.reserve(steps_.size());
    for (const int index : schedule(*this)) ordered.push_back(std::move(steps_[index]));
    steps_ = std::move(ordered);
}

void Graph::number_records() {
    for (const RecordInput& parameter : parameters())
        uses_[parameter.record.id].record_index = record_count_++;
    for (const Step& step : steps_) {
        for (const GraphRecord& record : step.record_results) uses_[record.id].record_index = record_count_++;
    }
}

void Graph::take_needed_steps() {
    std::vector<bool> needed_ids(uses_.size());
    const auto need = [&](int id) { needed_ids[id] = true; };
    const auto is_needed = [&](const Step& step) {
        bool any = false;
        step.for_each_result([&](int id) { any = any || needed_ids[id]; });
        return any;
    };
    for_each_output(need);
    const std::vector<Step>& all = recipe_.steps();
    for (auto step = all.rbegin(); step != all.rend(); ++step) {
        if (is_needed(*step)) step->for_each_read(need);
    }
    steps_.reserve(all.size() + outputs_.size());
    std::copy_if(all.begin(), all.end(), std::back_inserter(steps_), is_needed);
    dropped_steps_ = all.size() - steps_.size();
}

void Graph::give_each_output_a_step() {
    for (GraphImage& output : outputs_) {
        if (is_output(output) || cuimg::index_of(inputs(), output) < static_cast<int>(inputs().size())) {
            Step& copy = steps_.emplace_back(step(copy_node("copy"), {}));
            output.resolution = Resolution::full;
            copy.images = {output, {output}, output, {}, output};
            copy.first_result_id = value_count();
            copy.bind();
            output = copy.results[0];
            uses_.emplace_back();
        }
        uses_[output.id].is_output = true;
    }
}

// Union-find. A run checks that the images of a step have one size.
void Graph::find_size_classes() {
    std::vector<int> parents(uses_.size());
    std::iota(parents.begin(), parents.end(), 0);
    const auto root_of = [&](int id) {
        while (parents[id] != id) id = parents[id] = parents[parents[id]];
        return id;
    };
    for (const Step& step : steps_) {
        const auto join_with_frame = [&](const GraphImage& image) {
            const int root = root_of(step.frame().id);
            if (image.resolution == Resolution::full) parents[root_of(image.id)] = root;
        };
        std::for_each(step.reads.begin(), step.reads.end(), join_with_frame);
        if (!step.resizes()) std::for_each(step.results.begin(), step.results.end(), join_with_frame);
    }
    for (int id = 0; id < value_count(); ++id) uses_[id].size_class = root_of(id);
}

Subgraph::Subgraph(const Graph& graph, Steps range) : steps(range) {
    const int first = graph.index_of(*steps.first);
    for (const Step& step : steps) {
        for (const GraphImage& image : step.reads) {
            if (graph.writer_of(image) < first && index_of(loads, image) == static_cast<int>(loads.size()))
                loads.push_back(image);
        }
        for (const GraphImage& image : step.results) {
            if (graph.is_output(image) || graph.last_reader_of(image) >= first + steps.size())
                stores.push_back(image);
        }
    }
}

std::vector<GraphImage> Subgraph::last_reads(const Graph& graph) const {
    std::vector<GraphImage> images;
    std::copy_if(loads.begin(), loads.end(), std::back_inserter(images), [&](const GraphImage& image) {
        return graph.writer_of(image) != Graph::no_step && !graph.is_output(image) &&
               graph.last_reader_of(image) <= graph.index_of(steps.back());
    });
    return images;
}

Halo Subgraph::halo() const {
    if (steps.size() == 1) return steps.first->node->footprint().halo();
    std::unordered_map<int, Halo> by_id;  // How far past a stored pixel each image must be right.
    Halo largest;
    for (const Step* step = steps.last; step-- != steps.first;) {
        Halo of_results;
        for (const GraphImage& image : step->results) of_results = larger_of(of_results, by_id[image.id]);
        const Halo of_inputs = of_results + step->node->footprint().halo();
        for (const GraphImage& image : step->reads) by_id[image.id] = larger_of(by_id[image.id], of_inputs);
        largest = larger_of(largest, of_inputs);
    }
    return largest;
}

}  // namespace cuimg
