// The cases that are formulas, or pipelines with branches or several inputs.
#include <memory>

#include "bench/cases/cases.hpp"
#include "bench/cases/video_cases.hpp"

namespace cuimg::bench {
namespace {

Call running_on_all_inputs(const Pipeline& pipeline) {
    return [pipeline](const Frame& f) {
        InputImages inputs;
        inputs.views = f.in;
        pipeline.run(inputs, f.out, f.stream);
    };
}

Case of_formula(const char* name, const std::vector<Format>& inputs, const Pipeline& pipeline) {
    return {name, inputs, pipeline.output_format(), running_on_all_inputs(pipeline)};
}

Case ndvi() {
    const Format bands{Type::u16, 2};
    Pipeline p(bands);
    const auto in = p.source();
    return of_formula("formula_ndvi_u16c2", {bands},
                      p.compute(Type::f32, {(in[0] - in[1]) / (in[0] + in[1] + 1)}));
}

Case flat_field() {
    Pipeline p(u16c1);
    const auto raw = p.source();
    const auto dark = p.add_input(u16c1);
    const auto gain = p.add_input(f32c1);
    return of_formula("formula_flat_field_u16c1", {u16c1, u16c1, f32c1},
                      p.compute(Type::u8, {(raw[0] - dark[0]) * gain[0]}));
}

Case sobel_formula() {
    Pipeline p(u8c1);
    const auto at = [in = p.source()](int dx, int dy) { return in.at(dx, dy)[0]; };
    const Expr dx = at(1, -1) + 2 * at(1, 0) + at(1, 1) - at(-1, -1) - 2 * at(-1, 0) - at(-1, 1);
    const Expr dy = at(-1, 1) + 2 * at(0, 1) + at(1, 1) - at(-1, -1) - 2 * at(0, -1) - at(1, -1);
    return of_formula("formula_sobel_u8c1", {u8c1}, p.compute(Type::u8, {abs(dx) + abs(dy)}));
}

// The images between direct calls.
struct GraphImages {
    Image color;
    Image a;
    Image b;
    Image c;
};

auto apart_by(void (*calls)(const Frame&, GraphImages&)) {
    return [calls](Size size, Memory memory) -> Call {
        const auto images = std::make_shared<GraphImages>(GraphImages{
            {size, u8c3, memory}, {size, u8c1, memory}, {size, u8c1, memory}, {size, u8c1, memory}});
        return [=](const Frame& f) { calls(f, *images); };
    };
}

Case difference_of_gaussians() {
    Pipeline p(u8c3);
    const auto gray = p.to_gray(rgb).keep();
    const auto wide = p.gaussian_blur(7).keep();
    p.from(gray).gaussian_blur(3).absdiff(wide);
    Case made{"fused_dog_u8c3", {u8c3}, u8c1, running_on_all_inputs(p)};
    made.apart = apart_by([](const Frame& f, GraphImages& t) {
        to_gray(f.in[0], t.a, rgb, f.stream);
        gaussian_blur(t.a, t.b, 7, f.stream);
        gaussian_blur(t.a, t.c, 3, f.stream);
        absdiff(t.c, t.b, f.out, f.stream);
    });
    return made;
}

Case edges_of_nv12() {
    Pipeline p(u8c1);
    p.from_nv12(p.add_input(u8c2), rgb, video)
        .to_gray(rgb)
        .sobel_magnitude(Norm::l1)
        .threshold(100, 255, ThresholdMode::binary);
    Case made = shaped(
        "fused_nv12_edges",
        [](Size size) {
            return Shapes{nv12_frames(size, 1), {size, u8c1}};
        },
        running_on_all_inputs(p));
    made.apart = apart_by([](const Frame& f, GraphImages& t) {
        from_nv12({f.in[0], f.in[1]}, t.color, rgb, video, f.stream);
        to_gray(t.color, t.a, rgb, f.stream);
        sobel_magnitude(t.a, t.b, Norm::l1, f.stream);
        threshold(t.b, f.out, 100, 255, ThresholdMode::binary, f.stream);
    });
    return made;
}

}  // namespace

std::vector<Case> graphs() {
    return {ndvi(), flat_field(), sobel_formula(), difference_of_gaussians(), edges_of_nv12()};
}

}  // namespace cuimg::bench
