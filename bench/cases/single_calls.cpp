// The cases that are one direct call.
#include "bench/cases/camera_cases.hpp"
#include "bench/cases/cases.hpp"
#include "bench/cases/job_cases.hpp"
#include "bench/cases/object_cases.hpp"
#include "bench/cases/window_cases.hpp"

namespace cuimg::bench {
namespace {

std::vector<Case> pixel_cases() {
    const Call inverted = [](const Frame& f) { invert(f.in[0], f.out, f.stream); };
    const Call hsv = [](const Frame& f) { to_hsv(f.in[0], f.out, rgb, HueRange::full, f.stream); };
    return {
        {"invert_u8c3", {u8c3}, u8c3, inverted},
        {"invert_u8c3_unaligned", {u8c3}, u8c3, inverted, Layout::unaligned},
        {"invert_u8c4", {u8c4}, u8c4, inverted},
        {"gray_u8c3", {u8c3}, u8c1, [](const Frame& f) { to_gray(f.in[0], f.out, rgb, f.stream); }},
        {"hsv_u8c3", {u8c3}, u8c3, hsv},
        {"hsv_u8c3_unaligned", {u8c3}, u8c3, hsv, Layout::unaligned},
        {"from_hsv_u8c3",
         {u8c3},
         u8c3,
         [](const Frame& f) { from_hsv(f.in[0], f.out, rgb, HueRange::full, f.stream); }},
        {"scale_channels_u8c3",
         {u8c3},
         u8c3,
         [](const Frame& f) {
             scale_channels(f.in[0], f.out, {0.3, 0.6, 0.1}, f.stream);
         }},
        {"threshold_u8c1",
         {u8c1},
         u8c1,
         [](const Frame& f) { threshold(f.in[0], f.out, 100, 255, ThresholdMode::binary, f.stream); }},
        {"in_range_u8c3",
         {u8c3},
         u8c1,
         [](const Frame& f) {
             in_range(f.in[0], f.out, {170, 50, 50}, {10, 255, 255}, f.stream);
         }},
        {"blend_u8c3",
         {u8c3, u8c3},
         u8c3,
         [](const Frame& f) { blend(f.in[0], f.in[1], f.out, 0.7, 0.3, f.stream); }},
        {"convert_u8c3_f32c3", {u8c3}, f32c3, [](const Frame& f) { convert(f.in[0], f.out, f.stream); }},
        {"swap_channels_u8c3",
         {u8c3},
         u8c3,
         [](const Frame& f) {
             map_channels(f.in[0], f.out, {2, 1, 0}, f.stream);
         }},
    };
}

std::vector<Case> filter_cases() {
    static constexpr Border border = Border::replicate;  // The only one that NPP has.
    const Call edges = [](const Frame& f) { sobel_magnitude(f.in[0], f.out, Norm::l1, border, f.stream); };
    const auto sobel_x = [](Aperture aperture) -> Call {
        return [=](const Frame& f) { sobel(f.in[0], f.out, Axis::x, {border, aperture}, f.stream); };
    };
    const auto gaussian = [](int side) -> Call {
        return [=](const Frame& f) { gaussian_blur(f.in[0], f.out, side, border, f.stream); };
    };
    const auto box = [](int side) -> Call {
        return [=](const Frame& f) { box_blur(f.in[0], f.out, side, border, f.stream); };
    };
    const auto eroded = [](int side) -> Call {
        return [=](const Frame& f) { erode(f.in[0], f.out, side, border, f.stream); };
    };
    return {
        {"sobel_magnitude_u8_s16", {u8c1}, s16c1, edges},
        {"sobel_magnitude_u8_s16_unaligned", {u8c1}, s16c1, edges, Layout::unaligned},
        {"sobel_x_u8c3", {u8c3}, u8c3, sobel_x(Aperture::three)},
        {"sobel_x_u8_s16", {u8c1}, s16c1, sobel_x(Aperture::three)},
        {"sobel5_x_u8_s16", {u8c1}, s16c1, sobel_x(Aperture::five)},
        {"sobel_x_f32c1", {f32c1}, f32c1, sobel_x(Aperture::three)},
        {"laplacian_u8c1",
         {u8c1},
         u8c1,
         [](const Frame& f) { laplacian(f.in[0], f.out, Neighbors::eight, border, f.stream); }},
        {"gaussian3_u8c3", {u8c3}, u8c3, gaussian(3)},
        {"gaussian5_u8c3", {u8c3}, u8c3, gaussian(5)},
        {"gaussian5_f32c1", {f32c1}, f32c1, gaussian(5)},
        {"gaussian7_u8c3", {u8c3}, u8c3, gaussian(7)},
        {"box3_u8c3", {u8c3}, u8c3, box(3)},
        {"erode3_u8c1", {u8c1}, u8c1, eroded(3)},
        {"erode5_u8c1", {u8c1}, u8c1, eroded(5)},
    };
}

std::vector<Case> arithmetic_cases() {
    const Call add_constant = [](const Frame& f) { add(f.in[0], {10, 20, 30}, f.out, Scale{1}, f.stream); };
    const Call mean = [](const Frame& f) { add(f.in[0], f.in[1], f.out, Scale{1}, f.stream); };
    const Call quotient = [](const Frame& f) { divide(f.in[0], f.in[1], f.out, f.stream); };
    return {
        {"add_constant_u8c3", {u8c3}, u8c3, add_constant},
        {"add_constant_u8c3_unaligned", {u8c3}, u8c3, add_constant, Layout::unaligned},
        {"multiply_constant_u8c3",
         {u8c3},
         u8c3,
         [](const Frame& f) {
             multiply(f.in[0], {10, 20, 30}, f.out, Scale{4}, f.stream);
         }},
        {"divide_constant_u8c3",
         {u8c3},
         u8c3,
         [](const Frame& f) {
             divide(f.in[0], {10, 20, 30}, f.out, f.stream);
         }},
        {"add_u8c3", {u8c3, u8c3}, u8c3, mean},
        {"multiply_u8c3",
         {u8c3, u8c3},
         u8c3,
         [](const Frame& f) { multiply(f.in[0], f.in[1], f.out, Scale{8}, f.stream); }},
        {"divide_u8c3", {u8c3, u8c3}, u8c3, quotient},
        {"absdiff_u8c3",
         {u8c3, u8c3},
         u8c3,
         [](const Frame& f) { absdiff(f.in[0], f.in[1], f.out, f.stream); }},
        {"sqrt_u8c1", {u8c1}, u8c1, [](const Frame& f) { sqrt(f.in[0], f.out, f.stream); }},
        {"ln_u8c3", {u8c3}, u8c3, [](const Frame& f) { log(f.in[0], f.out, Scale{-4}, f.stream); }},
        {"add_u16c1", {u16c1, u16c1}, u16c1, mean},
        {"multiply_u16c1",
         {u16c1, u16c1},
         u16c1,
         [](const Frame& f) { multiply(f.in[0], f.in[1], f.out, Scale{16}, f.stream); }},
        {"divide_u16c1", {u16c1, u16c1}, u16c1, quotient},
        {"add_f32c1", {f32c1, f32c1}, f32c1, [](const Frame& f) { add(f.in[0], f.in[1], f.out, f.stream); }},
        {"accumulate_weighted_masked_u8_f32",
         {u8c1, u8c1},
         f32c1,
         [](const Frame& f) { accumulate_weighted(f.in[0], f.out, 0.1, Mask{f.in[1]}, f.stream); },
         Layout::whole,
         Output::updated_where_masked},
    };
}

// As most programs call: on a plain stream, with no graph.
std::vector<Case> stream_cases() {
    std::vector<Case> cases;
    for (Case& test : pixel_cases()) {
        if (test.name != "invert_u8c3" && test.name != "hsv_u8c3") continue;
        test.name.insert(0, "stream_");
        test.launching = Launching::on_a_plain_stream;
        cases.push_back(test);
    }
    return cases;
}

}  // namespace

std::vector<Case> single_calls() {
    std::vector<Case> cases;
    for (const auto& family : {pixel_cases(), arithmetic_cases(), filter_cases(), window_cases(), job_cases(),
                               geometry_cases(), camera_cases(), object_cases(), stream_cases()}) {
        cases.insert(cases.end(), family.begin(), family.end());
    }
    return cases;
}

}  // namespace cuimg::bench
