// The cases that move pixels.
#include "bench/cases/camera_cases.hpp"
#include "bench/cases/shaped_cases.hpp"

namespace cuimg::bench {
namespace {

Case turning(const char* name, Format format, const Call& call) {
    return shaped(
        name,
        [=](Size size) {
            return Shapes{{{size, format}}, {{size.height, size.width}, format}};
        },
        call);
}

Case rotating(const char* name, double degrees, Interpolation interpolation) {
    return resampling({name, {u8c3}, u8c3, [=](const Frame& f) {
                           warp_affine(f.in[0], f.out, rotation_about(centre_of(f.out.size()), degrees),
                                       interpolation, f.stream);
                       }});
}

void make_lens_maps(const std::vector<ImageView>& maps) {
    Image both(maps[0].size(), {Type::f32, 2}, Memory::device);
    make_lens_map(both);
    split(both, {maps[0], maps[1]});
    StreamRef().synchronize();
}

Case undistorting() {
    Case made{"remap_u8c3", {u8c3, f32c1, f32c1}, u8c3, [](const Frame& f) {
                  remap(f.in[0], f.in[1], f.in[2], f.out, f.stream);
              }};
    made.make_maps = make_lens_maps;
    return resampling(made);
}

// As a program that resizes frame after frame would, it keeps a Scratch.
Case resizing_with_scratch(const char* name, Interpolation interpolation, Size (*target)(Size)) {
    return resampling(shaped(
        name,
        [=](Size size) {
            return Shapes{{{size, u8c3}}, {target(size), u8c3}};
        },
        [=](const Frame& f) { resize(f.in[0], f.out, interpolation, scratch_for(f), f.stream); }));
}

}  // namespace

void make_lens_map(ImageView map) {
    const auto [x, y] = centre_of(map.size());
    const double focal_length = 0.8 * map.width();
    static Image last;  // A case has many alike, and the host takes long to work one out.
    if (last.size() != map.size()) {
        last = Image(map.size(), map.format(), Memory::device);
        undistortion_map(
            {{{{focal_length, 0, x}, {0, focal_length, y}, {0, 0, 1}}}, {-0.25, 0.08, 0.001, -0.001}}, last);
    }
    copy(last, map);
    StreamRef().synchronize();
}

std::vector<Case> geometry_cases() {
    return {
        {"flip_u8c3", {u8c3}, u8c3, [](const Frame& f) { flip(f.in[0], f.out, Flip::left_right, f.stream); }},
        turning("rotate90_u8c3", u8c3,
                [](const Frame& f) { rotate(f.in[0], f.out, Turn::counterclockwise, f.stream); }),
        turning("transpose_u8c1", u8c1, [](const Frame& f) { transpose(f.in[0], f.out, f.stream); }),
        rotating("warp_affine_u8c3", 15, Interpolation::bilinear),
        rotating("warp_affine_45_u8c3", 45, Interpolation::bilinear),
        rotating("warp_affine_cubic_u8c3", 15, Interpolation::cubic),
        resampling(
            {"warp_perspective_u8c3",
             {u8c3},
             u8c3,
             [](const Frame& f) { warp_perspective(f.in[0], f.out, keystone(f.out.size()), f.stream); }}),
        resampling({"warp_shrunk_replicate_u8c3",
                    {u8c3},
                    u8c3,
                    [](const Frame& f) {
                        warp_affine(f.in[0], f.out, rotation_about(centre_of(f.out.size()), 0, 0.5),
                                    Border::replicate, f.stream);
                    }}),
        undistorting(),
        shaped(
            "pad_u8c3",
            [](Size size) {
                return Shapes{{{size, u8c3}}, {{size.width + 16, size.height + 16}, u8c3}};
            },
            [](const Frame& f) {
                pad(f.in[0], f.out, {8, 8, 8, 8}, f.stream);
            }),
        resizing_with_scratch("resize_pillow_64_u8c3", Interpolation::pillow_bilinear,
                              [](Size) {
                                  return Size{64, 64};
                              }),
        resizing_with_scratch("resize_area_to_8_u8c3", Interpolation::area,
                              [](Size) {
                                  return Size{8, 8};
                              }),
        resizing_with_scratch("resize_pillow_u8c3", Interpolation::pillow_bilinear,
                              [](Size size) { return by_bilinear.of(size); }),
        resizing_with_scratch("resize_pillow_224_u8c3", Interpolation::pillow_bilinear,
                              [](Size) {
                                  return Size{224, 224};
                              }),
    };
}

}  // namespace cuimg::bench
