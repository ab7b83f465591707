#include "src/graph/fusion/fused_kernel.hpp"

#include <algorithm>

#include "src/base/fail.hpp"
#include "src/graph/fusion/tile_plan.hpp"
#include "src/graph/fusion/tile_source.hpp"

namespace cuimg {
namespace {

// Fills in an engine's `inputs` and `outputs`. Returns whether all of them are contiguous.
template <class Arguments>
bool set_images(Arguments& arguments, const LoadedImages& loaded, const StepImages& images) {
    bool contiguous = true;
    for (int i = 0; i < loaded.size(); ++i) {
        const Source& source = loaded[i];
        const ConstImageView& image = source ? images.inputs[source->index()] : images.current;
        arguments.inputs[i] = rows_of(image);
        contiguous = contiguous && image.contiguous();
    }
    for (int i = 0; i < images.outputs.size(); ++i) {
        arguments.outputs[i] = rows_of(images.outputs[i]);
        contiguous = contiguous && images.outputs[i].contiguous();
    }
    return contiguous;
}

class FusedPointwiseKernel final : public FusedKernel {
public:
    explicit FusedPointwiseKernel(Steps steps) : steps_(steps), loaded_(steps), parameters_(steps) {
        // As in the pointwise engine, a lane takes about 48 bytes of the widest image that is loaded or
        // stored.
        std::size_t widest = pixel_bytes(steps.back().output) * steps.back().outputs;
        for (int i = 0; i < loaded_.size(); ++i) widest = std::max(widest, pixel_bytes(loaded_.format_of(i)));
        for (const Step& step : steps) widest = std::max<std::size_t>(widest, step.output.channels);
        // Each step is unrolled over a lane's pixels, and that code is what takes the time to compile. A long
        // chain is bound by its instructions and not by its loads, so its lanes take a quarter as many.
        constexpr int most_steps_at_full_width = 16;
        const int packet_bytes =
            kernels::PointwiseTuning::packet_bytes / (steps.size() > most_steps_at_full_width ? 4 : 1);
        lane_pixels_ = kernels::whole_groups(packet_bytes / static_cast<int>(widest));
    }

    std::string source() const override {
        const auto element = [](const char* kind, Type type, int channels) {
            return instance(kind, {to_string(type), describe(channels)});
        };
        std::vector<std::string> input_types;
        std::vector<std::string> input_packets;
        for (int i = 0; i < loaded_.size(); ++i) {
            const Format format = loaded_.format_of(i);
            input_types.push_back(
                instance("Input", {element("Pixel", format.type, format.channels), describe(i)}));
            input_packets.push_back("const auto& input" + describe(i));
        }
        const Step& last = steps_.back();
        const std::string output_type = last.outputs == 1
                                            ? element("Pixel", last.output.type, last.output.channels)
                                            : element("Planar", last.output.type, last.outputs);

        StepWriter writer{steps_, {lane_pixels_}, [this](const Pipeline::Input& input) {
                              return "input" + describe(loaded_.index_of(input));
                          }};
        const std::string result = writer.add_pointwise(steps_, "input0");
        const std::string steps =
            invocation("[&]", input_packets) + " {\n" + writer.text + "        return " + result + ";\n    }";
        const std::string call =
            invocation(instance("run_fused_pointwise", {describe(lane_pixels_), output_type}),
                       {"arguments", instance("TypeList", input_types) + "{}", steps});
        return KernelText{{"kernels/engines/pointwise/fused.cuh"},
                          parameters_,
                          kernels::warp_size,
                          "FusedPointwiseArguments",
                          "    " + call + ";\n"}
            .whole_source();
    }

    void launch(const char* caller, gpu::LoadedKernel kernel, const StepImages& images,
                StreamRef stream) const override {
        kernels::FusedPointwiseArguments arguments{};
        const PixelRows rows =
            PixelRows::longest(images.current.size(), set_images(arguments, loaded_, images));
        arguments.grid = kernels::RunGrid::of(rows.width, static_cast<kernels::u32>(rows.height),
                                              kernels::warp_size * lane_pixels_);
        gpu::launch(caller, kernel, {arguments.grid.blocks(), 1, &arguments, parameters_.bytes().data()},
                    stream);
    }

private:
    Steps steps_;
    LoadedImages loaded_;
    StepParameters parameters_;
    int lane_pixels_;
};

class FusedTileKernel final : public FusedKernel {
public:
    explicit FusedTileKernel(Steps steps) : plan_(steps), parameters_(steps) {}

    std::string source() const override { return tile_source(plan_, parameters_); }

    void launch(const char* caller, gpu::LoadedKernel kernel, const StepImages& images,
                StreamRef stream) const override {
        const TileLaunch launch =
            plan_.needs.launch_for(images.current.size(), alignment_of(rows_of(images.current)),
                                   gpu::capacity(caller, kernel, kernels::tile_threads));
        kernels::TileArguments arguments{launch.grid, {}, {}, {}, {}};
        set_images(arguments, plan_.loaded, images);
        gpu::launch(caller, kernel, launch.with(arguments, parameters_.bytes().data()), stream);
    }

private:
    TilePlan plan_;
    StepParameters parameters_;
};

}  // namespace

std::unique_ptr<FusedKernel> fused_kernel(Steps steps) {
    if (steps.has_filter()) return std::make_unique<FusedTileKernel>(steps);
    return std::make_unique<FusedPointwiseKernel>(steps);
}

}  // namespace cuimg
