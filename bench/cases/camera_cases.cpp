// The cases for camera formats and colour.
#include "bench/cases/camera_cases.hpp"

#include <cmath>

#include "bench/cases/video_cases.hpp"

namespace cuimg::bench {
namespace {

Case demosaicing(const char* name, Demosaicing method) {
    return resampling({name, {u8c1}, u8c3, [=](const Frame& f) {
                           demosaic(f.in[0], f.out, BayerPattern::rggb, rgb, method, f.stream);
                       }});
}

Case raw_to_display() {
    std::vector<std::uint8_t> gamma(256);
    for (std::size_t i = 0; i < gamma.size(); ++i)
        gamma[i] =
            static_cast<std::uint8_t>(std::lround(255 * std::pow(static_cast<double>(i) / 255, 1 / 2.2)));
    const Pipeline pipeline =
        Pipeline(u8c1).demosaic(BayerPattern::rggb, rgb).apply_color_matrix(color_correction).look_up(gamma);
    Case made{
        "fused_camera_u8", {u8c1}, u8c3, [=](const Frame& f) { pipeline.run(f.in[0], f.out, f.stream); }};
    made.apart = [=](Size size, Memory memory) -> Call {
        const auto raw_color = std::make_shared<Image>(size, u8c3, memory);
        const auto corrected = std::make_shared<Image>(size, u8c3, memory);
        return [=](const Frame& f) {
            demosaic(f.in[0], *raw_color, BayerPattern::rggb, rgb, f.stream);
            apply_color_matrix(*raw_color, *corrected, color_correction, f.stream);
            look_up(*corrected, f.out, gamma, f.stream);
        };
    };
    return made;
}

}  // namespace

std::vector<Case> camera_cases() {
    static constexpr YuvEncoding webcam{YuvMatrix::bt601, YuvRange::limited};
    return {
        demosaicing("demosaic_u8", Demosaicing::bilinear),
        demosaicing("demosaic_malvar_u8", Demosaicing::malvar),
        {"yuyv_to_rgb_u8",
         {u8c2},
         u8c3,
         [](const Frame& f) {
             from_yuv({YuvLayout::yuyv, {f.in[0]}}, f.out, rgb, webcam, f.stream);
         }},
        shaped(
            "i420_to_rgb_u8",
            [](Size size) {
                return Shapes{{{size, u8c1}, {chroma_size(size), u8c1}, {chroma_size(size), u8c1}},
                              {size, u8c3}};
            },
            [](const Frame& f) {
                from_yuv({YuvLayout::i420, {f.in[0], f.in[1], f.in[2]}}, f.out, rgb, webcam, f.stream);
            }),
        {"color_matrix_u8c3",
         {u8c3},
         u8c3,
         [](const Frame& f) { apply_color_matrix(f.in[0], f.out, color_correction, f.stream); }},
        {"lab_u8c3",
         {u8c3},
         u8c3,
         [](const Frame& f) { to_lab(f.in[0], f.out, ChannelOrder::bgr, f.stream); }},
        {"composite_u8c3",
         {u8c3, u8c3, u8c1},
         u8c3,
         [](const Frame& f) { composite(f.in[0], f.in[1], f.in[2], f.out, f.stream); }},
        raw_to_display(),
    };
}

}  // namespace cuimg::bench
