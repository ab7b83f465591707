#include "src/graph/plan/fused_kernel.hpp"

#include <algorithm>

#include "src/base/fail.hpp"
#include "src/graph/plan/code_size.hpp"
#include "src/graph/plan/cost.hpp"
#include "src/graph/plan/gather_kernel.hpp"
#include "src/graph/plan/general_formula_kernel.hpp"
#include "src/graph/plan/tile_plan.hpp"
#include "src/graph/plan/tile_source.hpp"

namespace cuimg {
namespace {

template <class Arguments>
void set_images(Arguments& arguments, const PassOperands& images) {
    set_loads(arguments, images);
    for (int i = 0; i < images.stores.size(); ++i) arguments.outputs[i] = rows_of(images.stores[i]);
}

// As in the pointwise engine, a lane takes about 48 bytes of the widest image that is loaded or stored.
int pixels_of_a_lane(const Subgraph& group) {
    std::size_t widest = 0;
    for (const GraphImage& store : group.stores) widest += pixel_bytes(store.format);
    for (const GraphImage& load : group.loads) widest = std::max(widest, pixel_bytes(load.format));
    for (const Step& step : group.steps) widest = std::max<std::size_t>(widest, step.output().channels);
    // Even the shortest steps take time to compile, for each of a lane's pixels.
    constexpr int most_steps_at_full_width = 16;
    const int packet_bytes =
        kernels::PointwiseTuning::packet_bytes / (group.steps.size() > most_steps_at_full_width ? 4 : 1);
    const int pixels = kernels::whole_groups(
        std::min(packet_bytes / static_cast<int>(widest), most_unrolled_pixels(group.steps)));
    const auto is_half_of_bytes = [](const GraphImage& load) {
        return load.resolution == Resolution::half && pixel_bytes(load.format) == 1;
    };
    const bool needs_two_groups = std::any_of(group.loads.begin(), group.loads.end(), is_half_of_bytes);
    return needs_two_groups ? kernels::round_up(pixels, 2 * kernels::pixel_group) : pixels;
}

class FusedPointwiseKernel final : public FusedKernel {
public:
    explicit FusedPointwiseKernel(const Subgraph& group)
        : group_(group),
          parameters_(group.steps),
          lane_pixels_(pixels_of_a_lane(group)),
          warps_(group.loads.empty() ? kernels::PointwiseTuning::warps_per_block_without_inputs
                                     : kernels::PointwiseTuning::warps_per_block),
          needs_rows_(group.steps.any(depends_on_place)) {}

    std::string source() const override {
        const auto input_name = [&](const GraphImage& load) {
            return "input" + describe(index_of(group_.loads, load));
        };
        StepWriter writer(parameters_, {lane_pixels_}, {input_name, {}, "place"});
        std::vector<std::string> results;
        for (const Step& step : group_.steps) writer.add(step);
        results.reserve(group_.stores.size());
        for (const GraphImage& store : group_.stores) results.push_back(writer.packet_of(store));
        std::vector<std::string> packets{"PixelPlace place"};
        for (const GraphImage& load : group_.loads) packets.push_back("const auto& " + input_name(load));
        std::vector<std::string> arguments{"arguments", invocation("[&]", packets) + " {\n" + writer.text() +
                                                            "        return " +
                                                            invocation("joined", results) + ";\n    }"};
        for (const GraphImage& load : group_.loads) {
            const std::string source =
                instance(load.resolution == Resolution::half ? "HalfSource" : "ImageSource",
                         {instance_for("Pixel", load.format), describe(lane_pixels_)});
            arguments.push_back(
                invocation(source, {"arguments.inputs + " + describe(index_of(group_.loads, load))}));
        }
        std::vector<std::string> shape{describe(lane_pixels_)};
        for (const GraphImage& store : group_.stores) shape.push_back(instance_for("Pixel", store.format));
        return KernelText{{"kernels/engines/pointwise/fused.cuh"},
                          parameters_,
                          warps_ * kernels::warp_size,
                          "FusedPointwiseArguments",
                          parameters_.setups() + "    " +
                              invocation(instance("run_fused_pointwise", shape), arguments) + ";\n"}
            .whole_source();
    }

    void launch(const char* caller, gpu::LoadedKernel kernel, const PassOperands& images,
                StreamRef stream) const override {
        const auto is_contiguous = std::mem_fn(&ImageLayout::contiguous);
        const bool is_one_row = !needs_rows_ &&
                                std::all_of(images.loads.begin(), images.loads.end(), is_contiguous) &&
                                std::all_of(images.stores.begin(), images.stores.end(), is_contiguous);
        const PixelRows rows = PixelRows::longest(images.stores[0].size(), is_one_row);
        kernels::FusedPointwiseArguments arguments{};
        set_images(arguments, images);
        arguments.grid = kernels::RunGrid::of(rows.width, static_cast<kernels::u32>(rows.height),
                                              kernels::warp_size * lane_pixels_);
        std::vector<std::byte> room;
        gpu::launch(caller, kernel,
                    {arguments.grid.blocks(warps_), static_cast<unsigned>(warps_), &arguments,
                     parameters_.bytes_with(images.values, room)},
                    stream);
    }

private:
    Subgraph group_;
    StepParameters parameters_;
    int lane_pixels_;
    int warps_;
    bool needs_rows_;  // If not, images without gaps are one long row.
};

class FusedTileKernel final : public FusedKernel {
public:
    explicit FusedTileKernel(TilePlan plan) : plan_(std::move(plan)), parameters_(plan_.group.steps) {}

    std::string source() const override { return tile_source(plan_, parameters_); }

    void launch(const char* caller, gpu::LoadedKernel kernel, const PassOperands& images,
                StreamRef stream) const override {
        const TileLaunch launch =
            plan_.needs.launch_for(images.stores[0].size(), alignment_of(rows_of(images.loads[0])),
                                   gpu::capacity(caller, kernel, kernels::tile_threads));
        kernels::TileArguments arguments{launch.grid, {}, {}, {}, {}};
        set_images(arguments, images);
        std::vector<std::byte> room;
        gpu::launch(caller, kernel, launch.with(arguments, parameters_.bytes_with(images.values, room)),
                    stream);
    }

private:
    TilePlan plan_;
    StepParameters parameters_;
};

}  // namespace

std::unique_ptr<FusedKernel> fused_kernel(const Graph& graph, const Subgraph& group) {
    if (group.steps.any(needs_gather_engine))
        return std::make_unique<FusedGatherKernel>(GatherPlan::of(graph, group).value());
    if (is_within_kernel_limits(group)) {
        if (!group.steps.any(has_window)) return std::make_unique<FusedPointwiseKernel>(group);
        if (std::optional<TilePlan> plan = TilePlan::of(group))
            return std::make_unique<FusedTileKernel>(std::move(*plan));
    }
    return std::make_unique<GeneralFormulaKernel>(group);
}

}  // namespace cuimg
