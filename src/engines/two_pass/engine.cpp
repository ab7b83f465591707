#include "src/engines/two_pass/engine.hpp"

#include <array>
#include <cmath>
#include <optional>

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
        std::min<double>(std::ceil(2 * axis.filter.radius * axis.widening()) + 1, source);
    axis.stride =
        kernels::round_up<kernels::u32>(static_cast<kernels::u32>(most_taps), kernels::taps_per_group);
    while (axis.lanes < kernels::warp_size && 2U * axis.lanes <= axis.stride) axis.lanes *= 2;
    return axis;
}

// The most source pixels that so many outputs in a row read.
double pixels_read(const AxisWeights& axis, int outputs) {
    return std::min<double>(
        std::ceil((outputs - 1) * axis.scale + 2 * axis.filter.radius * axis.widening()) + 1, axis.source);
}

// For an output of this whole size. Empty if a tile would not fit in shared memory. Its stride is for an
// aligned pitch, and leaves room for any other.
std::optional<kernels::ByteResizeTile> byte_tile_for(const AxisWeights& x, const AxisWeights& y, Size output,
                                                     int channels) {
    using kernels::ByteResizeTile;
    constexpr int shared_bytes = 48 << 10;
    constexpr int most_middle_rows = 192;
    constexpr int least_box_rows = 8;
    constexpr int wanted_middle_rows = 100;
    constexpr int wanted_tiles = 600;

    // A taller tile spends less on the rows that its neighbours also need, but there must be enough to fill
    // the GPU.
    const auto tiles = [&](int rows) {
        return kernels::s64{(output.width - 1) / kernels::warp_size + 1} * ((output.height - 1) / rows + 1);
    };
    int rows = 1;
    while (rows < 64 && pixels_read(y, 2 * rows) <= wanted_middle_rows &&
           (rows < 4 || tiles(2 * rows) >= wanted_tiles))
        rows *= 2;

    const double row_bytes = pixels_read(x, kernels::warp_size) * channels;
    if (pixels_read(y, rows) > most_middle_rows || row_bytes > shared_bytes) return std::nullopt;
    const auto source_rows = static_cast<int>(pixels_read(y, rows));
    const auto groups = [](const AxisWeights& axis) {
        return static_cast<int>(axis.stride / kernels::taps_per_group);
    };
    // The last row's groups may start at the last source row, and each reads two words.
    const int middle_words = source_rows / ByteResizeTile::rows_at_once + groups(y) + 1;
    ByteResizeTile tile{rows,      groups(x),
                        groups(y), middle_words * channels * kernels::warp_size * kernels::word_bytes,
                        0,         kernels::box_stride(static_cast<int>(row_bytes), 0)};
    const int fitting = (shared_bytes - tile.shared_bytes() - kernels::vector_bytes) /
                        (tile.stride + kernels::vector_bytes) / ByteResizeTile::rows_at_once *
                        ByteResizeTile::rows_at_once;
    if (fitting < least_box_rows) return std::nullopt;
    const int boxes = kernels::divide_rounding_up(source_rows, fitting);
    tile.box_rows =
        kernels::round_up(kernels::divide_rounding_up(source_rows, boxes), ByteResizeTile::rows_at_once);
    return tile;
}

// For an output of this whole size. Empty if the image shrinks so much in height that even the shortest
// tile's middle image would take too much shared memory.
std::optional<kernels::FloatResizeTile> float_tile_for(const AxisWeights& y, Size output, int channels) {
    constexpr int least_rows = 4;
    constexpr int most_rows = 32;
    constexpr int wanted_source_rows = 36;  // More would leave room for too few blocks on a multiprocessor.
    constexpr int most_source_rows = 64;
    constexpr int wanted_tiles = 2000;
    if (pixels_read(y, least_rows) > most_source_rows) return std::nullopt;

    const auto tiles = [&](int rows) {
        return ((kernels::s64{output.width} * channels - 1) / kernels::two_pass_threads + 1) *
               ((output.height - 1) / rows + 1);
    };
    int rows = least_rows;
    while (rows < most_rows && pixels_read(y, 2 * rows) <= wanted_source_rows &&
           tiles(2 * rows) >= wanted_tiles)
        rows *= 2;
    return kernels::FloatResizeTile{rows, static_cast<int>(pixels_read(y, rows))};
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
        if (arguments_.x.are_integer) {
            byte_tile_ = byte_tile_for(arguments_.x, arguments_.y, sizes.whole_output, chosen.channels);
        } else {
            float_tile_ = float_tile_for(arguments_.y, sizes.whole_output, chosen.channels);
        }
    }

    const std::optional<kernels::ByteResizeTile>& byte_tile() const { return byte_tile_; }
    const std::optional<kernels::FloatResizeTile>& float_tile() const { return float_tile_; }

    std::size_t table_bytes() const {
        return span_bytes(arguments_.x) + weight_bytes(arguments_.x) + span_bytes(arguments_.y) +
               weight_bytes(arguments_.y);
    }
    std::size_t middle_bytes() const {
        return byte_tile_ || float_tile_ ? 0 : arguments_.middle.pitch * arguments_.input_rows;
    }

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
        placed.x.first_output = call.output_part.origin.x;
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
    std::optional<kernels::ByteResizeTile> byte_tile_;
    std::optional<kernels::FloatResizeTile> float_tile_;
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

std::size_t ChosenTwoPass::scratch_bytes(const PassSizes& sizes) const {
    const TwoPassMemory memory(*this, sizes);
    return memory.table_bytes() + memory.middle_bytes();
}

void ChosenTwoPass::launch(const Call& call, void* scratch) const {
    using kernels::RunGrid;
    using kernels::TwoPassKernel;
    using kernels::u64;
    const TwoPassMemory memory(*this, call.sizes());
    TwoPassArguments arguments = memory.arguments(call, scratch);
    const auto start = [&](TwoPassKernel kernel, unsigned warps, const RunGrid& grid,
                           std::size_t shared_bytes = 0) {
        arguments.grid = grid;
        gpu::launch(call.operation, table.gpu_kernel(index, static_cast<int>(kernel)),
                    {grid.runs, warps, &arguments, nullptr, shared_bytes}, call.stream);
    };
    const auto threads_of = [](const AxisWeights& axis) {
        return static_cast<u64>(axis.outputs) * axis.lanes;
    };
    const TwoPassResizer& resizer = table.kernels[index];
    const auto width = static_cast<u64>(arguments.x.outputs);
    start(TwoPassKernel::weights, kernels::two_pass_warps,
          RunGrid::of(std::max(threads_of(arguments.x), threads_of(arguments.y)), 2,
                      kernels::two_pass_threads));
    if (const auto& tile = memory.byte_tile()) {
        arguments.byte_tile = *tile;
        arguments.byte_tile.stride += static_cast<int>(arguments.input.pitch % kernels::vector_bytes);
        return start(TwoPassKernel::tiles, kernels::ByteResizeTile::warps,
                     RunGrid::of(width, (arguments.y.outputs - 1) / tile->rows + 1, kernels::warp_size),
                     arguments.byte_tile.shared_bytes());
    }
    if (const auto& tile = memory.float_tile()) {
        arguments.float_tile = *tile;
        return start(TwoPassKernel::tiles, kernels::two_pass_warps,
                     RunGrid::of(width * channels, (arguments.y.outputs - 1) / tile->rows + 1,
                                 kernels::two_pass_threads),
                     tile->shared_bytes());
    }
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
