#include "src/engines/two_pass/engine.hpp"

#include <array>
#include <cmath>

#include "src/runtime/kept_tables.hpp"

namespace cuimg {
namespace {

using kernels::AxisWeights;
using kernels::TwoPassArguments;

std::size_t in_vectors(std::size_t bytes) {
    return kernels::round_up<std::size_t>(bytes, kernels::vector_bytes);
}
std::size_t span_bytes(const AxisWeights& axis) {
    return axis.are_matrices ? 0 : in_vectors(sizeof(kernels::TapSpan) * axis.outputs);
}
std::size_t weight_bytes(const AxisWeights& axis) {
    return (axis.are_matrices ? kernels::weight_digits : sizeof(kernels::u32)) * axis.stride *
           axis.stored_outputs();
}
std::size_t bytes_of_tables(const AxisWeights& x, const AxisWeights& y) {
    return span_bytes(x) + weight_bytes(x) + span_bytes(y) + weight_bytes(y);
}

// Returns their end.
kernels::u8* place_tables(AxisWeights& x, AxisWeights& y, void* memory) {
    auto* next = static_cast<kernels::u8*>(memory);
    for (AxisWeights* axis : {&x, &y}) {
        axis->spans = reinterpret_cast<kernels::TapSpan*>(next);
        axis->weights = reinterpret_cast<kernels::u32*>(next + span_bytes(*axis));
        next += span_bytes(*axis) + weight_bytes(*axis);
    }
    return next;
}

AxisWeights weights_along(const ChosenTwoPass& chosen, int source, int target, int outputs) {
    AxisWeights axis{chosen.filter,
                     source,
                     static_cast<double>(source) / target,
                     0,
                     outputs,
                     0,
                     1,
                     chosen.table.kernels[chosen.index].takes_pixels,
                     false,
                     nullptr,
                     nullptr};
    const double most_taps =
        std::min<double>(std::ceil(2 * axis.filter.radius * axis.widening()) + 1, source);
    axis.stride =
        kernels::round_up<kernels::u32>(static_cast<kernels::u32>(most_taps), kernels::taps_per_group);
    while (axis.lanes < kernels::warp_size && 2U * axis.lanes <= axis.stride) axis.lanes *= 2;
    return axis;
}

int lanes_per_element(const AxisWeights& x) {
    // With fewer, a lane would spend more on merging its sums than on making them.
    constexpr kernels::u32 least_taps_per_lane = 3 * kernels::taps_per_group;
    int lanes = 1;
    while (x.are_integer && lanes < kernels::warp_size && 2 * lanes * least_taps_per_lane <= x.stride)
        lanes *= 2;
    return lanes;
}

int vectors_per_run(const AxisWeights& y, std::size_t row_bytes) {
    // With fewer warps, the second pass waits for one load after another.
    constexpr std::size_t wanted_warps = 2000;
    constexpr kernels::u32 least_taps_per_lane = 2 * kernels::taps_per_group;
    int vectors = kernels::warp_size;
    while (y.are_integer && vectors > 1 &&
           2 * kernels::warp_size / vectors * least_taps_per_lane <= y.stride &&
           row_bytes / kernels::vector_bytes * y.outputs < wanted_warps * vectors)
        vectors /= 2;
    return vectors;
}

// The arguments without the caller's images, and where their tables lie in one block of memory.
class TwoPassMemory {
public:
    TwoPassMemory(const ChosenTwoPass& chosen, const PassSizes& sizes) {
        arguments_.x =
            weights_along(chosen, sizes.whole_input.width, sizes.whole_output.width, sizes.output.width);
        arguments_.y =
            weights_along(chosen, sizes.whole_input.height, sizes.whole_output.height, sizes.output.height);
        arguments_.input_rows = sizes.input.height;
        arguments_.channels = chosen.format.channels;
        arguments_.lanes_per_element = lanes_per_element(arguments_.x);
        arguments_.middle.pitch =
            in_vectors(static_cast<std::size_t>(sizes.output.width) * chosen.format.channels *
                       chosen.table.kernels[chosen.index].middle_sample_bytes);
        arguments_.vectors_per_run = vectors_per_run(arguments_.y, arguments_.middle.pitch);
    }

    std::size_t table_bytes() const { return bytes_of_tables(arguments_.x, arguments_.y); }
    std::size_t middle_bytes() const { return arguments_.middle.pitch * arguments_.input_rows; }

    // The middle image comes after the tables.
    TwoPassArguments arguments(const Call& call, void* memory) const {
        TwoPassArguments placed = arguments_;
        placed.middle.data = place_tables(placed.x, placed.y, memory);
        placed.input = rows_of_whole(call.inputs[0].view, {call.input_part.origin.x, 0});
        placed.output = rows_of(call.output());
        placed.first_input_row = call.input_part.origin.y;
        placed.x.first_output = call.output_part.origin.x;
        placed.y.first_output = call.output_part.origin.y;
        return placed;
    }

private:
    TwoPassArguments arguments_{};
};

// In the order of resize_weights_kernel.
void fill_weights(const AxisWeights& axis) {
    constexpr std::size_t bytes_worth_a_weight = 256;
    cpu::in_shares(axis.outputs, bytes_worth_a_weight * axis.stride * axis.outputs, [&](cpu::Share outputs) {
        for (auto index = static_cast<int>(outputs.first); index < static_cast<int>(outputs.end); ++index) {
            std::array<double, kernels::warp_size> sums{};
            for (int lane = 0; lane < axis.lanes; ++lane) sums[lane] = axis.sum_of_lane(index, lane);
            for (int distance = axis.lanes / 2; distance > 0; distance /= 2) {
                for (int lane = 0; lane < distance; ++lane) sums[lane] += sums[lane + distance];
            }
            for (int lane = 0; lane < axis.lanes; ++lane) axis.store_lane(index, lane, sums[0]);
        }
    });
}

}  // namespace

kernels::u32 ChosenTwoPass::most_taps(const PassSizes& sizes) const {
    return std::max(weights_along(*this, sizes.whole_input.width, sizes.whole_output.width, 1).stride,
                    weights_along(*this, sizes.whole_input.height, sizes.whole_output.height, 1).stride);
}

std::optional<PatchPlan> ChosenTwoPass::patches_for(Size input, Size output) const {
    // Making larger tables for each strip would take longer than the strip.
    constexpr std::size_t most_table_bytes = 2 << 20;
    if (std::min({input.width, input.height, output.width, output.height}) == 0) return std::nullopt;
    const AxisWeights x = weights_along(*this, input.width, output.width, output.width);
    const AxisWeights y = weights_along(*this, input.height, output.height, output.height);
    std::optional<PatchPlan> plan = plan_patches(x, y, format);
    if (plan && bytes_of_tables(plan->settings.x, plan->settings.y) > most_table_bytes) plan.reset();
    return plan;
}

std::size_t ChosenTwoPass::scratch_bytes(const PassSizes& sizes) const {
    if (const auto plan = patches_for(sizes.whole_input, sizes.whole_output))
        return bytes_of_tables(plan->settings.x, plan->settings.y);
    const TwoPassMemory memory(*this, sizes);
    return memory.table_bytes() + memory.middle_bytes();
}

void ChosenTwoPass::start(const Call& call, kernels::TwoPassKernel kernel, unsigned warps,
                          const kernels::RunGrid& grid, TwoPassArguments arguments) const {
    arguments.grid = grid;
    gpu::launch(call.operation, table.gpu_kernel(index, static_cast<int>(kernel)),
                {grid.runs, warps, &arguments, nullptr}, call.stream);
}

void ChosenTwoPass::make_weights(const Call& call, const AxisWeights& x, const AxisWeights& y) const {
    const auto threads_of = [](const AxisWeights& axis) {
        return static_cast<kernels::u64>(axis.stored_outputs()) * axis.lanes;
    };
    TwoPassArguments arguments{};
    arguments.x = x;
    arguments.y = y;
    start(call, kernels::TwoPassKernel::weights, kernels::two_pass_warps,
          kernels::RunGrid::of(std::max(threads_of(x), threads_of(y)), 2, kernels::two_pass_threads),
          arguments);
}

void ChosenTwoPass::give_weights(const Call& call, AxisWeights& x, AxisWeights& y,
                                 const std::function<void*()>& scratch) const {
    const auto make_in = [&](void* memory) {
        place_tables(x, y, memory);
        make_weights(call, x, y);
    };
    const TableKey key{static_cast<int>(filter.shape),
                       filter.is_pillows ? 1 : 0,
                       (x.are_integer ? 1 : 0) + (x.are_matrices ? 1 : 0),
                       x.source,
                       x.outputs,
                       y.source,
                       y.outputs};
    if (void* const kept = kept_table(call.operation, key, bytes_of_tables(x, y), call.stream, make_in)) {
        place_tables(x, y, kept);
    } else {
        make_in(scratch());
    }
}

void ChosenTwoPass::launch(const Call& call, const std::function<void*()>& scratch) const {
    using kernels::RunGrid;
    if (std::optional<PatchPlan> plan = patches_for(call.sizes().whole_input, call.sizes().whole_output)) {
        give_weights(call, plan->settings.x, plan->settings.y, scratch);
        const KernelTable<PatchKernel> patches = patch_kernels(plan->settings.x.are_integer);
        return launch_gather(call, patches.gpu_kernel(patches.formats.match(call), 0), plan->spread,
                             &plan->settings);
    }
    void* const memory = scratch();
    TwoPassArguments arguments = TwoPassMemory(*this, call.sizes()).arguments(call, memory);
    if (call.sizes().output == call.sizes().whole_output) {
        give_weights(call, arguments.x, arguments.y, [&] { return memory; });
    } else {
        make_weights(call, arguments.x, arguments.y);
    }
    const TwoPassResizer& resizer = table.kernels[index];
    const auto width = static_cast<kernels::u64>(arguments.x.outputs);
    start(
        call, kernels::TwoPassKernel::rows, kernels::two_pass_warps,
        RunGrid::of(width * (resizer.takes_pixels ? arguments.lanes_per_element : format.channels),
                    (arguments.input_rows - 1) / kernels::rows_per_row_thread + 1, kernels::two_pass_threads),
        arguments);
    start(call, kernels::TwoPassKernel::columns, 1,
          RunGrid::of(width * format.channels, arguments.y.outputs,
                      arguments.vectors_per_run * kernels::column_lane_samples(resizer.middle_sample_bytes)),
          arguments);
}

void ChosenTwoPass::run_on_cpu(const Call& call) const {
    const TwoPassMemory memory(*this, call.sizes());
    std::vector<kernels::u32> tables(memory.table_bytes() / sizeof(kernels::u32));
    const TwoPassArguments arguments = memory.arguments(call, tables.data());
    fill_weights(arguments.x);
    fill_weights(arguments.y);
    cpu::in_shares(arguments.y.outputs, call.bytes(),
                   [&](cpu::Share rows) { table.kernels[index].cpu_loop(&arguments, rows); });
}

}  // namespace cuimg
