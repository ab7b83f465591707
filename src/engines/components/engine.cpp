#include "src/engines/components/engine.hpp"

#include "kernels/functors/components.hpp"
#include "src/base/call.hpp"
#include "src/base/fail.hpp"
#include "src/engines/shared/kernel_table.hpp"
#include "src/engines/shared/scratch_parts.hpp"

namespace cuimg {
namespace {

using kernels::BrickGrid;
using kernels::ComponentArguments;
using kernels::ComponentPass;

ComponentArguments with_scratch(const ComponentTask& task, Size size, ScratchParts& parts) {
    ComponentArguments arguments{};
    const BrickGrid grid = arguments.grid = BrickGrid::of(size.width, size.height, task.joins_diagonals);
    arguments.goal = task.goal;
    arguments.bounds = {task.bounds};
    arguments.bricks = parts.take<kernels::StoredBrick>(grid.bricks());
    arguments.parents = parts.take<int>(grid.nodes());
    if (!task.bounds.has_all()) arguments.areas = parts.take<kernels::u32>(grid.nodes());
    if (task.result != ComponentResult::mask) {
        arguments.roots = parts.take<kernels::RootWord>(grid.root_words());
        arguments.roots_before_block = parts.take<kernels::u32>(grid.numbering_blocks());
        arguments.finished_blocks = parts.take<kernels::u64>(1);
    }
    return arguments;
}

template <ComponentPass Pass>
void launch_pass(const char* operation, const ComponentArguments& arguments, unsigned blocks,
                 StreamRef stream) {
    gpu::launch(
        operation,
        kernel_among<kernels::ComponentEngine, kernels::ComponentKernel<Pass>>(kernels::ComponentKernels{}),
        {blocks, kernels::threads_of(Pass) / kernels::warp_size, &arguments, nullptr}, stream);
}

}  // namespace

void ComponentTask::check_size(const char* operation, const char* image, Size size) {
    constexpr kernels::u64 word_columns =
        kernels::u64{BrickGrid::bricks_per_root_word} * kernels::brick_columns;
    if (kernels::round_up<kernels::u64>(size.width, word_columns) * size.height < BrickGrid::pixel_limit)
        return;
    fail(ErrorCode::invalid_argument, operation, image, " is ", size,
         "; accepted: fewer than 2^31 pixels, with the width rounded up to a multiple of ", word_columns);
}

std::size_t ComponentTask::scratch_bytes(Size size) const {
    ScratchParts parts(nullptr);
    with_scratch(*this, size, parts);
    return parts.bytes();
}

ComponentArguments ComponentTask::arguments(ConstImageView mask, ImageView output, void* scratch) const {
    ScratchParts parts(scratch);
    ComponentArguments arguments = with_scratch(*this, mask.size(), parts);
    arguments.input = rows_of(mask);
    if (!output.empty()) arguments.output = rows_of(output);
    return arguments;
}

void ComponentTask::launch(const char* operation, const ComponentArguments& arguments,
                           StreamRef stream) const {
    const BrickGrid& grid = arguments.grid;
    const auto seam_blocks = kernels::divide_rounding_up<unsigned>(
        grid.columns_under_seams() + 2 * grid.bricks_beside_seams(), kernels::seam_threads);
    launch_pass<ComponentPass::join_tiles>(operation, arguments, grid.tiles(), stream);
    if (seam_blocks > 0) launch_pass<ComponentPass::join_seams>(operation, arguments, seam_blocks, stream);
    if (arguments.areas != nullptr)
        launch_pass<ComponentPass::add_areas>(operation, arguments, grid.tiles(), stream);
    if (result == ComponentResult::mask)
        return launch_pass<ComponentPass::paint_mask>(operation, arguments, grid.tiles(), stream);
    launch_pass<ComponentPass::number_roots>(operation, arguments, grid.numbering_blocks(), stream);
    if (result == ComponentResult::labels)
        return launch_pass<ComponentPass::paint_labels>(operation, arguments, grid.tiles(), stream);
    launch_pass<ComponentPass::measure_blobs>(operation, arguments, grid.tiles(), stream);
}

}  // namespace cuimg
