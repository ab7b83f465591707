#include "src/graph/fusion/tile_plan.hpp"

#include <algorithm>

namespace cuimg {

namespace {

using kernels::TileHalo;
using kernels::vector_bytes;

struct TilePlanTuning {
    static constexpr int most_lane_elements = 16;

    // A wider packet takes more shared memory for each warp, and leaves the multiprocessor fewer warps.
    static constexpr int most_packet_bytes = 24;
    // That is still better than making another image's packet a single word, as RGBA to gray would.
    static constexpr int most_packet_bytes_beside_narrow = 32;
    static constexpr int narrow_packet_bytes = 8;

    static constexpr int most_window_registers = 100;

    // Half of the lanes make output then. The planner nearly always cuts a chain before it gets there.
    static constexpr int most_halo_lanes = 8;
};

TileHalo radius_of(const Step& filter) {
    const Halo halo = filter.node->footprint().halo();
    return {halo.columns, halo.rows};
}

TileHalo operator+(TileHalo a, TileHalo b) {
    return {a.columns + b.columns, a.rows + b.rows};
}

// Calls `visit` with the format of every packet that a lane holds at some time.
template <class Visit>
void for_each_format(const TilePlan& plan, Visit visit) {
    for (int i = 0; i < plan.loaded.size(); ++i) visit(plan.loaded.format_of(i));
    for (const Step& step : plan.steps) visit(step.output);
}

bool fills_words(const TilePlan& plan, LaneWidth lanes) {
    // Four samples are whole pixels if there is an alpha channel.
    bool whole = lanes.count >= (lanes.counts_samples ? kernels::pixel_group : 1);
    for_each_format(
        plan, [&](Format format) { whole = whole && lanes.bytes_of(format) % kernels::word_bytes == 0; });
    return whole;
}

bool is_too_wide(const TilePlan& plan, LaneWidth lanes) {
    using Tuning = TilePlanTuning;
    int widest = 0;
    int narrowest = Tuning::most_packet_bytes;
    for_each_format(plan, [&](Format format) {
        widest = std::max(widest, lanes.bytes_of(format));
        narrowest = std::min(narrowest, lanes.bytes_of(format));
    });
    const auto needs_too_many_registers = [&](const Step& step) {
        const std::optional<FilterCode>& filter = step.code->filter;
        return filter && filter->registers.count(lanes.samples_of(step.input), step.input.channels) >
                             Tuning::most_window_registers;
    };
    return widest > (narrowest <= Tuning::narrow_packet_bytes ? Tuning::most_packet_bytes_beside_narrow
                                                              : Tuning::most_packet_bytes) ||
           std::any_of(plan.steps.begin(), plan.steps.end(), needs_too_many_registers);
}

// If no step needs to know a sample's pixel or channel, a packet of three channels can still be one vector.
LaneWidth choose_lane_width(const TilePlan& plan) {
    const auto takes_any_samples = [](const Step& step) {
        return step.code->blind_to_channels && !step.code->takes_slot && !step.mask;
    };
    LaneWidth lanes{TilePlanTuning::most_lane_elements,
                    std::all_of(plan.steps.begin(), plan.steps.end(), takes_any_samples)};
    while (is_too_wide(plan, lanes) && fills_words(plan, {lanes.count / 2, lanes.counts_samples}))
        lanes.count /= 2;
    return lanes;
}

// Returns the seam, or 0 if no filter after the first has a wrapped border.
int plan_stages(TilePlan& plan) {
    for (const Step* next = plan.steps.first; next != plan.steps.last;
         next = plan.stages.back().pointwise.last) {
        const Step* filter = is_tile_filter(*next) ? next++ : nullptr;
        const int input_tile =
            plan.stages.empty() ? 0 : plan.loaded.size() + static_cast<int>(plan.stages.size()) - 1;
        plan.stages.push_back(
            {filter, {next, Steps{next, plan.steps.last}.first_filter()}, {0, 0}, input_tile});
    }

    // The halo of the stages before the last such filter has to reach across the seam.
    int seam = 0;
    for (std::size_t i = plan.stages.size() - 1; i > 0; --i) {
        const Step& filter = *plan.stages[i].filter;
        plan.stages[i - 1].halo = plan.stages[i].halo + radius_of(filter);
        if (seam != 0 || !filter.node->footprint().halo().wraps || &filter == plan.steps.first_filter())
            continue;
        seam = kernels::seam_pixels;
        plan.stages[i - 1].halo = plan.stages[i - 1].halo + TileHalo{seam, seam};
    }
    return seam;
}

// Enough to compute the first stage's halo. Every tile's first output must also be on a vector's boundary.
int count_halo_lanes(const TilePlan& plan) {
    const Format format = plan.stages[0].pointwise.last[-1].output;
    int halo_lanes = kernels::divide_rounding_up(plan.stages[0].halo.columns * format.channels,
                                                 plan.lanes.samples_of(format));
    for_each_format(plan, [&](Format any) {
        if (2 * halo_lanes * plan.lanes.bytes_of(any) % vector_bytes != 0) ++halo_lanes;
    });
    return halo_lanes;
}

void add_tiles(TilePlan& plan) {
    const auto add = [&](Format format) {
        const kernels::TileShape shape{static_cast<int>(sample_bytes(format.type)),
                                       format.channels,
                                       plan.lanes.samples_of(format),
                                       plan.halo_lanes,
                                       0,
                                       {0, 0}};
        plan.tiles.push_back({format, shape, 0, -1, false});
    };
    for (int i = 0; i < plan.loaded.size(); ++i) add(plan.loaded.format_of(i));
    for (std::size_t i = 1; i < plan.stages.size(); ++i) add(plan.stages[i].filter->input);

    // A tile's first reader needs the largest halo.
    for (int index = 0; index < static_cast<int>(plan.stages.size()); ++index) {
        const PlannedStage& stage = plan.stages[index];
        const auto read = [&](int tile_index, TileHalo radius, bool feeds_first_filter) {
            PlannedTile& tile = plan.tiles[tile_index];
            const bool is_first_reader = tile.last_reader < 0;
            tile.last_reader = index;
            if (!is_first_reader) return;
            tile.shape.radius = radius.columns;
            const bool is_computed = tile_index >= plan.loaded.size();
            tile.shape.halo = is_computed ? plan.stages[index - 1].halo : stage.halo + radius;
            tile.feeds_first_filter = feeds_first_filter;
        };
        read(stage.input_tile, stage.filter != nullptr ? radius_of(*stage.filter) : TileHalo{0, 0},
             index == 0);
        for (const Step& step :
             Steps{stage.filter != nullptr ? stage.filter : stage.pointwise.first, stage.pointwise.last}) {
            for (const Pipeline::Input& input : step.further_inputs())
                read(plan.loaded.index_of(input), {0, 0}, stage.filter == nullptr);
        }
    }
}

// Gives each tile the first bytes of a row that no tile in use has. A stage without a filter works row by
// row, so it may write over the tiles that it is the last to read. That saves a quarter for a chain from RGB
// to gray.
kernels::TileMemory place_tiles(TilePlan& plan) {
    kernels::TileMemory memory{0, plan.tiles[0].shape.halo.rows};
    for (auto tile = plan.tiles.begin(); tile != plan.tiles.end(); ++tile) {
        const auto writer =
            static_cast<int>(tile - plan.tiles.begin()) - plan.loaded.size();  // Negative if it is loaded.
        const int last_finished = writer == 0 && plan.stages[0].filter == nullptr ? 0 : writer - 1;
        const auto is_in_the_way = [&](const PlannedTile& earlier) {
            return earlier.last_reader > last_finished && earlier.first_byte < tile->end_byte() &&
                   tile->first_byte < earlier.end_byte();
        };
        for (auto other = tile; (other = std::find_if(plan.tiles.begin(), tile, is_in_the_way)) != tile;)
            tile->first_byte = other->end_byte();
        memory.pitch = std::max(memory.pitch, tile->end_byte());
    }
    return memory;
}

}  // namespace

TilePlan::TilePlan(Steps group) : steps(group), loaded(group) {
    const int seam = plan_stages(*this);
    lanes = choose_lane_width(*this);
    halo_lanes = std::min(count_halo_lanes(*this), TilePlanTuning::most_halo_lanes + 1);
    add_tiles(*this);
    const kernels::TileMemory memory = place_tiles(*this);
    needs = {tiles[0].shape, memory, lanes.bytes_of(steps.back().output), seam};
}

bool TilePlan::fits() const {
    return halo_lanes <= TilePlanTuning::most_halo_lanes && needs.fits();
}

}  // namespace cuimg
