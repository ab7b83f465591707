#include "src/engines/two_pass/engine.hpp"

#include <array>
#include <cmath>

namespace cuimg {
namespace {

using kernels::AxisWeights;
using kernels::TwoPassArguments;

AxisWeights weights_along(const ChosenTwoPass& chosen, int source, int target, int outputs) {
    AxisWeights axis{chosen.filter,
                     source,
                     static_cast<double>(source) / target,
                     0,
                     outputs,
                     0,
                     1,
                     chosen.table.kernels[chosen.index].takes_pixels,
                     nullptr,
                     nullptr};
    const double most_taps =
        std::min<double>(2 * std::ceil(axis.filter.radius * axis.widening()) + 1, source);
    axis.stride =
        kernels::round_up<kernels::u32>(static_cast<kernels::u32>(most_taps), kernels::taps_per_group);
    while (axis.lanes < kernels::warp_size && 2U * axis.lanes <= axis.stride) axis.lanes *= 2;
    return axis;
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
        arguments_.channels = chosen.channels;
        arguments_.middle.pitch = in_vectors(static_cast<std::size_t>(sizes.output.width) * chosen.channels *
                                             chosen.table.kernels[chosen.index].middle_sample_bytes);
    }

    std::size_t table_bytes() const {
        return span_bytes(arguments_.x) + weight_bytes(arguments_.x) + span_bytes(arguments_.y) +
               weight_bytes(arguments_.y);
    }
    std::size_t middle_bytes() const { return arguments_.middle.pitch * arguments_.input_rows; }

    // The middle image comes after the tables.
    TwoPassArguments arguments(const Call& call, void* memory) const {
        TwoPassArguments placed = arguments_;
        auto* next = static_cast<kernels::u8*>(memory);
        for (AxisWeights* axis : {&placed.x, &placed.y}) {
            axis->spans = reinterpret_cast<kernels::TapSpan*>(next);
            axis->weights = reinterpret_cast<kernels::u32*>(next + span_bytes(*axis));
            next += span_bytes(*axis) + weight_bytes(*axis);
        }
        placed.middle.data = next;
        placed.input = rows_of(call.inputs[0].view);
        placed.output = rows_of(call.output());
        placed.first_input_row = call.input_part.origin.y;
        placed.y.first_output = call.output_part.origin.y;
        return placed;
    }

private:
    static std::size_t in_vectors(std::size_t bytes) {
        return kernels::round_up<std::size_t>(bytes, kernels::vector_bytes);
    }
    static std::size_t span_bytes(const AxisWeights& axis) {
        return in_vectors(sizeof(kernels::TapSpan) * axis.outputs);
    }
    static std::size_t weight_bytes(const AxisWeights& axis) {
        return sizeof(kernels::u32) * axis.stride * axis.outputs;
    }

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

std::size_t ChosenTwoPass::scratch_bytes(const PassSizes& sizes) const {
    const TwoPassMemory memory(*this, sizes);
    return memory.table_bytes() + memory.middle_bytes();
}

void ChosenTwoPass::launch(const Call& call, void* scratch) const {
    using kernels::RunGrid;
    using kernels::TwoPassKernel;
    using kernels::u64;
    TwoPassArguments arguments = TwoPassMemory(*this, call.sizes()).arguments(call, scratch);
    const auto start = [&](TwoPassKernel kernel, unsigned warps, const RunGrid& grid) {
        arguments.grid = grid;
        gpu::launch(call.operation, table.gpu_kernel(index, static_cast<int>(kernel)),
                    {grid.runs, warps, &arguments, nullptr}, call.stream);
    };
    const auto threads_of = [](const AxisWeights& axis) {
        return static_cast<u64>(axis.outputs) * axis.lanes;
    };
    const TwoPassResizer& resizer = table.kernels[index];
    const auto width = static_cast<u64>(arguments.x.outputs);
    start(TwoPassKernel::weights, kernels::two_pass_warps,
          RunGrid::of(std::max(threads_of(arguments.x), threads_of(arguments.y)), 2,
                      kernels::two_pass_threads));
    start(TwoPassKernel::rows, kernels::two_pass_warps,
          RunGrid::of(resizer.takes_pixels ? width : width * channels,
                      (arguments.input_rows - 1) / kernels::rows_per_row_thread + 1,
                      kernels::two_pass_threads));
    start(TwoPassKernel::columns, 1,
          RunGrid::of(width * channels, arguments.y.outputs,
                      kernels::warp_size * kernels::column_lane_samples(resizer.middle_sample_bytes)));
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
