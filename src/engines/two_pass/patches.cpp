#include "src/engines/two_pass/patches.hpp"

#include <algorithm>
#include <cmath>

namespace cuimg {
namespace {

using kernels::AxisWeights;
using kernels::matrix_lines;
using kernels::most_box_widening;
using kernels::vector_bytes;
using kernels::warp_size;

// Of the middle image and the result of a patch of bytes.
constexpr int most_lines = kernels::most_matrix_groups * kernels::matrix_outputs;

struct PatchTuning {
    static constexpr int shared_bytes = 46 << 10;  // Beside the plan.
    static constexpr int wanted_middle_bytes = 18 << 10;
    // A taller patch spends less on the rows that its neighbours also need, but there must be enough to fill
    // the GPU.
    static constexpr int wanted_patches = 400;
    // With so few patches that each read so much, most of the GPU is idle for longer than two launches take.
    static constexpr int few_patches = 100;
    static constexpr int many_pixels_read = 48'000;
    static constexpr int least_box_rows = 8;
    static constexpr int warps = 4;
};

// The most source pixels that so many outputs in a row read.
double pixels_read(const AxisWeights& axis, int outputs) {
    return std::min<double>(
        std::ceil((outputs - 1) * axis.scale + 2 * axis.filter.radius * axis.widening()) + 1, axis.source);
}

// The most rows that go through the boxes of a patch. Those of bytes start at a multiple of four.
int source_rows(const AxisWeights& y, int patch_rows) {
    return static_cast<int>(pixels_read(y, patch_rows)) + (y.are_integer ? kernels::quad_pixels - 1 : 0);
}

int middle_stride(const AxisWeights& y, int patch_rows, int channels) {
    return kernels::slot_stride(kernels::round_up(source_rows(y, patch_rows), matrix_lines), channels,
                                vector_bytes);
}

int middle_bytes(const AxisWeights& y, int patch_rows, int channels) {
    if (y.are_integer) return most_lines * middle_stride(y, patch_rows, channels) + kernels::overread_bytes;
    return kernels::round_up(source_rows(y, patch_rows), kernels::rows_per_row_thread) *
           kernels::float_middle_stride(channels) * kernels::size_of<float>;
}

AxisWeights for_patches(AxisWeights axis) {
    axis.are_matrices = axis.are_integer;
    if (axis.are_matrices)
        axis.stride = kernels::round_up(
            static_cast<int>(pixels_read(axis, kernels::matrix_outputs)) + kernels::quad_pixels - 1,
            kernels::matrix_taps);
    return axis;
}

kernels::s64 count_patches(const AxisWeights& x, const AxisWeights& y, int rows) {
    return kernels::s64{(x.outputs - 1) / warp_size + 1} * ((y.outputs - 1) / rows + 1);
}

int patch_rows_for(const AxisWeights& x, const AxisWeights& y, int channels) {
    int rows = kernels::quad_pixels;
    while (rows < kernels::most_patch_rows &&
           middle_bytes(y, 2 * rows, channels) <= PatchTuning::wanted_middle_bytes &&
           count_patches(x, y, 2 * rows) >= PatchTuning::wanted_patches)
        rows *= 2;
    return rows;
}

void lay_out_bytes(int channels, PatchPlan& plan) {
    const AxisWeights& y = plan.settings.y;
    plan.settings.middle_offset =
        most_lines * kernels::byte_result_stride(channels) + kernels::overread_bytes;
    plan.settings.middle_stride = middle_stride(y, plan.spread.patch_rows, channels);
    // Each then has about as much work with one channel as with three.
    plan.spread.warps = channels == 1 ? PatchTuning::warps / 2 : PatchTuning::warps;
}

// False if no box fits in so many bytes.
bool lay_out_floats(Format format, int most_bytes, PatchPlan& plan) {
    using kernels::divide_rounding_up, kernels::rows_per_row_thread;
    const int columns = static_cast<int>(pixels_read(plan.settings.x, warp_size)) + most_box_widening;
    const int stride =
        kernels::slot_stride(columns, kernels::slot_bytes(static_cast<int>(pixel_bytes(format))),
                             vector_bytes) +
        vector_bytes;
    const int fitting = (most_bytes / stride - most_box_widening) / rows_per_row_thread * rows_per_row_thread;
    if (fitting < PatchTuning::least_box_rows) return false;
    const int all_rows = source_rows(plan.settings.y, plan.spread.patch_rows);
    const int boxes = divide_rounding_up(all_rows, fitting);
    plan.settings.box_rows = kernels::round_up(divide_rounding_up(all_rows, boxes), rows_per_row_thread);
    plan.settings.middle_offset = plan.spread.box_room =
        (plan.settings.box_rows + most_box_widening) * stride;
    // A thread takes at most one quad of a box's row, which after a turn is its column.
    const int quads = std::max(columns, plan.settings.box_rows + most_box_widening) / kernels::quad_pixels;
    plan.spread.warps =
        quads <= PatchTuning::warps * warp_size ? PatchTuning::warps : kernels::most_gather_warps;
    return boxes <= kernels::most_boxes_per_patch;
}

}  // namespace

KernelTable<PatchKernel> patch_kernels(bool has_integer_weights) {
    return has_integer_weights ? kernel_table<PatchKernel>(kernels::ByteTwoPasses{})
                               : kernel_table<PatchKernel>(kernels::FloatTwoPasses{});
}

std::optional<PatchPlan> plan_patches(const AxisWeights& x, const AxisWeights& y, Format format) {
    // For bytes that is no limit of the kernel's, but their patches would be too few.
    if (pixels_read(x, warp_size) + most_box_widening > kernels::longest_box_side ||
        std::max(x.stride, y.stride) > kernels::most_plainly_summed_taps ||
        std::max(x.source, y.source) > kernels::longest_boxed_side)
        return std::nullopt;
    PatchPlan plan{{for_patches(x), for_patches(y), 0, 0, 0}, {TapSpread::Kind::two_passes}};
    plan.spread.patch_rows = patch_rows_for(x, y, format.channels);
    if (count_patches(x, y, plan.spread.patch_rows) < PatchTuning::few_patches &&
        pixels_read(x, warp_size) * source_rows(y, plan.spread.patch_rows) > PatchTuning::many_pixels_read)
        return std::nullopt;
    const int middle = middle_bytes(y, plan.spread.patch_rows, format.channels);
    if (x.are_integer) {
        lay_out_bytes(format.channels, plan);
    } else if (!lay_out_floats(format, PatchTuning::shared_bytes - middle, plan)) {
        return std::nullopt;
    }
    plan.spread.shared_bytes = plan.settings.middle_offset + middle;
    if (plan.spread.shared_bytes > PatchTuning::shared_bytes) return std::nullopt;
    return plan;
}

}  // namespace cuimg
