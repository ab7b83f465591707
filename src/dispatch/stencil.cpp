#include "src/dispatch/stencil.hpp"

#include "src/core/fail.hpp"
#include "src/cpu/engines.hpp"

namespace cuimg {
namespace {

kernels::BorderRule border_rule(const char* operation, Border border) {
    check_enum(operation, "border", border, Border::replicate);
    return border == Border::replicate ? kernels::BorderRule::replicate : kernels::BorderRule::reflect101;
}

void launch(const Call& call, const StencilKernel& kernel, FunctorBytes& filter, kernels::BorderRule border) {
    const ImageView output = call.output();
    const int channels = output.format().channels;
    kernels::StencilArguments arguments{rows_of(call.inputs[0].view), rows_of(output), call.selection(),
                                        kernels::TileGrid::of(output.width(), output.height(), channels,
                                                              kernels::warp_size * kernel.samples_per_lane),
                                        border};
    gpu::launch(call.operation,
                {kernel.gpu_kernels[channels - 1], arguments.grid.blocks(),
                 kernels::StencilTuning::warps_per_block, &arguments, &filter},
                call.stream);
}

}  // namespace

void run(const StencilOperation& operation, ConstImageView src, ImageView dst, const FilterOptions& options,
         StreamRef stream) {
    const Call call{operation.name, In{"src", src}, Out{"dst", dst},
                    static_cast<const WriteOptions&>(options), stream};
    call.check_sizes();
    if (dst.empty()) return;

    FunctorBytes filter;
    const StencilKernel& kernel = operation.bind(call, InPlace::refused, filter);
    const kernels::BorderRule border = border_rule(operation.name, options.border);
    if (call.on_gpu()) return launch(call, kernel, filter, border);
    call.wait_for_stream();
    cpu::run_stencil(call, kernel.cpu_loop, &filter, kernel.radius, border);
}

}  // namespace cuimg
