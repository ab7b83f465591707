#include <algorithm>
#include <cstring>

#include "src/cpu/engines.hpp"
#include "src/cpu/output_writer.hpp"

namespace cuimg::cpu {
namespace {

using kernels::s64;
using kernels::u8;

// A stretch of an input row with its halo: in the image itself, or in a copy where it passes an edge.
class HaloRow {
public:
    const u8* at(ConstImageView image, s64 y, s64 begin, s64 end, kernels::BorderRule border) {
        const u8* row = rows_of(image).row(kernels::border_index(y, image.height(), border));
        const std::size_t bytes = pixel_bytes(image.format());
        if (begin >= 0 && end <= image.width()) return row + begin * bytes;

        for (s64 x = begin; x < end;) {
            const bool inside = x >= 0 && x < image.width();
            const s64 pixels = inside ? std::min<s64>(end, image.width()) - x : 1;
            std::memcpy(&padded_[(x - begin) * bytes],
                        row + kernels::border_index(x, image.width(), border) * bytes, pixels * bytes);
            x += pixels;
        }
        return padded_.data();
    }

private:
    static constexpr std::size_t max_pixels = stretch_pixels + std::size_t{2} * max_stencil_radius;
    alignas(64) std::array<u8, max_pixels * pixel_bytes(Format{Type::f32, max_channels})> padded_;
};

}  // namespace

void run_stencil(const Call& call, StencilLoop loop, const void* filter, int radius,
                 kernels::BorderRule border) {
    const ConstImageView input = call.inputs[0].view;
    const ImageView output = call.outputs[0].view;
    const auto width = static_cast<std::size_t>(input.width());
    const auto channels = static_cast<std::size_t>(input.format().channels);
    OutputWriter writer;
    writer.open(rows_of(output), output.format(), call.selection(), rows_of(input));
    std::array<HaloRow, 2 * max_stencil_radius + 1> halo_rows;

    for (std::size_t y = 0; y < static_cast<std::size_t>(input.height()); ++y) {
        for (std::size_t x = 0; x < width; x += stretch_pixels) {
            const StretchPlace place{y, x, std::min(stretch_pixels, width - x)};
            StencilStretch stretch{{}, writer.target(place), place.pixels * channels, channels};
            for (int tap = 0; tap <= 2 * radius; ++tap) {
                stretch.rows[tap] =
                    halo_rows[tap].at(input, static_cast<s64>(y) + tap - radius, static_cast<s64>(x) - radius,
                                      static_cast<s64>(x + place.pixels) + radius, border);
            }
            loop(filter, &stretch);
            writer.commit(place);
        }
    }
}

}  // namespace cuimg::cpu
