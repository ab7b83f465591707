#include "src/engines/wide_area/engine.hpp"

#include <vector>

#include "src/runtime/scratch.hpp"

namespace cuimg {
namespace {

std::size_t blocks_of(const kernels::WideAreaGrid& grid) {
    return grid.cells() * (grid.pass == kernels::WideAreaPass::sum_parts ? grid.parts : 1);
}

template <class RunPass>
void in_two_passes(kernels::WideAreaGrid& grid, void* part_sums, const RunPass& run_pass) {
    grid.part_sums = part_sums;
    for (const auto pass : {kernels::WideAreaPass::sum_parts, kernels::WideAreaPass::merge_parts}) {
        grid.pass = pass;
        run_pass();
    }
}

}  // namespace

std::size_t ChosenWideArea::scratch_bytes(const kernels::WideAreaGrid& grid, int channels) {
    return grid.parts == 1 ? 0 : grid.cells() * grid.parts * channels * sizeof(double);
}

void ChosenWideArea::launch(const Call& call, kernels::WideAreaGrid grid,
                            const kernels::WideAreaImages* images, Scratch* scratch) const {
    const auto run_pass = [&] {
        gpu::launch(call.operation, table.gpu_kernel(index, call.output().format().channels),
                    {static_cast<unsigned>(blocks_of(grid)),
                     static_cast<unsigned>(grid.threads / kernels::warp_size), &grid, images},
                    call.stream);
    };
    if (grid.parts == 1) return run_pass();

    if (call.scratch != nullptr) return in_two_passes(grid, call.scratch, run_pass);
    const std::size_t bytes = scratch_bytes(grid, call.output().format().channels);
    if (scratch != nullptr)
        return in_two_passes(
            grid, detail::ScratchAccess::on_gpu(call.operation, *scratch, bytes, call.stream), run_pass);
    // Memory from the pool would put allocation nodes into the graph, and then it could not be cloned.
    if (gpu::is_capturing(call.operation, call.stream)) return run_pass();
    const gpu::PoolLease lease(call.operation);
    in_two_passes(grid, lease.take(call.operation, bytes, call.stream).get(), run_pass);
}

void ChosenWideArea::run_on_cpu(const Call& call, kernels::WideAreaGrid grid,
                                const kernels::WideAreaImages* images) const {
    const auto run_pass = [&] {
        const std::size_t bytes = grid.pass == kernels::WideAreaPass::merge_parts ? 0 : call.bytes();
        cpu::in_shares(blocks_of(grid), bytes,
                       [&](cpu::Share blocks) { table.kernels[index].cpu_loop(images, &grid, blocks); });
    };
    if (grid.parts == 1) return run_pass();
    std::vector<double> part_sums(scratch_bytes(grid, call.output().format().channels) / sizeof(double));
    in_two_passes(grid, part_sums.data(), run_pass);
}

}  // namespace cuimg
