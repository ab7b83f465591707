#include "src/dispatch/pointwise.hpp"

#include "src/cpu/pointwise_engine.hpp"

namespace cuimg {
namespace {

void launch(const Call& call, const PointwiseKernel& kernel, FunctorBytes& functor, int elements_per_pixel) {
    kernels::PointwiseArguments arguments{};
    for (int i = 0; i < call.inputs.size(); ++i) arguments.inputs[i] = rows_of(call.inputs[i].view);
    for (int i = 0; i < call.outputs.size(); ++i) arguments.outputs[i] = rows_of(call.outputs[i].view);
    arguments.selection = call.selection();
    const PixelRows rows = call.longest_rows();
    arguments.grid =
        kernels::RunGrid::of(rows.width * elements_per_pixel, static_cast<kernels::u32>(rows.height),
                             kernels::warp_size * kernel.elements_per_lane);
    gpu::launch(call.operation,
                {kernel.gpu_kernel, arguments.grid.blocks(kernel.warps_per_block), kernel.warps_per_block,
                 &arguments, &functor},
                call.stream);
}

}  // namespace

void run(const PointwiseOperation& operation, const PerChannel<In>& inputs, const PerChannel<Out>& outputs,
         const WriteOptions& options, StreamRef stream) {
    const Call call{operation.name, inputs, outputs, options, stream};
    call.check_sizes();
    if (call.output().empty()) return;

    Functor functor;
    const PointwiseKernel& kernel = operation.bind(call, InPlace::accepted, functor);
    const int elements_per_pixel = kernel.blind_to_channels ? call.output().format().channels : 1;
    if (call.on_gpu()) return launch(call, kernel, functor.bytes, elements_per_pixel);
    call.wait_for_stream();
    cpu::run_pointwise(call, kernel.cpu_loop, &functor.bytes, elements_per_pixel);
}

}  // namespace cuimg
