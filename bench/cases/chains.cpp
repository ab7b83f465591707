// The cases that are pipelines, each beside the same steps as direct calls.
#include <memory>

#include "bench/cases/cases.hpp"

namespace cuimg::bench {
namespace {

constexpr Border replicate = Border::replicate;  // The only one that NPP has.
constexpr ThresholdMode binary = ThresholdMode::binary;

// The images between direct calls: one like the input, and two like the output.
struct Between {
    Image input;
    Image a;
    Image b;
};

using DirectCalls = void (*)(const Frame&, Between&);

// Device images stay on the GPU, and the CPU's are for checking. Others are streamed through it.
Case running(const std::string& name, Format input, const Pipeline& pipeline) {
    return {name, {input}, pipeline.output_format(), [pipeline](const Frame& f) {
                f.stream.given() ? pipeline.run_on_gpu(f.in[0], f.out, f.stream)
                                 : pipeline.run(f.in[0], f.out);
            }};
}

Case fused(const std::string& name, Format input, const Pipeline& pipeline, DirectCalls calls) {
    Case made = running(name, input, pipeline);
    made.apart = [=, output = made.output](Size size, Memory memory) -> Call {
        const auto between = std::make_shared<Between>(
            Between{{size, input, memory}, {size, output, memory}, {size, output, memory}});
        return [=](const Frame& f) { calls(f, *between); };
    };
    return made;
}

Case unaligned(Case test) {
    test.name += "_unaligned";
    test.layout = Layout::unaligned;
    return test;
}

Case from_host(const char* name, const Pipeline& pipeline, Memory memory) {
    Case made = running(name, u8c3, pipeline);
    made.memory = memory;
    return made;
}

Pipeline hsv() {
    return Pipeline(u8c3).to_hsv(rgb, HueRange::full);
}

Pipeline edges() {
    return Pipeline(u8c3).to_gray(rgb).sobel_magnitude(Norm::l1, replicate).threshold(100, 255, binary);
}

void edges_apart(const Frame& f, Between& t) {
    to_gray(f.in[0], t.a, rgb, f.stream);
    sobel_magnitude(t.a, t.b, Norm::l1, replicate, f.stream);
    threshold(t.b, f.out, 100, 255, binary, f.stream);
}

Pipeline blur_edges() {
    return Pipeline(u8c3)
        .to_gray(rgb)
        .gaussian_blur(5, replicate)
        .sobel_magnitude(Norm::l1, replicate)
        .threshold(100, 255, binary);
}

void blur_edges_apart(const Frame& f, Between& t) {
    to_gray(f.in[0], t.a, rgb, f.stream);
    gaussian_blur(t.a, t.b, 5, replicate, f.stream);
    sobel_magnitude(t.b, t.a, Norm::l1, replicate, f.stream);
    threshold(t.a, f.out, 100, 255, binary, f.stream);
}

Pipeline color_key() {
    return hsv().in_range({50, 60, 70}, {120, 240, 250});
}

void color_key_apart(const Frame& f, Between& t) {
    to_hsv(f.in[0], t.input, rgb, HueRange::full, f.stream);
    in_range(t.input, f.out, {50, 60, 70}, {120, 240, 250}, f.stream);
}

// An opening, and then a closing.
Pipeline key_clean() {
    return color_key().erode(3, replicate).dilate(3, replicate).dilate(5, replicate).erode(5, replicate);
}

void key_clean_apart(const Frame& f, Between& t) {
    color_key_apart({f.in, t.a, f.stream}, t);
    erode(t.a, t.b, 3, replicate, f.stream);
    dilate(t.b, t.a, 3, replicate, f.stream);
    dilate(t.a, t.b, 5, replicate, f.stream);
    erode(t.b, f.out, 5, replicate, f.stream);
}

Pipeline unsharp() {
    Pipeline pipeline(u8c3);
    return pipeline.gaussian_blur(5, replicate).blend(pipeline.source(), -0.5, 1.5);
}

void unsharp_apart(const Frame& f, Between& t) {
    gaussian_blur(f.in[0], t.a, 5, replicate, f.stream);
    blend(t.a, f.in[0], f.out, -0.5, 1.5, f.stream);
}

Pipeline blur7_threshold() {
    return Pipeline(u8c1).gaussian_blur(7, replicate).threshold(100, 255, binary);
}

void blur7_threshold_apart(const Frame& f, Between& t) {
    gaussian_blur(f.in[0], t.a, 7, replicate, f.stream);
    threshold(t.a, f.out, 100, 255, binary, f.stream);
}

Pipeline arithmetic() {
    return Pipeline(u8c3).subtract({10, 20, 30}).multiply({10, 20, 30}, Scale{4}).add({10, 20, 30}).invert();
}

void arithmetic_apart(const Frame& f, Between& t) {
    subtract(f.in[0], {10, 20, 30}, t.a, f.stream);
    multiply(t.a, {10, 20, 30}, t.b, Scale{4}, f.stream);
    add(t.b, {10, 20, 30}, t.a, f.stream);
    invert(t.a, f.out, f.stream);
}

template <int Side>
Case blurred_bytes(const char* name) {
    return fused(name, u8c3, Pipeline(u8c3).invert().gaussian_blur(Side).add(10),
                 [](const Frame& f, Between& t) {
                     invert(f.in[0], t.a, f.stream);
                     gaussian_blur(t.a, t.b, Side, f.stream);
                     add(t.b, 10, f.out, f.stream);
                 });
}

Case blurred_floats(const char* name) {
    return fused(name, f32c1, Pipeline(f32c1).square().gaussian_blur(5).sqrt(),
                 [](const Frame& f, Between& t) {
                     square(f.in[0], t.a, f.stream);
                     gaussian_blur(t.a, t.b, 5, f.stream);
                     sqrt(t.b, f.out, f.stream);
                 });
}

// Its halo costs about what the trips through memory save, so it shows whether the planner cuts well.
Case blurred_four_times(const char* name) {
    return fused(name, u8c1,
                 Pipeline(u8c1).gaussian_blur(7).gaussian_blur(7).gaussian_blur(7).gaussian_blur(7),
                 [](const Frame& f, Between& t) {
                     gaussian_blur(f.in[0], t.a, 7, f.stream);
                     gaussian_blur(t.a, t.b, 7, f.stream);
                     gaussian_blur(t.b, t.a, 7, f.stream);
                     gaussian_blur(t.a, f.out, 7, f.stream);
                 });
}

}  // namespace

std::vector<Case> chains() {
    const Case sharp_edges = fused("fused_edges_u8c3", u8c3, edges(), edges_apart);
    const Case soft_edges = fused("fused_blur_edges_u8c3", u8c3, blur_edges(), blur_edges_apart);
    return {
        sharp_edges,
        unaligned(sharp_edges),
        soft_edges,
        unaligned(soft_edges),
        fused("fused_color_key_u8c3", u8c3, color_key(), color_key_apart),
        fused("fused_key_clean_u8c3", u8c3, key_clean(), key_clean_apart),
        fused("fused_unsharp_u8c3", u8c3, unsharp(), unsharp_apart),
        fused("fused_blur7_threshold_u8c1", u8c1, blur7_threshold(), blur7_threshold_apart),
        fused("fused_arithmetic_u8c3", u8c3, arithmetic(), arithmetic_apart),
        blurred_bytes<5>("fused_blur_u8c3"),
        blurred_floats("fused_blur_f32c1"),
        blurred_bytes<7>("fused_blur7_u8c3"),
        blurred_four_times("fused_four_blur7_u8c1"),
        from_host("host_pageable_hsv_u8c3", hsv(), Memory::host),
        from_host("host_pinned_hsv_u8c3", hsv(), Memory::pinned),
        from_host("host_pageable_edges_u8c3", edges(), Memory::host),
        from_host("host_pinned_edges_u8c3", edges(), Memory::pinned),
    };
}

}  // namespace cuimg::bench
