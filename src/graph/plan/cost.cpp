#include "src/graph/plan/cost.hpp"

#include <algorithm>

#include "src/graph/plan/code_size.hpp"
#include "src/graph/plan/gather_plan.hpp"
#include "src/graph/plan/instructions.hpp"
#include "src/graph/plan/tile_plan.hpp"

namespace cuimg {
namespace {

struct CostTuning {
    // A plan serves every size, so it is made for a large image, where a launch counts for least. What is
    // worth fusing there is worth fusing at any size.
    static constexpr Size image{7680, 4320};
    static constexpr gpu::Capacity capacity{132, 8, 228 * 1024};

    static constexpr double byte = 11;   // Read or written.
    static constexpr double launch = 3;  // Starting a kernel, and draining it.
    // An instruction takes longer than its issue slot, as most integer instructions run at half rate.
    static constexpr double instruction = 1.4;
    // The share of the shorter of memory time and instruction time that does not hide behind the longer.
    static constexpr double not_overlapped = 0.2;

    // A warp's instructions in the tile engine, apart from the steps' own.
    static constexpr double per_loaded_tile = 120;
    static constexpr double per_stage = 40;
    static constexpr double per_row = 6;

    // The gather engine's own instructions for each pixel, and how often it computes a pixel of its source.
    static constexpr double per_moved_pixel = 20;
    static constexpr double per_resampled_pixel = 45;
    static constexpr double source_repeats = 1.5;
    // Its kernel has several copies of the source's code, and one of the later steps'. More would take too
    // long to compile.
    static constexpr double most_source_instructions = 150;
    static constexpr double most_later_instructions = 500;
    static constexpr std::size_t most_gather_stages = 12;

    // For each pixel. More would take many seconds to compile, as a lane may have no fewer than four pixels.
    static constexpr int most_formula_instructions = 1024;
};

// For each sample. across() also runs on the rows above and below a warp's own.
double sliding_instructions(const FilterCode& filter, double warp_rows) {
    const auto [width, height, results, samples_per_register] = filter.registers;
    const double moves = filter.is_short ? 0 : height * std::max(results, 1);
    const auto [across, down_and_finish] = filter_instructions(filter);
    return (across + moves / samples_per_register) * (warp_rows + height - 1) / warp_rows + down_and_finish;
}

double tile_instructions(const TilePlan& plan) {
    using Tuning = CostTuning;
    const TileLaunch launch = plan.needs.launch_for(Tuning::image, RowAlignment::aligned, Tuning::capacity);
    const double output_rows = static_cast<double>(launch.grid.tile_rows) / kernels::tile_warps;
    const GraphImage& output = plan.group.stores[0];
    const double lane_pixels = static_cast<double>(plan.lanes.samples_of(output)) / output.format.channels;

    double of_a_warp = Tuning::per_loaded_tile * plan.group.loads.size();
    for (const PlannedStage& stage : plan.stages) {
        const double rows = output_rows + 2.0 * stage.halo.rows / kernels::tile_warps;
        double per_pixel = pointwise_instructions(stage.steps);
        if (const FilterCode* filter = filter_of(*stage.steps.first))
            per_pixel += sliding_instructions(*filter, rows) * stage.steps.first->frame().format.channels;
        of_a_warp += Tuning::per_stage + rows * (Tuning::per_row + lane_pixels * per_pixel);
    }
    return of_a_warp / (output_rows * lane_pixels) * kernels::warp_size /
           plan.needs.first_tile.output_lanes();
}

// A half image has a quarter of the pixels, but a kernel loads each of its rows twice.
double bytes_per_pixel(const std::vector<GraphImage>& images) {
    double bytes = 0;
    for (const GraphImage& image : images)
        bytes +=
            static_cast<double>(pixel_bytes(image.format)) / (image.resolution == Resolution::half ? 2 : 1);
    return bytes;
}

double time_of(const Subgraph& group, double instructions) {
    using Tuning = CostTuning;
    const double bytes = bytes_per_pixel(group.loads) + bytes_per_pixel(group.stores);
    const auto [shorter, longer] = std::minmax({Tuning::byte * bytes, Tuning::instruction * instructions});
    return Tuning::launch + longer + Tuning::not_overlapped * shorter;
}

std::optional<double> gather_time(const Graph& graph, const Subgraph& group) {
    using Tuning = CostTuning;
    const Step& first = *group.steps.first;
    if (group.steps.size() == 1) {
        if (has_role(first, GatherRole::crop) && !graph.is_output(first.results[0])) return 0;
        return time_of(group, has_role(first, GatherRole::resampling) ? Tuning::per_resampled_pixel : 0);
    }
    const std::optional<GatherPlan> plan = GatherPlan::of(graph, group);
    if (!plan || plan->stages.size() > Tuning::most_gather_stages) return std::nullopt;
    const double of_source = plan->instructions(0, plan->source_stages());
    const double later = plan->instructions(plan->source_stages(), plan->stages.size());
    if (of_source > Tuning::most_source_instructions || later > Tuning::most_later_instructions)
        return std::nullopt;
    return time_of(group, later + (plan->resampling() != nullptr
                                       ? Tuning::per_resampled_pixel + Tuning::source_repeats * of_source
                                       : Tuning::per_moved_pixel + of_source));
}

}  // namespace

bool is_within_kernel_limits(const Subgraph& group) {
    return group.loads.size() <= kernels::max_fused_inputs && group.stores.size() <= kernels::max_planes &&
           formula_instructions(group.steps) <= CostTuning::most_formula_instructions;
}

std::optional<double> kernel_time(const Graph& graph, const Subgraph& group) {
    if (!is_within_kernel_limits(group)) return std::nullopt;
    if (group.steps.any(needs_gather_engine)) return gather_time(graph, group);
    if (group.steps.any([&](const Step& step) { return !graph.have_one_size(step, *group.steps.first); }))
        return std::nullopt;
    if (!group.steps.any(has_window)) return time_of(group, pointwise_instructions(group.steps));
    const std::optional<TilePlan> plan = TilePlan::of(group);
    if (!plan || (group.steps.size() > 1 && !compiles_quickly(group, plan->lanes))) return std::nullopt;
    return time_of(group, tile_instructions(*plan));
}

}  // namespace cuimg
