#include "src/engines/filter/engine.hpp"

#include "src/engines/filter/tile_launch.hpp"

namespace cuimg {
namespace {

void launch_general(const FilterJob& job, kernels::KernelAddress address) {
    const Call& call = job.call;
    const ConstImageView& input = call.inputs[0].view;
    const Size size = call.output().size();
    const Offset origin = call.output_origin();
    kernels::FilterImages images{rows_of(input),      size.width,  size.height,   {},
                                 call.selection(),    job.borders, input.width(), input.height(),
                                 {origin.x, origin.y}};
    for (int i = 0; i < call.outputs.size(); ++i) images.outputs[i] = rows_of(call.outputs[i].view);
    const kernels::WindowShape window{{job.window.width}, {job.window.height}};
    const auto shape = kernels::GeneralTileShape::of(images, window, job.kernel.results_per_sample);
    const kernels::GeneralFilterArguments arguments{images, window, shape, sample_kind(input.format().type),
                                                    sample_kind(call.output().format().type)};
    gpu::launch(call.operation, address,
                {shape.blocks(size.height), kernels::GeneralFilterTuning::warps_per_block, &arguments,
                 job.filter, static_cast<std::size_t>(shape.bytes(window))},
                call.stream);
}

void launch_tiles(const FilterJob& job, kernels::KernelAddress address) {
    const Call& call = job.call;
    const ConstImageView& input = call.inputs[0].view;
    const auto output_bytes = static_cast<int>(sample_bytes(call.output().format().type));
    const kernels::TileShape shape =
        kernels::direct_tile_shape(static_cast<int>(sample_bytes(input.format().type)), output_bytes,
                                   input.format().channels, job.kernel.registers(job.window));
    const TileNeeds needs{shape,
                          {shape.row_bytes(), shape.halo.rows},
                          kernels::staging_bytes(shape.lane_samples * output_bytes),
                          0};
    const TileLaunch launch = needs.launch_for(input.size(), alignment_of(rows_of(input)),
                                               gpu::capacity(call.operation, address, kernels::tile_threads));

    kernels::TileArguments arguments{launch.grid, {rows_of(input)}, {}, call.selection(), job.borders};
    for (int i = 0; i < call.outputs.size(); ++i) arguments.outputs[i] = rows_of(call.outputs[i].view);
    gpu::launch(call.operation, address, launch.with(arguments, job.filter), call.stream);
}

}  // namespace

void FilterJob::launch(kernels::KernelAddress address) const {
    kernel.is_general() ? launch_general(*this, address) : launch_tiles(*this, address);
}

}  // namespace cuimg
