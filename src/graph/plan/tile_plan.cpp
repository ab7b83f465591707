#include "src/graph/plan/tile_plan.hpp"

#include <algorithm>

#include "src/graph/plan/code_size.hpp"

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
    // A formula that needs more with the narrowest lanes would spill, and is better off in the general
    // kernel.
    static constexpr int most_formula_registers = 200;

    // Half of the lanes make output then. The planner nearly always cuts a chain before it gets there.
    static constexpr int most_halo_lanes = 8;
};

// What must be right around the block's output.
struct Reach {
    TileHalo near{};
    // Whether it is for a wrapped border, and so has to go on across the seam. See kernels::TileAxis.
    bool crosses_seam = false;

    Reach or_else(const Reach& other) const {
        return {{std::max(near.columns, other.near.columns), std::max(near.rows, other.near.rows)},
                crosses_seam || other.crosses_seam};
    }
    TileHalo halo(int seam) const {
        return crosses_seam ? TileHalo{near.columns + seam, near.rows + seam} : near;
    }
};

// Calls `visit` with every image of which a lane holds a packet at some time.
template <class Visit>
void for_each_image(const Subgraph& group, Visit visit) {
    for (const GraphImage& load : group.loads) visit(load);
    for (const Step& step : group.steps) visit(step.results[0]);
}

int window_registers(const Step& step, LaneWidth lanes) {
    if (const FilterCode* filter = filter_of(step))
        return filter->registers.count(lanes.samples_of(step.frame()), step.frame().format.channels);
    if (!step.code->formula) return 0;
    int registers = 0;
    for (const WindowedInput& window : step.code->windows) {
        const std::vector<Term>& terms = step.code->formula->terms;
        const auto samples = std::count_if(terms.begin(), terms.end(), [&](const Term& term) {
            return term.kind == Term::Kind::sample && term.index == window.operand;
        });
        const auto bytes = static_cast<int>(pixel_bytes(step.images.operands[window.operand].format));
        const int all_rows = (2 * window.radius.rows + 1) * (lanes.count + 2 * window.radius.columns) *
                             bytes / kernels::word_bytes;
        registers += std::min(all_rows, static_cast<int>(samples) * lanes.count);
    }
    return registers;
}

bool fills_words(const Subgraph& group, LaneWidth lanes) {
    // Four samples are whole pixels if there is an alpha channel.
    const int least_pixels = group.steps.any(&Step::needs_even_origin) ? 2 : 1;
    bool whole = lanes.count >= (lanes.counts_samples ? kernels::pixel_group : least_pixels);
    for_each_image(group, [&](const GraphImage& image) {
        whole = whole && lanes.bytes_of(image) % kernels::word_bytes == 0;
    });
    return whole;
}

bool is_too_wide(const Subgraph& group, LaneWidth lanes) {
    using Tuning = TilePlanTuning;
    int widest = 0;
    int narrowest = Tuning::most_packet_bytes;
    for_each_image(group, [&](const GraphImage& image) {
        widest = std::max(widest, lanes.bytes_of(image));
        narrowest = std::min(narrowest, lanes.bytes_of(image));
    });
    const bool has_one_window = std::count_if(group.steps.begin(), group.steps.end(), has_window) == 1;
    return widest > (narrowest <= Tuning::narrow_packet_bytes ? Tuning::most_packet_bytes_beside_narrow
                                                              : Tuning::most_packet_bytes) ||
           lanes.count / (lanes.counts_samples ? group.steps.first->output().channels : 1) >
               most_unrolled_pixels(group.steps) ||
           (has_one_window && !compiles_quickly(group, lanes)) || group.steps.any([&](const Step& step) {
               return window_registers(step, lanes) > Tuning::most_window_registers;
           });
}

// If no step needs to know a sample's pixel or channel, a packet of three channels can still be one vector.
LaneWidth choose_lane_width(const Subgraph& group) {
    const auto needs_whole_pixels = [&](const Step& step) {
        return !step.code->blind_to_channels || step.code->takes_slot || step.mask ||
               step.output().channels != group.steps.first->output().channels;
    };
    LaneWidth lanes{TilePlanTuning::most_lane_elements, !group.steps.any(needs_whole_pixels)};
    while (is_too_wide(group, lanes) && fills_words(group, {lanes.count / 2, lanes.counts_samples}))
        lanes.count /= 2;
    return lanes;
}

// A wrapped border has earlier steps compute pixels of the opposite edge, at places that are not their own.
bool moves_pixels_that_have_a_place(Steps steps) {
    const Step* first = std::find_if(steps.begin(), steps.end(), depends_on_place);
    return first != steps.last && Steps{first + 1, steps.last}.any(has_wrapped_border);
}

// 0 unless a window after the first has a wrapped border.
int seam_of(const TilePlan& plan) {
    if (!Steps{plan.first_window_stage().steps.last, plan.group.steps.last}.any(has_wrapped_border)) return 0;
    int radius = 0;
    for (const Step& step : plan.group.steps) {
        for (const WindowedInput& window : step.code->windows)
            radius = std::max({radius, window.radius.columns, window.radius.rows});
    }
    return kernels::seam_for(radius);
}

// Gives every image a tile for now, and works out from the last stage to the first what each must hold.
class HaloPlanner {
public:
    HaloPlanner(TilePlan& plan, int seam) : plan_(plan), seam_(seam) {
        for (const GraphImage& load : plan.group.loads) plan.tiles.push_back({load, PlannedTile::loaded});
        for (std::size_t index = 0; index < plan.stages.size(); ++index) {
            for (const Step& step : plan.stages[index].steps) {
                for (const GraphImage& result : step.results)
                    plan.tiles.push_back({result, static_cast<int>(index)});
            }
        }
        reaches_.resize(plan.tiles.size());
    }

    void run() {
        for (auto index = static_cast<int>(plan_.stages.size()); index-- > 0;) plan_stage(index);
        for (std::size_t i = 0; i < plan_.tiles.size(); ++i) {
            PlannedTile& tile = plan_.tiles[i];
            tile.shape.halo =
                tile.writer == PlannedTile::loaded ? reaches_[i].halo(seam_) : plan_.stages[tile.writer].halo;
        }
    }

private:
    void plan_stage(int index) {
        PlannedStage& stage = plan_.stages[index];
        Reach reach;
        for (const Step& step : stage.steps) {
            for (const GraphImage& result : step.results)
                reach = reach.or_else(reaches_[plan_.tile_of(result)]);
        }
        stage.halo = reach.halo(seam_);

        for (const Step& step : stage.steps) {
            for (const GraphImage& image : step.reads)
                read(image, index, reach).feeds_first_window |= !stage.has_window();
        }
        const Step& first = *stage.steps.first;
        const bool is_first_window = &stage == &plan_.first_window_stage();
        for (const WindowedInput& window : first.code->windows) {
            const Reach wider{
                {reach.near.columns + window.radius.columns, reach.near.rows + window.radius.rows},
                reach.crosses_seam || (has_wrapped_border(first) && !is_first_window)};
            PlannedTile& tile = read(first.images.operands[window.operand], index, wider);
            tile.shape.radius = std::max(tile.shape.radius, window.radius.columns);
            tile.feeds_first_window |= is_first_window;
        }
    }

    // Within its own stage, an image is in registers.
    PlannedTile& read(const GraphImage& image, int stage, const Reach& reach) {
        const int index = plan_.tile_of(image);
        PlannedTile& tile = plan_.tiles[index];
        if (tile.writer == stage) return tile;
        tile.last_reader = std::max(tile.last_reader, stage);
        reaches_[index] = reaches_[index].or_else(reach);
        return tile;
    }

    TilePlan& plan_;
    int seam_;
    std::vector<Reach> reaches_;  // Of each tile.
};

void add_stores(TilePlan& plan) {
    const auto last_stage = static_cast<int>(plan.stages.size()) - 1;
    for (const GraphImage& store : plan.group.stores) {
        PlannedTile& tile = plan.tiles[plan.tile_of(store)];
        const bool has_halo_rows = plan.stages[tile.writer].halo.rows > 0;
        if (has_halo_rows) tile.last_reader = last_stage;
        plan.stores.push_back({store, has_halo_rows ? last_stage : tile.writer});
    }
}

// Enough for every stage's halo, and for what the tiles hold past their windows. Every tile's first output
// must also be on a vector's boundary.
int count_halo_lanes(const TilePlan& plan) {
    int columns = 0;
    for (const PlannedStage& stage : plan.stages) columns = std::max(columns, stage.halo.columns);
    for (const PlannedTile& tile : plan.tiles)
        columns = std::max(columns, tile.shape.halo.columns - tile.shape.radius);
    const GraphImage& any = plan.group.stores[0];
    int halo_lanes = kernels::divide_rounding_up(columns * any.format.channels, plan.lanes.samples_of(any));
    for_each_image(plan.group, [&](const GraphImage& image) {
        if (2 * halo_lanes * plan.lanes.bytes_of(image) % vector_bytes != 0) ++halo_lanes;
    });
    return halo_lanes;
}

void shape_tiles(TilePlan& plan) {
    for (PlannedTile& tile : plan.tiles) {
        kernels::TileShape& shape = tile.shape;
        shape.sample_bytes = static_cast<int>(sample_bytes(tile.image.format.type));
        shape.channels = tile.image.format.channels;
        shape.lane_samples = plan.lanes.samples_of(tile.image);
        shape.halo_lanes = plan.halo_lanes;
        if (tile.image.resolution == Resolution::half) shape.halo.columns = (shape.halo.columns + 1) / 2;
    }
}

// Gives each tile the first bytes of a row that no tile in use has. A stage without a window works row by
// row, so it may write over the tiles that it is the last to read. That saves a quarter for a chain from RGB
// to gray.
kernels::TileMemory place_tiles(TilePlan& plan) {
    kernels::TileMemory memory{0, 0};
    for (auto tile = plan.tiles.begin(); tile != plan.tiles.end(); ++tile) {
        const int last_finished = tile->writer == 0 && !plan.stages[0].has_window() ? 0 : tile->writer - 1;
        const auto is_in_the_way = [&](const PlannedTile& earlier) {
            return earlier.last_reader > last_finished && earlier.first_byte < tile->end_byte() &&
                   tile->first_byte < earlier.end_byte();
        };
        for (auto other = tile; (other = std::find_if(plan.tiles.begin(), tile, is_in_the_way)) != tile;)
            tile->first_byte = other->end_byte();
        memory = {std::max(memory.pitch, tile->end_byte()),
                  std::max(memory.halo_rows, tile->shape.halo.rows)};
    }
    return memory;
}

}  // namespace

std::optional<TilePlan> TilePlan::of(const Subgraph& group) {
    using Tuning = TilePlanTuning;
    if (group.loads.empty() || moves_pixels_that_have_a_place(group.steps)) return std::nullopt;
    TilePlan plan{group};
    plan.lanes = choose_lane_width(group);
    if (group.steps.any([&](const Step& step) {
            return step.code->formula && window_registers(step, plan.lanes) > Tuning::most_formula_registers;
        }))
        return std::nullopt;

    for (const Steps stage : stages_of(group.steps)) plan.stages.push_back({stage});
    const int seam = seam_of(plan);
    HaloPlanner(plan, seam).run();
    add_stores(plan);
    const auto is_unread = [](const PlannedTile& tile) { return tile.last_reader < 0; };
    plan.tiles.erase(std::remove_if(plan.tiles.begin(), plan.tiles.end(), is_unread), plan.tiles.end());
    plan.halo_lanes = count_halo_lanes(plan);
    if (plan.halo_lanes > Tuning::most_halo_lanes) return std::nullopt;

    shape_tiles(plan);
    const auto is_full = [](const PlannedTile& tile) { return tile.image.resolution == Resolution::full; };
    plan.needs = {std::find_if(plan.tiles.begin(), plan.tiles.end(), is_full)->shape, place_tiles(plan), 0,
                  seam};
    for (const PlannedStore& store : plan.stores)
        plan.needs.staging_bytes += kernels::staging_bytes(plan.lanes.bytes_of(store.image));
    for (const Step& step : plan.group.steps) {
        if (step.code->prefers_shared_memory)
            plan.needs.staging_bytes += static_cast<int>(step.code->type.bytes) / kernels::tile_warps;
    }
    if (!plan.needs.fits()) return std::nullopt;
    return plan;
}

int TilePlan::tile_of(const GraphImage& image) const {
    const auto is_it = [&](const PlannedTile& tile) { return tile.image.id == image.id; };
    return static_cast<int>(std::find_if(tiles.begin(), tiles.end(), is_it) - tiles.begin());
}

}  // namespace cuimg
