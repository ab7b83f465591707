#include "src/cpu/pointwise_engine.hpp"

#include <algorithm>

#include "src/cpu/output_writer.hpp"
#include "src/cpu/threads.hpp"

namespace cuimg::cpu {
namespace {

// `pixels` count from the first row's start, through all rows.
void run_share(const Call& call, PointwiseLoop loop, const void* functor, int elements_per_pixel,
               Share pixels) {
    const kernels::InputRows first_input =
        call.inputs.size() > 0 ? rows_of(call.inputs[0].view) : kernels::InputRows{};
    std::array<OutputWriter, kernels::max_planes> writers;
    for (int i = 0; i < call.outputs.size(); ++i) {
        const ImageView output = call.outputs[i].view;
        writers[i].open(rows_of(output), output.format(), call.selection(), first_input);
    }

    const std::size_t width = call.longest_rows().width;
    const std::size_t longest_stretch = writers[0].takes_everything() ? width : stretch_pixels;
    for (std::size_t next = pixels.first; next < pixels.end;) {
        const std::size_t x = next % width;
        const StretchPlace place{next / width, x, std::min({longest_stretch, width - x, pixels.end - next})};
        Stretch stretch{{}, {}, place.pixels * static_cast<std::size_t>(elements_per_pixel)};
        for (int i = 0; i < call.inputs.size(); ++i) {
            const ConstImageView& input = call.inputs[i].view;
            stretch.inputs[i] = rows_of(input).row(place.y) + x * pixel_bytes(input.format());
        }
        for (int i = 0; i < call.outputs.size(); ++i) stretch.outputs[i] = writers[i].target(place);
        loop(functor, &stretch);
        for (int i = 0; i < call.outputs.size(); ++i) writers[i].commit(place);
        next += place.pixels;
    }
}

}  // namespace

void run_pointwise(const Call& call, PointwiseLoop loop, const void* functor, int elements_per_pixel) {
    const PixelRows rows = call.longest_rows();
    in_shares(rows.width * rows.height, call.bytes(),
              [&](Share pixels) { run_share(call, loop, functor, elements_per_pixel, pixels); });
}

}  // namespace cuimg::cpu
