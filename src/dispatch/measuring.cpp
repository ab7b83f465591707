#include "src/dispatch/measuring.hpp"

#include <cuimg/copy.hpp>

#include "src/core/fail.hpp"

namespace cuimg::detail {
namespace {

using kernels::ReductionScratch;

Image bytes_in(Memory memory, std::size_t count) {
    return {{static_cast<int>(count), 1}, {Type::u8, 1}, memory};
}

void check(const Measurement& measurement, const ReductionKernel& kernel, Memory result_memory) {
    const char* operation = measurement.operation;
    const In src{"src", measurement.src};
    if (measurement.mask) {
        check_mask_format(operation, *measurement.mask);
        check_same_side(operation, In{"mask", *measurement.mask}, src);
    }
    check_same_side(operation, src, In{"result", ConstImageView(nullptr, {}, 0, {}, result_memory)});
    if (static_cast<kernels::u64>(src.view.width()) * src.view.height() > kernel.most_pixels) {
        fail(ErrorCode::invalid_argument, operation, "src is ", src.view.size(), "; accepted for ",
             src.view.format(), ": up to ", kernel.most_pixels, " pixels");
    }
}

}  // namespace

PendingBytes::PendingBytes(Memory memory) : state_(bytes_in(Memory::host, sizeof(ReductionScratch::result))) {
    check_enum("Pending", "memory", memory, Memory::device);
    if (memory != Memory::device) return;
    scratch_ = bytes_in(memory, sizeof(ReductionScratch));
    // On a stream of its own, which waits for no other work.
    const Stream stream;
    fill(scratch_, 0, stream);
    stream.synchronize();
}

const void* PendingBytes::fetch() {
    if (!is_started_ || state_.empty())
        fail(ErrorCode::invalid_argument, "Pending::get", "nothing has been measured into it");
    if (is_on_gpu_) copy(scratch_.roi({0, 0, state_.width(), 1}), state_, stream_);
    return state_.data();
}

std::size_t Measuring::start(const KernelTable<ReductionKernel>& table, const Measurement& measurement,
                             PendingBytes& result) {
    const auto& [operation, src, mask, stream] = measurement;
    if (mask) check_same_size(operation, In{"mask", *mask}, In{"src", src});
    if (result.state_.empty()) fail(ErrorCode::invalid_argument, operation, "result has been moved from");
    const Call call{operation, In{"src", src}, {}, {}, stream};
    const std::size_t index = match_formats(call, table.rules, TypeMatch::exact);
    const ReductionKernel& kernel = table.kernels[index];

    kernels::ReductionArguments arguments{{},
                                          rows_of(src),
                                          mask ? rows_of(*mask) : kernels::InputRows{},
                                          static_cast<ReductionScratch*>(result.scratch_.data())};
    if (!src.empty()) {
        check(measurement, kernel, result.scratch_.empty() ? Memory::host : Memory::device);
        const PixelRows rows = PixelRows::longest(
            src.size(), !kernel.needs_rows && src.contiguous() && (!mask || mask->contiguous()));
        arguments.grid = kernels::RunGrid::of(rows.width, static_cast<kernels::u32>(rows.height),
                                              kernels::warp_size * kernel.lane_pixels);
    }

    const bool on_gpu = !src.empty() && src.memory() == Memory::device;
    if (on_gpu) {
        gpu::launch(operation,
                    {kernel.gpu_kernel, kernels::reduction_blocks(arguments.grid),
                     kernels::ReductionTuning::warps_per_block, &arguments, nullptr},
                    stream);
    } else {
        if (!src.empty()) call.wait_for_stream();
        kernel.cpu_loop(&arguments, result.state_.data());
    }
    result.stream_ = stream;
    result.is_started_ = true;
    result.is_on_gpu_ = on_gpu;
    return index;
}

}  // namespace cuimg::detail
