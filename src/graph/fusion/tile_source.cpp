// For gray, a 5x5 blur and a threshold, the kernel's body is about this:
//
//     const TileBlock block(arguments.grid);
//     const Tile<u8, 3, 24, 1, 0, 2, 2, 800> tile0(...);
//     const Tile<u8, 1, 8, 1, 2, 2, 2, 800> tile1(...);
//     TileWriter<u8, 1, 8, 1, 1> writer(block, arguments.outputs, ...);
//     const bool wraps = parameters.borders1.rule == BorderRule::wrap;
//     load_tiles(block, TileLoader(block, tile0, arguments.inputs[0], wraps ? TileHalo{2, 2} : TileHalo{}));
//     map_rows(block.warp_rows(2), [&](int y) {
//         const auto result0 = run_step<8>(parameters.functor0, AlphaRule::process, tile0.packet(y));
//         __syncwarp();
//         tile1.store(y, result0);
//     });
//     __syncthreads();
//     if (!wraps) fill_border<5, 5>(block, tile1, parameters.borders1);
//     filter_rows<5, 5, RowLoop::unrolled>(parameters.functor1, tile1, block.warp_rows(0),
//                                          [&](int y, auto filtered) {
//         const auto result1 = filtered.values[0];
//         const auto result2 = run_step<8>(parameters.functor2, AlphaRule::process, result1);
//         writer.store_planes(y, result2);
//     });
#include "src/graph/fusion/tile_source.hpp"

#include "src/base/fail.hpp"
#include "src/graph/fusion/cost.hpp"

namespace cuimg {

namespace {

// A stage's steps are unrolled with its filter. With more instructions than this for a row, that gains too
// little for the time that it takes to compile.
constexpr double most_unrolled_step_instructions = 160;

std::string tile_name(int index) {
    return "tile" + describe(index);
}

std::string braced(int first, int second) {
    return "{" + describe(first) + ", " + describe(second) + "}";
}

std::string statement(const std::string& text) {
    return "    " + text + ";\n";
}

std::string declarations(const TilePlan& plan) {
    std::string text = statement("const TileBlock block(arguments.grid)");
    for (std::size_t index = 0; index < plan.tiles.size(); ++index) {
        const PlannedTile& tile = plan.tiles[index];
        const kernels::TileShape& shape = tile.shape;
        const std::string type = instance(
            "Tile", {to_string(tile.format.type), describe(shape.channels), describe(shape.lane_samples),
                     describe(shape.halo_lanes), describe(shape.radius), describe(shape.halo.columns),
                     describe(shape.halo.rows), describe(plan.needs.memory.pitch)});
        text += statement(
            "const " + type + " " +
            invocation(tile_name(index), {describe(plan.needs.memory.origin(shape, tile.first_byte))}));
    }
    const Step& last = plan.steps.back();
    const std::string writer_type =
        instance("TileWriter", {to_string(last.output.type), describe(last.output.channels),
                                describe(plan.lanes.samples_of(last.output)), describe(plan.halo_lanes),
                                describe(last.outputs)});
    return text + statement("const Selection everything{}") +
           statement(writer_type + " " +
                     invocation("writer",
                                {"block", "arguments.outputs", "everything",
                                 "TileMemory" + braced(plan.needs.memory.pitch, plan.needs.memory.halo_rows) +
                                     ".bytes(block.grid.tile_rows)"}));
}

// How far past the image's edge a tile is loaded from the opposite edge.
std::string wrapped_halo(const TilePlan& plan, const PlannedTile& tile) {
    const auto text = [](int columns, int rows) { return "TileHalo" + braced(columns, rows); };
    if (plan.needs.seam != 0) return text(tile.shape.halo.columns, tile.shape.halo.rows);
    if (!tile.feeds_first_filter) return text(0, 0);
    const Window window = filter_code_of(*plan.steps.first_filter()).window;
    return "wraps ? " + text(window.width / 2, window.height / 2) + " : " + text(0, 0);
}

std::string loading(const TilePlan& plan, const StepWriter& writer) {
    std::vector<std::string> loaders{"block"};
    for (int i = 0; i < plan.loaded.size(); ++i) {
        loaders.push_back(
            invocation("TileLoader", {"block", tile_name(i), "arguments.inputs[" + describe(i) + "]",
                                      wrapped_halo(plan, plan.tiles[i])}));
    }
    const std::string first_rule = writer.member("borders", *plan.steps.first_filter()) + ".rule";
    return statement("const bool wraps = " + first_rule + " == BorderRule::wrap") +
           statement(invocation("load_tiles", loaders));
}

// The body of the lambda that a stage calls for each row.
std::string row_work(const TilePlan& plan, const PlannedStage& stage, StepWriter writer) {
    std::string current = tile_name(stage.input_tile) + ".packet(y)";
    if (stage.filter != nullptr) {
        // A filter with two outputs is the last step.
        const bool has_two_outputs = stage.filter->outputs > 1;
        current =
            writer.add_result(*stage.filter, current, has_two_outputs ? "filtered" : "filtered.values[0]");
    }
    const std::string result = writer.add_pointwise(stage.pointwise, current);
    const std::string target =
        &stage == &plan.stages.back() ? "writer.store_planes" : tile_name((&stage)[1].input_tile) + ".store";
    // The row that this stage writes may lie over the one that it read.
    if (stage.filter == nullptr) writer.text += "    " + statement("__syncwarp()");
    return " CUIMG_ALWAYS_INLINE {\n" + writer.text + "    " + statement(invocation(target, {"y", result})) +
           "    }";
}

std::string stage_text(const TilePlan& plan, const PlannedStage& stage, const StepWriter& writer) {
    const std::string rows = invocation("block.warp_rows", {describe(stage.halo.rows)});
    if (stage.filter == nullptr)
        return statement(invocation("map_rows", {rows, "[&](int y)" + row_work(plan, stage, writer)}));

    const FilterCode& filter = filter_code_of(*stage.filter);
    const std::string width = describe(filter.window.width);
    const std::string height = describe(filter.window.height);
    const std::string tile = tile_name(stage.input_tile);
    const std::string borders = writer.member("borders", *stage.filter);
    std::string border = invocation(instance("fill_border", {width, height}), {"block", tile, borders});
    if (stage.filter == plan.steps.first_filter()) border = "if (!wraps) " + border;

    const double step_instructions = pointwise_instructions(stage.pointwise) *
                                     plan.lanes.samples_of(stage.filter->output) /
                                     stage.filter->output.channels;
    const bool unrolls = filter.is_short && step_instructions <= most_unrolled_step_instructions;
    return statement(border) +
           statement(invocation(
               instance("filter_rows", {width, height, unrolls ? "RowLoop::unrolled" : "RowLoop::rolled"}),
               {writer.member("functor", *stage.filter), tile, rows,
                "[&](int y, auto filtered)" + row_work(plan, stage, writer)}));
}

}  // namespace

std::string tile_source(const TilePlan& plan, const StepParameters& parameters) {
    const StepWriter writer{plan.steps, plan.lanes, [&](const Pipeline::Input& input) {
                                return tile_name(plan.loaded.index_of(input)) + ".packet(y)";
                            }};
    std::string body = declarations(plan) + loading(plan, writer);
    for (const PlannedStage& stage : plan.stages) {
        if (stage.filter != nullptr) body += statement("__syncthreads()");
        body += stage_text(plan, stage, writer);
    }
    return KernelText{{"kernels/engines/pointwise/step.cuh", "kernels/engines/tile/kernel.cuh"},
                      parameters,
                      kernels::tile_threads,
                      "TileArguments",
                      body}
        .whole_source();
}

}  // namespace cuimg
