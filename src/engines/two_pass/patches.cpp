#include "src/engines/two_pass/patches.hpp"

#include <algorithm>
#include <cmath>

namespace cuimg {
namespace {

using kernels::AxisWeights;
using kernels::rows_per_row_thread;
using kernels::warp_size;

struct PatchTuning {
    static constexpr int shared_bytes = 47 << 10;  // Beside the plan.
    static constexpr int wanted_middle_bytes = 16 << 10;
    // A taller patch spends less on the rows that its neighbours also need, but there must be enough to fill
    // the GPU.
    static constexpr int wanted_patches = 600;
    static constexpr int least_box_rows = 8;
};

// The most source pixels that so many outputs in a row read.
double pixels_read(const AxisWeights& axis, int outputs) {
    return std::min<double>(
        std::ceil((outputs - 1) * axis.scale + 2 * axis.filter.radius * axis.widening()) + 1, axis.source);
}

// The passes go four rows at a time, and with bytes, each group of weights reads two words.
double middle_bytes(const AxisWeights& y, int rows, int channels) {
    const double source_rows = pixels_read(y, rows) + rows_per_row_thread;
    if (!y.are_integer) return source_rows * channels * warp_size * sizeof(float);
    return (source_rows + y.stride + rows_per_row_thread) * channels * warp_size;
}

int patch_rows_for(const AxisWeights& x, const AxisWeights& y, int channels) {
    const auto patches = [&](int rows) {
        return kernels::s64{(x.outputs - 1) / warp_size + 1} * ((y.outputs - 1) / rows + 1);
    };
    int rows = kernels::quad_pixels;
    while (rows < kernels::most_patch_rows &&
           middle_bytes(y, 2 * rows, channels) <= PatchTuning::wanted_middle_bytes &&
           patches(2 * rows) >= PatchTuning::wanted_patches)
        rows *= 2;
    return rows;
}

}  // namespace

KernelTable<PatchKernel> patch_kernels(bool has_integer_weights) {
    return has_integer_weights ? kernel_table<PatchKernel>(kernels::ByteTwoPasses{})
                               : kernel_table<PatchKernel>(kernels::FloatTwoPasses{});
}

std::optional<PatchPlan> plan_patches(const AxisWeights& x, const AxisWeights& y, Format format) {
    // Whole quads widen a box, in its columns or, after a turn, in its rows.
    constexpr int widening = 2 * (kernels::quad_pixels - 1);
    const double columns = pixels_read(x, warp_size) + widening;
    if (columns > kernels::longest_box_side ||
        std::max(x.stride, y.stride) > kernels::most_plainly_summed_taps ||
        std::max(x.source, y.source) > kernels::longest_boxed_side)
        return std::nullopt;
    const int rows = patch_rows_for(x, y, format.channels);
    const auto weight_bytes = [](const AxisWeights& axis, int outputs) {
        return axis.are_integer ? static_cast<int>(axis.stride * outputs * sizeof(kernels::u32)) : 0;
    };
    const int after_box = weight_bytes(x, warp_size) + weight_bytes(y, rows) +
                          static_cast<int>(middle_bytes(y, rows, format.channels));

    // A group's taps past its span may read past the box's last row, and so into the weights.
    const int slot = kernels::slot_bytes(static_cast<int>(pixel_bytes(format)));
    const int stride =
        kernels::slot_stride(static_cast<int>(columns), slot, kernels::vector_bytes) + kernels::vector_bytes;
    const int fitting = ((PatchTuning::shared_bytes - after_box) / stride - widening) / rows_per_row_thread *
                        rows_per_row_thread;
    if (fitting < PatchTuning::least_box_rows) return std::nullopt;
    const auto source_rows = static_cast<int>(pixels_read(y, rows));
    const int boxes = kernels::divide_rounding_up(source_rows, fitting);
    const int box_rows =
        kernels::round_up(kernels::divide_rounding_up(source_rows, boxes), rows_per_row_thread);

    const int room = (box_rows + widening) * stride;
    const int down_offset = room + weight_bytes(x, warp_size);
    PatchPlan plan{{x, y, box_rows, room, down_offset, down_offset + weight_bytes(y, rows)},
                   {TapSpread::Kind::two_passes}};
    plan.spread.patch_rows = rows;
    plan.spread.box_room = room;
    plan.spread.shared_bytes = room + after_box;
    return plan;
}

}  // namespace cuimg
