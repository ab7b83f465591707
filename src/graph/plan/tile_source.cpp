// For gray, a 5x5 blur and a threshold, the kernel's body is about this:
//
//     const TileBlock block(arguments.grid);
//     const Tile<u8, 3, 24, 1, 0, 2, 2, 800> tile0(...);
//     const Tile<u8, 1, 8, 1, 2, 2, 2, 800> tile1(...);
//     TileWriter<u8, 1, 8, 1, 1> writer0(block, arguments.outputs, ...);
//     const bool wraps = parameters.borders1_0.rule == BorderRule::wrap;
//     load_tiles(block, TileLoader(block, tile0, arguments.inputs[0], wraps ? TileHalo{2, 2} : TileHalo{}));
//     map_rows(block.warp_rows(2), [&](int y) {
//         const auto result0 = run_step<8>(parameters.functor0, AlphaRule::process, tile0.packet(y));
//         __syncwarp();
//         tile1.store(y, result0);
//     });
//     __syncthreads();
//     if (!wraps) fill_border<5, 5>(block, tile1, parameters.borders1_0);
//     filter_rows<5, 5, RowLoop::unrolled>(parameters.functor1, tile1, block.warp_rows(0),
//                                          [&](int y, auto filtered) {
//         const auto result0 = filtered.values[0];
//         const auto result1 = run_step<8>(parameters.functor2, AlphaRule::process, result0);
//         writer0.store(0, y, result1);
//     });
#include "src/graph/plan/tile_source.hpp"

#include "src/base/fail.hpp"
#include "src/graph/plan/code_size.hpp"

namespace cuimg {

namespace {

std::string braced(int first, int second) {
    return "{" + describe(first) + ", " + describe(second) + "}";
}

std::string statement(const std::string& text) {
    return "    " + text + ";\n";
}

class TileSource {
public:
    TileSource(const TilePlan& plan, const StepParameters& parameters)
        : plan_(plan), parameters_(parameters) {}

    std::string body() const {
        std::string text = statement("const TileBlock block(arguments.grid)") + tiles() + writers() +
                           shared_functors() + loading() + parameters_.setups();
        for (const PlannedStage& stage : plan_.stages) {
            if (reads_rows_of_other_warps(stage)) text += statement("__syncthreads()");
            text += borders(stage) + loop(stage);
        }
        return text;
    }

private:
    std::string tile_name(const GraphImage& image) const { return "tile" + describe(plan_.tile_of(image)); }
    std::string writer_name(const PlannedStore& store) const {
        return "writer" + describe(&store - plan_.stores.data());
    }

    std::string tiles() const {
        std::string text;
        for (const PlannedTile& tile : plan_.tiles) {
            const kernels::TileShape& shape = tile.shape;
            const std::string type =
                instance("Tile", {to_string(tile.image.format.type), describe(shape.channels),
                                  describe(shape.lane_samples), describe(shape.halo_lanes),
                                  describe(shape.radius), describe(shape.halo.columns),
                                  describe(shape.halo.rows), describe(plan_.needs.memory.pitch)});
            text += statement("const " + type + " " +
                              invocation(tile_name(tile.image),
                                         {describe(plan_.needs.memory.origin(shape, tile.first_byte))}));
        }
        return text;
    }

    // An offset in shared memory.
    std::string after_tiles(int bytes) const {
        const kernels::TileMemory& memory = plan_.needs.memory;
        return "TileMemory" + braced(memory.pitch, memory.halo_rows) + ".bytes(block.grid.tile_rows) + " +
               describe(bytes);
    }

    std::string functor_of(const Step& step) const {
        return step.code->prefers_shared_memory ? "shared" + describe(&step - plan_.group.steps.first)
                                                : parameters_.functor(step);
    }

    // They take the end of the staging memory.
    std::string shared_functors() const {
        std::string text;
        int offset = kernels::tile_warps * plan_.needs.staging_bytes;
        for (const Step& step : plan_.group.steps) {
            if (!step.code->prefers_shared_memory) continue;
            offset -= static_cast<int>(step.code->type.bytes);
            text += statement("const auto& " + functor_of(step) + " = " +
                              invocation("shared_copy", {parameters_.functor(step), after_tiles(offset)}));
        }
        return text.empty() ? text : text + statement("__syncthreads()");
    }

    // Each has its own staging memory, after the tiles.
    std::string writers() const {
        std::string text = statement("const Selection everything{}");
        int staging = 0;
        for (const PlannedStore& store : plan_.stores) {
            const GraphImage& first = store.image;
            const std::string type = instance(
                "TileWriter", {to_string(first.format.type), describe(first.format.channels),
                               describe(plan_.lanes.samples_of(first)), describe(plan_.halo_lanes), "1"});
            text += statement(
                type + " " +
                invocation(writer_name(store),
                           {"block", "arguments.outputs + " + describe(index_of(plan_.group.stores, first)),
                            "everything", after_tiles(staging)}));
            staging += kernels::tile_warps * kernels::staging_bytes(plan_.lanes.bytes_of(first));
        }
        return text;
    }

    // How far past the image's edge a tile is loaded from the opposite edge.
    std::string wrapped_halo(const PlannedTile& tile) const {
        const auto text = [](int columns, int rows) { return "TileHalo" + braced(columns, rows); };
        const kernels::TileHalo halo = tile.shape.halo;
        if (plan_.needs.seam != 0) return text(halo.columns, halo.rows);
        if (!tile.feeds_first_window) return text(0, 0);
        const Halo window = plan_.first_window_stage().steps.first->node->footprint().halo();
        return "wraps ? " + text(std::min(window.columns, halo.columns), std::min(window.rows, halo.rows)) +
               " : " + text(0, 0);
    }

    std::string loading() const {
        const Step& first_window = *plan_.first_window_stage().steps.first;
        std::string text = statement(
            "const bool wraps = " + parameters_.borders(first_window, first_window.code->windows[0]) +
            ".rule == BorderRule::wrap");
        if (plan_.group.steps.any(&Step::has_half_image))
            text += statement("const TileBlock half = block.of_half_width()");
        std::vector<std::string> loaders{"block"};
        for (std::size_t i = 0; i < plan_.group.loads.size(); ++i) {
            const PlannedTile& tile = plan_.tiles[i];
            const std::string input = "arguments.inputs[" + describe(i) + "]";
            loaders.push_back(
                tile.image.resolution == Resolution::half
                    ? invocation("half_loader", {"half", tile_name(tile.image), input})
                    : invocation("TileLoader", {"block", tile_name(tile.image), input, wrapped_halo(tile)}));
        }
        return text + statement(invocation("load_tiles", loaders));
    }

    // The warps share out a tile's rows as they do a stage's, if both have as many.
    bool reads_rows_of_other_warps(const PlannedStage& stage) const {
        const auto has_other_rows = [&](const GraphImage& image) {
            const auto index = static_cast<std::size_t>(plan_.tile_of(image));
            return index < plan_.tiles.size() && plan_.tiles[index].shape.halo.rows != stage.halo.rows;
        };
        return stage.has_window() || stage.steps.any([&](const Step& step) {
            return std::any_of(step.reads.begin(), step.reads.end(), has_other_rows);
        });
    }

    std::string borders(const PlannedStage& stage) const {
        const Step& step = *stage.steps.first;
        std::string text;
        for (const WindowedInput& window : step.code->windows) {
            const std::string fill = invocation(
                instance("fill_border",
                         {describe(2 * window.radius.columns + 1), describe(2 * window.radius.rows + 1)}),
                {"block", tile_name(step.images.operands[window.operand]),
                 parameters_.borders(step, window)});
            text += statement(&stage == &plan_.first_window_stage() ? "if (!wraps) " + fill : fill);
        }
        return text;
    }

    // The body of the lambda that a stage calls for each row.
    std::string row_work(const PlannedStage& stage) const {
        const auto packet = [&](const GraphImage& image) { return tile_name(image) + ".packet(y)"; };
        const auto neighborhood = [&](const GraphImage& image, int rows) {
            return invocation(instance("neighborhood", {describe(rows)}), {tile_name(image), "y"});
        };
        const std::vector<std::string> lanes{describe(plan_.lanes.count), describe(plan_.halo_lanes)};
        const std::string place =
            invocation(instance("place_of_lane", lanes), {"block", "arguments.origin", "y"});
        StepWriter writer(parameters_, plan_.lanes, {packet, neighborhood, place});
        for (const Step& step : stage.steps) {
            if (const char* function = step.code->tile_function) {
                writer.add_result(
                    step, invocation(instance(function, lanes),
                                     {parameters_.functor(step), "block", tile_name(step.frame()), "y"}));
            } else if (filter_of(step) == nullptr) {
                writer.add(step, functor_of(step));
            } else {
                writer.add_result(step, step.results.size() > 1 ? "filtered" : "filtered.values[0]");
            }
        }

        std::string text = writer.text();
        const auto add = [&](const std::string& line) { text += "    " + statement(line); };
        // The rows that this stage writes may lie over those that it read.
        if (!stage.has_window()) add("__syncwarp()");
        const auto index = &stage - plan_.stages.data();
        for (const PlannedTile& tile : plan_.tiles) {
            if (tile.writer == index)
                add(invocation(tile_name(tile.image) + ".store", {"y", writer.packet_of(tile.image)}));
        }
        for (const PlannedStore& store : plan_.stores) {
            if (store.stage == index)
                add(invocation(writer_name(store) + ".store", {"0", "y", writer.packet_of(store.image)}));
        }
        return " CUIMG_ALWAYS_INLINE {\n" + text + "    }";
    }

    std::string loop(const PlannedStage& stage) const {
        const std::string rows = invocation("block.warp_rows", {describe(stage.halo.rows)});
        const Step& first = *stage.steps.first;
        const FilterCode* filter = filter_of(first);
        if (filter == nullptr)
            return statement(invocation("map_rows", {rows, "[&](int y)" + row_work(stage)}));

        const bool unrolls = unrolls_rows(stage.steps, plan_.lanes);
        return statement(invocation(
            instance("filter_rows", {describe(filter->window.width), describe(filter->window.height),
                                     unrolls ? "RowLoop::unrolled" : "RowLoop::rolled"}),
            {parameters_.functor(first), tile_name(first.frame()), rows,
             "[&](int y, auto filtered)" + row_work(stage)}));
    }

    const TilePlan& plan_;
    const StepParameters& parameters_;
};

}  // namespace

std::string tile_source(const TilePlan& plan, const StepParameters& parameters) {
    const char* const settings = plan.group.loads.size() == 1 ? "#define CUIMG_INLINES_LOADING\n" : "";
    return settings + KernelText{{"kernels/engines/pointwise/step.cuh", "kernels/engines/tile/kernel.cuh"},
                                 parameters,
                                 kernels::tile_threads,
                                 "TileArguments",
                                 TileSource(plan, parameters).body()}
                          .whole_source();
}

}  // namespace cuimg
