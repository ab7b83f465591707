#include <algorithm>

#include "src/cpu/output_writer.hpp"
#include "src/cpu/pointwise_engine.hpp"

namespace cuimg::cpu {

void run_pointwise(const Call& call, PointwiseLoop loop, const void* functor, int elements_per_pixel) {
    const kernels::InputRows first_input =
        call.inputs.size() > 0 ? rows_of(call.inputs[0].view) : kernels::InputRows{};
    std::array<OutputWriter, kernels::max_planes> writers;
    for (int i = 0; i < call.outputs.size(); ++i) {
        const ImageView output = call.outputs[i].view;
        writers[i].open(rows_of(output), output.format(), call.selection(), first_input);
    }

    const PixelRows rows = call.longest_rows();
    const std::size_t longest_stretch = writers[0].takes_everything() ? rows.width : stretch_pixels;
    for (std::size_t y = 0; y < rows.height; ++y) {
        for (std::size_t x = 0; x < rows.width; x += longest_stretch) {
            const StretchPlace place{y, x, std::min(longest_stretch, rows.width - x)};
            Stretch stretch{{}, {}, place.pixels * static_cast<std::size_t>(elements_per_pixel)};
            for (int i = 0; i < call.inputs.size(); ++i) {
                const ConstImageView& input = call.inputs[i].view;
                stretch.inputs[i] = rows_of(input).row(y) + x * pixel_bytes(input.format());
            }
            for (int i = 0; i < call.outputs.size(); ++i) stretch.outputs[i] = writers[i].target(place);
            loop(functor, &stretch);
            for (int i = 0; i < call.outputs.size(); ++i) writers[i].commit(place);
        }
    }
}

}  // namespace cuimg::cpu
