#include "bench/cases/window_cases.hpp"

#include "bench/harness/random_image.hpp"

namespace cuimg::bench {
namespace {

constexpr Border npps_border = Border::replicate;  // The only one that it has.

Call large_gaussian(int side) {
    return [=](const Frame& f) { gaussian_blur(f.in[0], f.out, side, npps_border, f.stream); };
}

Call large_box(int side) {
    return [=](const Frame& f) { box_blur(f.in[0], f.out, side, npps_border, f.stream); };
}

// As a program that filters frame after frame would, it keeps a Scratch.
Call erosion(const StructuringElement& element) {
    return [element](const Frame& f) {
        erode(f.in[0], f.out, element, {npps_border, scratch_for(f)}, f.stream);
    };
}

Call median_of(int side) {
    return [=](const Frame& f) { median(f.in[0], f.out, side, f.stream); };
}

Case on_a_scene(Case test) {
    test.draw = draw_scene;
    return test;
}

}  // namespace

std::vector<Case> window_cases() {
    const Call smoothing = [](const Frame& f) {
        bilateral(f.in[0], f.out, bilateral_weights, npps_border, f.stream);
    };
    const Call matrix = [weights = std::vector(49, catalogue::default_matrix_weight)](const Frame& f) {
        filter(f.in[0], f.out, 7, weights, npps_border, f.stream);
    };
    return {
        {"gaussian15_u8c1", {u8c1}, u8c1, large_gaussian(15)},
        {"gaussian31_u8c1", {u8c1}, u8c1, large_gaussian(31)},
        {"gaussian63_u8c1", {u8c1}, u8c1, large_gaussian(63)},
        {"gaussian15_u8c3", {u8c3}, u8c3, large_gaussian(15)},
        {"gaussian15_u8c4", {u8c4}, u8c4, large_gaussian(15)},
        {"gaussian31_f32c1", {f32c1}, f32c1, large_gaussian(31)},
        {"box31_u8c1", {u8c1}, u8c1, large_box(31)},
        {"box127_u8c1", {u8c1}, u8c1, large_box(127)},
        {"erode31_u8c1", {u8c1}, u8c1, erosion(31)},
        {"erode151_u8c1", {u8c1}, u8c1, erosion(151)},
        on_a_scene({"erode_ellipse15_u8c1", {u8c1}, u8c1, erosion(StructuringElement::ellipse(15))}),
        {"filter7_u8c1", {u8c1}, u8c1, matrix},
        on_a_scene({"median3_u8c1", {u8c1}, u8c1, median_of(3)}),
        on_a_scene({"median5_u8c1", {u8c1}, u8c1, median_of(5)}),
        on_a_scene({"median7_u8c1", {u8c1}, u8c1, median_of(7)}),
        on_a_scene({"median15_u8c1", {u8c1}, u8c1, median_of(15)}),
        on_a_scene({"bilateral5_u8c3", {u8c3}, u8c3, smoothing}),
        {"bilateral5_u8c3_noise", {u8c3}, u8c3, smoothing},
        {"adaptive31_u8c1",
         {u8c1},
         u8c1,
         [](const Frame& f) {
             adaptive_threshold(f.in[0], f.out, adaptive_level, 255, ThresholdMode::binary, f.stream);
         }},
    };
}

}  // namespace cuimg::bench
