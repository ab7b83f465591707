// Without fusion the order is depth first, which holds the fewest images at once.
//
// With it, each step gets a *level*, and the levels run one after the other. Even ones hold steps that can be
// fused, and odd ones those that cannot. A step that only makes an output takes the first level that it can.
// Any other takes the last before its readers, so that it can share their kernel.
#include "src/graph/plan/schedule.hpp"

#include <algorithm>
#include <climits>
#include <map>
#include <tuple>

#include "kernels/engines/pointwise/layout.hpp"

namespace cuimg {
namespace {

// For each step, the steps that write what it reads. The one with the longest chain behind it comes first, so
// that the others' results need not be held while that chain runs.
std::vector<std::vector<int>> writers_of_steps(const Graph& graph) {
    std::vector<std::vector<int>> all;
    std::vector<int> depths;
    for (const Step& step : graph.steps()) {
        std::vector<int>& writers = all.emplace_back();
        const auto is_deeper = [&](int a, int b) { return depths[a] > depths[b]; };
        step.for_each_read([&](int id) {
            const int writer = graph.writer_of(id);
            if (writer != Graph::no_step)
                writers.insert(std::upper_bound(writers.begin(), writers.end(), writer, is_deeper), writer);
        });
        depths.push_back(writers.empty() ? 0 : depths[writers[0]] + 1);
    }
    return all;
}

// Depth first from the outputs. The first output comes last, as it is the one that usually replaces an input.
// It does not recurse, as a chain may be long.
std::vector<int> in_depth_first_order(const Graph& graph, const std::vector<std::vector<int>>& writers) {
    struct Visit {
        int step;
        bool has_visited_writers;
    };
    std::vector<Visit> to_visit;
    graph.for_each_output([&](int id) {
        if (graph.writer_of(id) != Graph::no_step) to_visit.push_back({graph.writer_of(id), false});
    });
    std::vector<bool> is_seen(writers.size());
    std::vector<int> order;
    while (!to_visit.empty()) {
        const auto [step, has_visited_writers] = to_visit.back();
        to_visit.pop_back();
        if (has_visited_writers) order.push_back(step);
        if (is_seen[step]) continue;
        is_seen[step] = true;
        to_visit.push_back({step, true});
        for (auto writer = writers[step].rbegin(); writer != writers[step].rend(); ++writer)
            to_visit.push_back({*writer, false});
    }
    return order;
}

class Levels {
public:
    Levels(const Graph& graph, const std::vector<std::vector<int>>& writers)
        : graph_(graph), writers_(writers), levels_(writers.size()), starts_level_(writers.size()) {}

    // `order` has each step after its writers.
    std::vector<int> for_steps_in(const std::vector<int>& order) {
        for (const int step : order) take_first_level(step);
        std::vector<int> latest(levels_.size(), INT_MAX);
        for (auto step = order.rbegin(); step != order.rend(); ++step) {
            if (latest[*step] != INT_MAX) levels_[*step] = latest[*step];
            for (const int writer : writers_[*step])
                latest[writer] = std::min(latest[writer], levels_[*step] - least_gap(writer, *step));
        }
        return levels_;
    }

private:
    bool fuses(int step) const { return graph_.steps()[step].code != nullptr; }

    int least_gap(int writer, int reader) const {
        if (fuses(writer) != fuses(reader)) return 1;
        if (!fuses(writer)) return 0;
        return !starts_level_[reader] && graph_.have_one_size(graph_.steps()[writer], graph_.steps()[reader])
                   ? 0
                   : 2;
    }

    // The images that a level loads from the level before all exist at once. So it takes no more than one
    // kernel can.
    void take_first_level(int step) {
        int& level = levels_[step] = fuses(step) ? 2 : 1;
        for (const int writer : writers_[step])
            level = std::max(level, levels_[writer] + least_gap(writer, step));
        if (!fuses(step)) return;
        const auto is_load = [&](int writer) {
            return !fuses(writer) && !graph_.steps()[writer].results.empty();
        };
        const auto loads = std::count_if(writers_[step].begin(), writers_[step].end(), is_load);
        while (loads > 0 && loads_of_level_[level] > 0 &&
               loads_of_level_[level] + loads >= kernels::max_fused_inputs) {
            level += 2;
            starts_level_[step] = true;
        }
        loads_of_level_[level] += loads;
    }

    const Graph& graph_;
    const std::vector<std::vector<int>>& writers_;
    std::vector<int> levels_;
    std::vector<bool> starts_level_;
    std::map<int, std::ptrdiff_t> loads_of_level_;
};

}  // namespace

std::vector<int> schedule(const Graph& graph) {
    const std::vector<Step>& steps = graph.steps();
    const std::vector<std::vector<int>> writers = writers_of_steps(graph);
    std::vector<int> order = in_depth_first_order(graph, writers);
    if (graph.recipe().fusion() == Fusion::off) return order;
    const std::vector<int> levels = Levels(graph, writers).for_steps_in(order);

    // Within a level, the steps that can be fused are grouped by their size.
    std::map<int, std::size_t> rank_of_class;
    std::vector<std::tuple<int, std::size_t, std::size_t>> places(steps.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        const Step& step = steps[order[i]];
        const std::size_t rank =
            rank_of_class.emplace(graph.size_class_of(step), rank_of_class.size()).first->second;
        places[order[i]] = {levels[order[i]], step.code ? rank : 0, i};
    }
    std::sort(order.begin(), order.end(), [&](int a, int b) { return places[a] < places[b]; });
    return order;
}

}  // namespace cuimg
