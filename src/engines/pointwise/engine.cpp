#include "src/engines/pointwise/engine.hpp"

#include <algorithm>

#include "src/engines/shared/output_writer.hpp"
#include "src/runtime/threads.hpp"

namespace cuimg {
namespace {

// `pixels` count from the first row's start, through all rows.
void run_share(const Call& call, const PointwiseKernel& kernel, const void* functor, cpu::Share pixels) {
    const kernels::InputRows first_input =
        call.inputs.size() > 0 ? rows_of(call.inputs[0].view) : kernels::InputRows{};
    std::array<cpu::OutputWriter, kernels::max_planes> writers;
    for (int i = 0; i < call.outputs.size(); ++i) {
        const ImageView output = call.outputs[i].view;
        writers[i].open(rows_of(output), output.format(), call.selection(), first_input);
    }

    const std::size_t width = call.longest_rows().width;
    const std::size_t longest = writers[0].takes_everything() ? width : cpu::segment_pixels;
    for (std::size_t next = pixels.first; next < pixels.end;) {
        const std::size_t x = next % width;
        const cpu::Segment segment{next / width, x, std::min({longest, width - x, pixels.end - next})};
        cpu::SegmentPlanes planes{{}, {}, segment.pixels * kernel.elements_per_pixel(call.output().format())};
        for (int i = 0; i < call.inputs.size(); ++i) {
            const ConstImageView& input = call.inputs[i].view;
            planes.inputs[i] = rows_of(input).row(segment.y) + x * pixel_bytes(input.format());
        }
        for (int i = 0; i < call.outputs.size(); ++i) planes.outputs[i] = writers[i].target(segment);
        kernel.cpu_loop(functor, &planes);
        for (int i = 0; i < call.outputs.size(); ++i) writers[i].commit(segment);
        next += segment.pixels;
    }
}

kernels::PointwiseArguments arguments_for(const Call& call, const PointwiseKernel& kernel, int run_elements) {
    kernels::PointwiseArguments arguments{};
    for (int i = 0; i < call.inputs.size(); ++i) arguments.inputs[i] = rows_of(call.inputs[i].view);
    for (int i = 0; i < call.outputs.size(); ++i) arguments.outputs[i] = rows_of(call.outputs[i].view);
    arguments.selection = call.selection();
    const PixelRows rows = call.longest_rows();
    arguments.grid = kernels::RunGrid::of(rows.width * kernel.elements_per_pixel(call.output().format()),
                                          static_cast<kernels::u32>(rows.height), run_elements);
    return arguments;
}

}  // namespace

void PointwiseKernel::launch(const Call& call, kernels::KernelAddress address, const void* functor) const {
    const kernels::PointwiseArguments arguments =
        arguments_for(call, *this, kernels::warp_size * elements_per_lane);
    gpu::launch(call.operation, address,
                {arguments.grid.blocks(warps_per_block), warps_per_block, &arguments, functor}, call.stream);
}

void PointwiseKernel::launch_changing(const Call& call, kernels::KernelAddress address,
                                      const void* changing) const {
    const kernels::PointwiseArguments arguments = arguments_for(call, *this, kernels::changing_run_elements);
    gpu::launch(call.operation, address,
                {arguments.grid.runs, kernels::changing_threads / kernels::warp_size, &arguments, changing},
                call.stream);
}

void PointwiseKernel::run_on_cpu(const Call& call, const void* functor) const {
    const PixelRows rows = call.longest_rows();
    cpu::in_shares(rows.width * rows.height, call.bytes(),
                   [&](cpu::Share pixels) { run_share(call, *this, functor, pixels); });
}

}  // namespace cuimg
