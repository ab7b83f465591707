#include "tests/catalogue/whole_calls.hpp"

#include "tests/catalogue/short_names.hpp"

namespace cuimg::catalogue {
namespace {

using namespace short_names;
using Arguments = const WholeArguments&;

constexpr YuvEncoding hd_video{YuvMatrix::bt709, YuvRange::limited};

Shapes alike(Size size, Format format) {
    return {{{size, format}}, {size, format}};
}

Shapes turned(Size size, Format format) {
    return {{{size, format}}, {{size.height, size.width}, format}};
}

auto into(Format output) {
    return [output](Size size, Format format) { return Shapes{{{size, format}}, {size, output}}; };
}

Shapes in_color(Size size, Format format) {
    return {{{size, format}}, {size, {format.type, 3}}};
}

WholeCall warping(const char* name, Interpolation interpolation) {
    return {"geometry", name, alike, [=](Arguments a) {
                warp_affine(a.in[0], a.out, slight_turn(a.out.size()), interpolation, a.stream);
            }};
}

WholeCall shrinking(const char* name, Interpolation interpolation,
                    FourthChannel fourth = FourthChannel::other) {
    return {"resize", name,
            [](Size s, Format format) {
                return Shapes{{{s, format}}, {{s.width * 2 / 3, s.height * 2 / 3}, format}};
            },
            [=](Arguments a) {
                resize(a.in[0], a.out, interpolation, {fourth, a.scratch}, a.stream);
            }};
}

// The format is that of the colours.
WholeCall decoding(const char* name, YuvLayout layout, const std::vector<Format>& planes) {
    const auto shapes = [=](Size size, Format format) {
        if (planes.size() == 1) size.width -= size.width % 2;
        Shapes made{{}, {size, format}};
        for (const Format plane : planes)
            made.inputs.push_back({made.inputs.empty() ? size : chroma_size(size), plane});
        return made;
    };
    return {"camera", name, shapes, [=](Arguments a) {
                ConstYuvView frame{layout, {}};
                for (const ConstImageView& plane : a.in) frame.planes.push_back(plane);
                from_yuv(frame, a.out, ChannelOrder::rgb, hd_video, a.stream);
            }};
}

// The output has the luma, and below it U beside V.
WholeCall encoding_i420() {
    const auto shapes = [](Size size, Format format) {
        const Size even{size.width - size.width % 2, size.height - size.height % 2};
        return Shapes{{{even, format}}, {{even.width, even.height / 2 * 3}, u8c1}};
    };
    return {"camera", "to_i420", shapes, [](Arguments a) {
                const Size chroma{a.out.width() / 2, a.out.height() / 3};
                const int luma_rows = 2 * chroma.height;
                const YuvView frame{YuvLayout::i420,
                                    {a.out.roi({0, 0, a.out.width(), luma_rows}),
                                     a.out.roi({0, luma_rows, chroma.width, chroma.height}),
                                     a.out.roi({chroma.width, luma_rows, chroma.width, chroma.height})}};
                to_yuv(a.in[0], frame, ChannelOrder::rgb, hd_video, a.stream);
            }};
}

// A tone curve from 16 bits to 8. The table is an input of its own size, which no pointwise row can have.
WholeCall tone_mapping() {
    const auto shapes = [](Size size, Format format) {
        return Shapes{{{size, format}, {{65536, 1}, u8c1}}, {size, {Type::u8, format.channels}}};
    };
    return {"camera", "look_up_table_image", shapes,
            [](Arguments a) { look_up(a.in[0], a.out, TableImage(a.in[1]), a.stream); }};
}

WholeCall demosaicing(const char* name, Demosaicing method) {
    return {"camera", name, in_color, [=](Arguments a) {
                demosaic(a.in[0], a.out, BayerPattern::rggb, ChannelOrder::rgb, method, a.stream);
            }};
}

WholeCall projecting(const char* name, void (*project)(ConstImageView, ImageView, StreamRef), Axis along) {
    const auto shapes = [=](Size s, Format format) {
        return Shapes{
            {{s, format}},
            {along == Axis::x ? Size{1, s.height} : Size{s.width, 1}, {Type::f32, format.channels}}};
    };
    return {"measure", name, shapes, [=](Arguments a) { project(a.in[0], a.out, a.stream); }};
}

std::vector<WholeCall> geometry_calls() {
    const auto padded = [](Size s, Format format) {
        return Shapes{{{s, format}}, {{s.width + 32, s.height + 9}, format}};
    };
    const auto mapped = [](Size s, Format format) {
        return Shapes{{{s, format}, {s, {Type::f32, 2}}}, {s, format}};
    };
    return {
        {"geometry", "flip", alike, [](Arguments a) { flip(a.in[0], a.out, Flip::left_right, a.stream); }},
        {"geometry", "rotate", turned,
         [](Arguments a) { rotate(a.in[0], a.out, Turn::clockwise, a.stream); }},
        {"geometry", "transpose", turned, [](Arguments a) { transpose(a.in[0], a.out, a.stream); }},
        {"geometry", "pad", padded,
         [](Arguments a) {
             pad(a.in[0], a.out, {16, 4, 16, 5}, Border::reflect, a.stream);
         }},
        warping("warp_nearest", Interpolation::nearest),
        warping("warp_bilinear", Interpolation::bilinear),
        warping("warp_cubic", Interpolation::cubic),
        {"geometry", "warp_perspective", alike,
         [](Arguments a) { warp_perspective(a.in[0], a.out, keystone(a.out.size()), a.stream); }},
        {"geometry", "remap", mapped, [](Arguments a) { remap(a.in[0], a.in[1], a.out, a.stream); }, true},
        shrinking("cubic", Interpolation::cubic),
        shrinking("lanczos", Interpolation::lanczos),
        shrinking("pillow_bilinear", Interpolation::pillow_bilinear),
        shrinking("pillow_cubic", Interpolation::pillow_cubic),
        shrinking("pillow_lanczos", Interpolation::pillow_lanczos),
        shrinking("pillow_bilinear_alpha", Interpolation::pillow_bilinear, FourthChannel::alpha),
    };
}

std::vector<WholeCall> camera_calls() {
    return {
        demosaicing("demosaic", Demosaicing::bilinear),
        demosaicing("demosaic_malvar", Demosaicing::malvar),
        decoding("from_yuyv", YuvLayout::yuyv, {{Type::u8, 2}}),
        decoding("from_uyvy", YuvLayout::uyvy, {{Type::u8, 2}}),
        decoding("from_nv21", YuvLayout::nv21, {u8c1, {Type::u8, 2}}),
        decoding("from_i420", YuvLayout::i420, {u8c1, u8c1, u8c1}),
        decoding("from_p010", YuvLayout::p010, {u16c1, {Type::u16, 2}}),
        encoding_i420(),
        tone_mapping(),
    };
}

std::vector<WholeCall> large_filter_calls() {
    constexpr Border npps = Border::replicate;
    return {
        {"filter", "gaussian31", alike,
         [=](Arguments a) {
             gaussian_blur(a.in[0], a.out, 31, {npps, a.scratch}, a.stream);
         }},
        {"filter", "box63", alike,
         [=](Arguments a) {
             box_blur(a.in[0], a.out, 63, {npps, a.scratch}, a.stream);
         }},
        {"filter", "erode31", alike,
         [=](Arguments a) {
             erode(a.in[0], a.out, 31, {npps, a.scratch}, a.stream);
         }},
        {"filter", "open_by63", alike, [=](Arguments a) { open(a.in[0], a.out, 63, a.scratch, a.stream); }},
    };
}

std::vector<WholeCall> object_calls() {
    const auto derivatives = [](Size s, Format format) {
        return Shapes{{{s, format}, {s, format}}, {s, u8c1}};
    };
    return {
        {"objects", "canny", into(u8c1),
         [](Arguments a) {
             canny(a.in[0], a.out, {300, 700}, a.scratch, a.stream);
         }},
        {"objects", "canny_aperture7", into(u8c1),
         [](Arguments a) {
             canny(a.in[0], a.out, {30000, 70000}, {Aperture::seven, Norm::l2, a.scratch}, a.stream);
         }},
        {"objects", "canny_of_derivatives", derivatives,
         [](Arguments a) {
             canny(a.in[0], a.in[1], a.out, {20000, 50000}, a.scratch, a.stream);
         }},
        {"objects", "label_components", into({Type::s32, 1}),
         [](Arguments a) { label_components(a.in[0], a.out, a.scratch, a.stream); }},
        {"objects", "keep_components", into(u8c1),
         [](Arguments a) { keep_components(a.in[0], a.out, {20}, a.scratch, a.stream); }},
        {"objects", "fill_holes", into(u8c1),
         [](Arguments a) { fill_holes(a.in[0], a.out, a.scratch, a.stream); }},
        {"objects", "equalize", into(u8c1),
         [](Arguments a) { equalize(a.in[0], a.out, a.scratch, a.stream); }},
        {"objects", "clahe", into(u8c1),
         [](Arguments a) { clahe(a.in[0], a.out, {2}, a.scratch, a.stream); }},
        projecting("row_sums", row_sums, Axis::x),
        projecting("row_means", row_means, Axis::x),
        projecting("column_sums", column_sums, Axis::y),
        projecting("column_means", column_means, Axis::y),
    };
}

}  // namespace

PixelPoint centre_of(Size size) {
    return {(size.width - 1) / 2.0, (size.height - 1) / 2.0};
}

AffineMatrix slight_turn(Size size) {
    return rotation_about(centre_of(size), 15);
}

// About the centre. Its divisor goes from 0.9 at the top to 1.1 at the bottom.
Homography keystone(Size size) {
    const auto [x, y] = centre_of(size);
    const double slope = 0.2 / size.height;
    return {{{1, x * slope, -x * slope * y}, {0, 1 + y * slope, -y * slope * y}, {0, slope, 1 - slope * y}}};
}

const std::vector<WholeCall>& whole_calls() {
    static const std::vector<WholeCall> all = [] {
        std::vector<WholeCall> rows;
        for (const auto& family : {geometry_calls(), camera_calls(), large_filter_calls(), object_calls()})
            rows.insert(rows.end(), family.begin(), family.end());
        return rows;
    }();
    return all;
}

}  // namespace cuimg::catalogue
