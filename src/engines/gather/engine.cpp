#include "src/engines/gather/engine.hpp"

#include <algorithm>

namespace cuimg {

cpu::GatherImages gather_images(const Call& call) {
    return {rows_of_whole(call.inputs[0].view, call.input_part.origin),
            rows_of_whole(call.output(), call.output_part.origin), bounds_of(call.input_rect()),
            bounds_of(call.output_rect()), call.output().format().channels};
}

void launch_gather(const Call& call, kernels::KernelAddress kernel, const TapSpread& spread,
                   const void* settings) {
    const cpu::GatherImages images = gather_images(call);
    kernels::GatherArguments arguments{{}, {}, {images.input}, {images.output}};
    const PassSizes sizes = call.sizes();
    const auto bytes = static_cast<int>(pixel_bytes(call.output().format()));
    const GatherJob job{spread,
                        bytes,
                        bytes,
                        call.input_rect(),
                        call.output_rect(),
                        sizes.whole_input,
                        std::max(sizes.whole_input.width, sizes.whole_input.height),
                        images.input.address_bits()};
    gpu::launch(call.operation, kernel,
                plan_gather(job, gpu::capacity(call.operation, kernel, kernels::most_gather_threads),
                            arguments, settings),
                call.stream);
}

void ChosenGather::run_on_cpu(const Call& call, const void* settings) const {
    const cpu::GatherImages all = gather_images(call);
    cpu::in_shares(all.wanted.rows(), call.bytes(), [&](cpu::Share rows) {
        cpu::GatherImages share = all;
        share.wanted.top = all.wanted.top + static_cast<int>(rows.first);
        share.wanted.bottom = all.wanted.top + static_cast<int>(rows.end);
        table.kernels[index].cpu_loop(settings, &share);
    });
}

}  // namespace cuimg
