#include "src/graph/plan/gather_plan.hpp"

#include <map>

#include "src/graph/plan/instructions.hpp"

namespace cuimg {
namespace {

bool is_among(const std::vector<GraphImage>& images, const GraphImage& image) {
    return index_of(images, image) < static_cast<int>(images.size());
}

// Works back from the stores, which are at depth 0. A step that changes the geometry has its input one deeper
// than its result.
class Depths {
public:
    Depths(const Graph& graph, const Subgraph& group) : graph_(graph), group_(group), stages_(1) {
        for (const GraphImage& store : group.stores) depths_[store.id] = 0;
    }

    // The steps must come last first. False if this one has no place.
    bool add(const Step& step) {
        std::optional<std::size_t> depth;
        for (const GraphImage& result : step.results) {
            const auto known = depths_.find(result.id);
            if (known == depths_.end()) continue;
            if (depth.value_or(known->second) != known->second) return false;
            depth = known->second;
        }
        if (!depth || !has_size_of_stage(step, *depth)) return false;
        if (changes_geometry(step)) {
            if (stages_[*depth].entry != nullptr) return false;
            stages_[*depth].entry = &step;
            stages_.emplace_back();
            return reads_at(step.frame(), *depth + 1) &&
                   std::all_of(step.reads.begin() + 1, step.reads.end(),
                               [&](const GraphImage& map) { return is_among(group_.loads, map); });
        }
        stages_[*depth].steps.insert(stages_[*depth].steps.begin(), &step);
        return std::all_of(step.reads.begin(), step.reads.end(),
                           [&](const GraphImage& image) { return reads_at(image, *depth); });
    }

    std::vector<GatherStage> stages() const { return {stages_.rbegin(), stages_.rend()}; }

private:
    // A load can be read at any depth. A result exists only at its own.
    bool reads_at(const GraphImage& image, std::size_t depth) {
        return is_among(group_.loads, image) || depths_.emplace(image.id, depth).first->second == depth;
    }

    bool has_size_of_stage(const Step& step, std::size_t depth) {
        const int size_class = graph_.size_class_of(changes_geometry(step) ? step.results[0] : step.frame());
        return size_classes_.emplace(depth, size_class).first->second == size_class;
    }

    const Graph& graph_;
    const Subgraph& group_;
    std::vector<GatherStage> stages_;          // By depth.
    std::map<int, std::size_t> depths_;        // By id.
    std::map<std::size_t, int> size_classes_;  // By depth.
};

// For a step that does not change the geometry.
bool suits_its_stage(const Step& step, const Subgraph& group, bool is_first_stage, bool is_last_stage) {
    const auto is_load = [&](const GraphImage& image) { return is_among(group.loads, image); };
    const bool reads_only_loads = std::all_of(step.reads.begin(), step.reads.end(), is_load);
    if (has_role(step, GatherRole::bayer_source)) return is_first_stage && reads_only_loads;
    if (has_window(step) || step.has_image_of(Resolution::own)) return false;
    if (has_role(step, GatherRole::yuv_source) && reads_only_loads) return true;
    // Only in the output do neighbouring lanes have neighbouring pixels.
    if (step.code->element_pixels > 1) return is_last_stage && step.reads.size() == 1;
    if (!has_role(step, GatherRole::yuv_sink)) return true;
    const auto is_only_stored = [&](const GraphImage& plane) {
        return is_among(group.stores, plane) &&
               !group.steps.any([&](const Step& other) { return is_among(other.reads, plane); });
    };
    return is_last_stage && std::all_of(step.results.begin(), step.results.end(), is_only_stored);
}

// For a step that changes the geometry, later in the same kernel.
bool can_follow(const Step& step, const Step& resampling) {
    if (has_role(step, GatherRole::resampling)) return false;
    return !step.code->wraps || !resampling.code->needs_unbroken_patch;
}

// Without any geometry, the steps before a YUV sink are the source. False if there is no such sink.
bool split_before_yuv_sink(std::vector<GatherStage>& stages, const Subgraph& group) {
    const Step* const last = stages[0].steps.back();
    if (!has_role(*last, GatherRole::yuv_sink) || last->results.size() != group.stores.size()) return false;
    stages[0].steps.pop_back();
    stages.push_back({nullptr, {last}});
    return true;
}

}  // namespace

std::optional<GatherPlan> GatherPlan::of(const Graph& graph, const Subgraph& group) {
    Depths depths(graph, group);
    for (const Step* step = group.steps.last; step-- != group.steps.first;) {
        if (!depths.add(*step)) return std::nullopt;
    }
    GatherPlan plan{group, depths.stages(), 0};
    std::vector<GatherStage>& stages = plan.stages;
    if (stages.size() == 1 && !split_before_yuv_sink(stages, group)) return std::nullopt;
    plan.resampled = stages.size();
    for (std::size_t index = 0; index < stages.size(); ++index) {
        const GatherStage& stage = stages[index];
        const bool is_last = index + 1 == stages.size();
        for (const Step* step : stage.steps) {
            if (!suits_its_stage(*step, group, index == 0, is_last)) return std::nullopt;
        }
        if (stage.entry == nullptr) continue;
        if (has_role(*stage.entry, GatherRole::tensor_sink) && (!is_last || !stage.steps.empty()))
            return std::nullopt;
        if (plan.resampling() != nullptr && !can_follow(*stage.entry, *plan.resampling()))
            return std::nullopt;
        if (has_role(*stage.entry, GatherRole::resampling)) plan.resampled = index;
    }
    return plan;
}

double GatherPlan::instructions(std::size_t first_stage, std::size_t end_stage) const {
    double sum = 0;
    for (std::size_t index = first_stage; index < end_stage; ++index) {
        for (const Step* step : stages[index].steps) sum += pointwise_instructions({step, step + 1});
    }
    return sum;
}

const GraphImage& GatherPlan::boxed_image() const {
    const GatherStage& next = stages[source_stages()];
    return (next.entry != nullptr ? next.entry : next.steps[0])->frame();
}

std::set<int> GatherPlan::loads_of_sink() const {
    std::set<int> loads;
    for (const Step* step : stages.back().steps) {
        for (const GraphImage& image : step->reads) {
            const int load = index_of(group.loads, image);
            if (load < static_cast<int>(group.loads.size()) && image.resolution == Resolution::full)
                loads.insert(load);
        }
    }
    return loads;
}

bool GatherPlan::transposes(std::size_t first_stage, std::size_t end_stage) const {
    bool all = false;
    for (std::size_t index = first_stage; index < end_stage; ++index)
        all = all != (stages[index].entry != nullptr &&
                      has_role(*stages[index].entry, GatherRole::transposing_move));
    return all;
}

}  // namespace cuimg
