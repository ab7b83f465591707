#include "src/graph/plan/gather_kernel.hpp"

#include "kernels/engines/bayer/layout.hpp"
#include "src/graph/plan/gather_source.hpp"

namespace cuimg {

std::string FusedGatherKernel::source() const {
    return gather_source(plan_, parameters_);
}

TapSpread FusedGatherKernel::write_settings(const PassOperands& images, StreamRef stream,
                                            std::vector<std::byte>& bytes) const {
    TapSpread spread;
    std::size_t first_value = 0;
    auto* settings = static_cast<std::byte*>(images.settings);
    for (const Step& step : plan_.group.steps) {
        const AnySource* const values = step.record_uses.empty() ? nullptr : &images.values[first_value];
        first_value += step.record_uses.size();
        if (!changes_geometry(step)) continue;
        const StepRects& rects = rects_of(step, images);
        Call call{step.name(),
                  PerChannel<In>(In{"src", stand_in(step.frame().format)}),
                  Out{"dst", stand_in(step.output())},
                  {},
                  stream,
                  {{}, rects.input_size},
                  {{}, rects.output_size},
                  images.scratch,
                  values,
                  settings};
        for (std::size_t i = 1; i < step.reads.size(); ++i)
            call.inputs.push_back(
                {step.operands[i].name, images.loads[index_of(plan_.group.loads, step.reads[i])]});
        if (values != nullptr) settings += kernels::most_settings_bytes;
        const TapSpread own = step.node->write_gather_settings(call, &bytes[parameters_.offset_of(step)]);
        if (&step == plan_.resampling()) spread = own;
    }
    return spread;
}

GatherJob FusedGatherKernel::job_for(const TapSpread& spread, const PassOperands& images,
                                     const kernels::GatherArguments& arguments) const {
    const auto first_step_of = [](const GatherStage& stage) {
        return stage.entry != nullptr ? stage.entry : stage.steps[0];
    };
    GatherJob job{spread,
                  1,
                  static_cast<int>(pixel_bytes(plan_.boxed_image().format)),
                  rects_of(*first_step_of(plan_.stages[plan_.source_stages()]), images).input,
                  images.stored_part.rect_of(images.stores[0]),
                  rects_of(*first_step_of(plan_.stages[1]), images).input_size,
                  0,
                  0,
                  {},
                  plan_.transposes(0, plan_.source_stages()),
                  plan_.transposes(plan_.source_stages(), plan_.stages.size()),
                  plan_.source_stages() + 1 < plan_.stages.size(),
                  plan_.instructions(0, plan_.source_stages()) > 0,
                  !plan_.loads_of_sink().empty()};
    if (const std::optional<Size>& tensor = plan_.group.steps.back().code->tensor_size)
        job.wanted = {0, 0, tensor->width, tensor->height};
    for (const StepRects& rects : images.steps)
        job.longest_side = std::max({job.longest_side, rects.input_size.width, rects.input_size.height});

    const auto note_source_image = [&](const GraphImage& image) {
        const auto index = static_cast<std::size_t>(index_of(plan_.group.loads, image));
        if (index == images.loads.size()) return;
        job.source_alignment |= arguments.inputs[index].address_bits();
        if (image.resolution == Resolution::full)
            job.source_pixel_bytes =
                std::max(job.source_pixel_bytes, static_cast<int>(pixel_bytes(image.format)));
    };
    note_source_image(first_step_of(plan_.stages[1])->frame());
    for (const Step* step : plan_.stages[0].steps) {
        std::for_each(step->reads.begin(), step->reads.end(), note_source_image);
        if (has_role(*step, GatherRole::bayer_source))
            job.source_halo = {kernels::quad_pixels, kernels::demosaic_radius};
    }
    return job;
}

void FusedGatherKernel::launch(const char* caller, gpu::LoadedKernel kernel, const PassOperands& images,
                               StreamRef stream) const {
    kernels::GatherArguments arguments{};
    for (std::size_t i = 0; i < images.loads.size(); ++i)
        arguments.inputs[i] = rows_of_whole(images.loads[i], images.load_origins[i]);
    for (int i = 0; i < images.stores.size(); ++i) {
        const int shift = plan_.group.stores[i].resolution == Resolution::half ? 1 : 0;
        const Offset origin = images.stored_part.origin;
        arguments.outputs[i] = rows_of_whole(images.stores[i], {origin.x >> shift, origin.y >> shift});
    }
    std::vector<std::byte> bytes = parameters_.copy_with(images.values);
    const TapSpread spread = write_settings(images, stream, bytes);
    gpu::launch(
        caller, kernel,
        plan_gather(job_for(spread, images, arguments),
                    gpu::capacity(caller, kernel, kernels::most_gather_threads), arguments, bytes.data()),
        stream);
}

}  // namespace cuimg
