#include "src/engines/window/job.hpp"

#include <algorithm>
#include <climits>

#include "src/base/fail.hpp"

namespace cuimg {
namespace {

bool takes_two_launches(Window window) {
    return window.height > 1 && std::max(window.width, window.height) > max_window;
}

std::size_t middle_pitch(int width, Format format) {
    return kernels::round_up<std::size_t>(width * pixel_bytes(format), kernels::vector_bytes);
}

}  // namespace

WindowJob WindowJob::of(const Call& call, Window window, Offset anchor, const kernels::Borders& borders) {
    const ConstImageView& input = call.inputs[0].view;
    const ImageView& output = call.output();
    const Offset origin = call.output_origin();
    const kernels::WindowTarget target{
        rows_of(output),  output.width(),
        output.height(),  sample_kind(output.format().type),
        call.selection(), rows_of(input.roi({origin.x, origin.y, output.width(), output.height()}))};
    return {call,
            {window_source(input, borders, {origin.x - anchor.x, origin.y - anchor.y}), target, window.width,
             window.height}};
}

std::size_t SeparatePasses::scratch_bytes(Window window, Size output, Format middle) {
    if (!takes_two_launches(window)) return 0;
    return middle_pitch(output.width, middle) * (static_cast<std::size_t>(output.height) + window.height - 1);
}

bool SeparatePasses::are_needed(const kernels::WindowImages& images) {
    return takes_two_launches({images.columns, images.rows});
}

SeparatePasses SeparatePasses::of(const WindowJob& job, Type middle_type) {
    const kernels::WindowImages& whole = job.images;
    const int channels = whole.source.channels;
    const kernels::s64 rows = kernels::s64{whole.target.height} + whole.rows - 1;
    if (std::max(rows, whole.target.row_samples()) > INT_MAX) {
        fail(ErrorCode::invalid_argument, job.call.operation, "dst is ", job.call.output().size(),
             "; with so large a window, the GPU takes under 2^31 samples in a row, and in a column with its "
             "halo");
    }
    const auto samples = static_cast<int>(whole.target.row_samples());
    // The second pass does not care which channel a column is, so it takes the middle image as one channel.
    const ImageView middle(job.call.scratch, {samples, static_cast<int>(rows)},
                           middle_pitch(samples, {middle_type, 1}), {middle_type, 1}, Memory::device);
    const kernels::WindowTarget to_middle{rows_of(middle),
                                          whole.target.width,
                                          middle.height(),
                                          sample_kind(middle_type),
                                          {{}, channels, kernels::AlphaRule::process},
                                          {}};
    return {{whole.source, to_middle, whole.columns, 1},
            {window_source(middle, {kernels::BorderRule::replicate, {}}, {}), whole.target, 1, whole.rows}};
}

}  // namespace cuimg
