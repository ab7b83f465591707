#include "src/engines/reduction/engine.hpp"

#include <cstring>
#include <mutex>
#include <vector>

#include "src/runtime/threads.hpp"

namespace cuimg {
namespace {

using kernels::reduction_threads;
using kernels::ReductionArguments;
using kernels::warp_size;

constexpr int warps_per_block = kernels::ReductionTuning::warps_per_block;

ReductionArguments arguments_for(const Call& call, const ReductionKernel& kernel,
                                 const kernels::BinningSources& bins = {}) {
    const ConstImageView& src = call.inputs[0].view;
    const std::optional<ConstImageView>& mask = call.options.mask;
    const PixelRows rows = PixelRows::longest(
        src.size(), !kernel.needs_rows && src.contiguous() && (!mask || mask->contiguous()));
    return {kernels::RunGrid::of(rows.width, static_cast<kernels::u32>(rows.height),
                                 warp_size * kernel.lane_pixels),
            rows_of(src),
            mask ? rows_of(*mask) : kernels::InputRows{},
            call.output().data(),
            kernels::ReductionPart::both,
            {},
            bins};
}

// States of one reducer, none of which has pixels yet.
class States {
public:
    States(const cpu::ReductionLoops& loops, std::size_t count)
        : loops_(loops), bytes_(count * loops.state_bytes) {
        for (std::size_t i = 0; i < count; ++i) loops.start((*this)[i]);
    }

    void* operator[](std::size_t index) { return &bytes_[index * loops_.state_bytes]; }

    // Takes the states for a block's threads, and merges them as the GPU's merge_block() does.
    void merge_block(void* result) {
        for (int first = 0; first < reduction_threads; first += warp_size) fold(first, 1, warp_size);
        fold(0, warp_size, warps_per_block);
        std::memcpy(result, (*this)[0], loops_.state_bytes);
    }

private:
    void fold(int first, int step, int count) {
        for (int half = count / 2; half > 0; half /= 2) {
            for (int i = 0; i < half; ++i)
                loops_.merge((*this)[first + i * step], (*this)[first + (i + half) * step]);
        }
    }

    const cpu::ReductionLoops& loops_;
    std::vector<std::byte> bytes_;
};

void reduce_like_the_gpu(const Call& call, const ReductionKernel& kernel) {
    const cpu::ReductionLoops& loops = kernel.cpu_loops;
    const ReductionArguments arguments = arguments_for(call, kernel);
    const std::size_t blocks = kernels::reduction_blocks(arguments.grid);
    States block_states(loops, blocks);
    cpu::in_shares(blocks, call.bytes(), [&](cpu::Share share) {
        for (std::size_t block = share.first; block < share.end; ++block) {
            States threads(loops, reduction_threads);
            for (std::size_t warp = 0; warp < warps_per_block; ++warp) {
                for (kernels::u64 run = block * warps_per_block + warp; run < arguments.grid.runs;
                     run += blocks * warps_per_block) {
                    loops.add_run(threads[warp * warp_size], arguments,
                                  locate_run(arguments.grid, run, warp_size * kernel.lane_pixels));
                }
            }
            threads.merge_block(block_states[block]);
        }
    });
    States last_block(loops, reduction_threads);
    for (std::size_t block = 0; block < blocks; ++block) {
        loops.merge(last_block[block % reduction_threads], block_states[block]);
    }
    last_block.merge_block(call.output().data());
}

void reduce_in_any_order(const Call& call, const ReductionKernel& kernel,
                         const kernels::BinningSources& bins) {
    const cpu::ReductionLoops& loops = kernel.cpu_loops;
    const ReductionArguments arguments = arguments_for(call, kernel, bins);
    std::mutex mutex;
    cpu::in_shares(arguments.grid.runs, call.bytes(), [&](cpu::Share runs) {
        States state(loops, 1);
        for (std::size_t run = runs.first; run < runs.end; ++run) {
            loops.add_run(state[0], arguments,
                          locate_run(arguments.grid, run, warp_size * kernel.lane_pixels));
        }
        const std::scoped_lock lock(mutex);
        loops.merge(call.output().data(), state[0]);
    });
}

}  // namespace

void ReductionKernel::launch(const Call& call, kernels::KernelAddress address,
                             const kernels::BinningSources& bins) const {
    const ReductionArguments arguments = arguments_for(call, *this, bins);
    gpu::launch(call.operation, address,
                {kernels::reduction_blocks(arguments.grid), warps_per_block, &arguments, nullptr},
                call.stream);
}

void ReductionKernel::launch_into_records(const Call& call, kernels::KernelAddress address) const {
    ReductionArguments arguments = arguments_for(call, *this);
    arguments.part = kernels::ReductionPart::blocks;
    gpu::launch(call.operation, address,
                {kernels::reduction_blocks(arguments.grid), warps_per_block, &arguments, nullptr},
                call.stream);
    arguments.part = kernels::ReductionPart::merging;
    std::copy(call.records.begin(), call.records.end(), arguments.records);
    gpu::launch(call.operation, address, {1, warps_per_block, &arguments, nullptr}, call.stream);
}

void ReductionKernel::run_on_cpu(const Call& call, const kernels::BinningSources& bins) const {
    cpu_loops.start(call.output().data());
    if (call.inputs[0].view.empty()) return;
    cpu_loops.is_order_free ? reduce_in_any_order(call, *this, bins) : reduce_like_the_gpu(call, *this);
}

}  // namespace cuimg
