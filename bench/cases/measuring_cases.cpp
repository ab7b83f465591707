// The pipelines whose steps read a measurement of their own image.
#include "bench/cases/cases.hpp"
#include "bench/harness/random_image.hpp"

namespace cuimg::bench {
namespace {

Case of_pipeline(const char* name, Format input, const Pipeline& pipeline) {
    return {name, {input}, pipeline.output_format(), [pipeline](const Frame& f) {
                pipeline.run(f.in[0], f.out, scratch_for(f).scratch, f.stream);
            }};
}

Case white_balance() {
    Pipeline p(u8c3);
    const auto in = p.source();
    const auto mean = p.mean();
    return of_pipeline(
        "fused_white_balance_u8c3", u8c3,
        p.compute(Type::u8, {in[0] * (mean[1] / mean[0]), in[1], in[2] * (mean[1] / mean[2])}));
}

// The drawn scene, with noise in the four bits that it lacks.
void draw_twelve_bit_scene(ImageView image) {
    Image scene(image.size(), u8c1, Memory::device);
    draw_scene(scene);
    Pipeline p(u8c1, Fusion::off);
    const auto coarse = p.convert(Type::u16, 16, 0).keep();
    p.from(p.add_input(u16c1)).bitwise_and(15).add(coarse).run({scene, image}, image);
    StreamRef().synchronize();
}

Case stretch() {
    Pipeline p(u16c1);
    const auto ends = p.percentiles({1, 99});
    const Expr black = ends[0][0];
    Case made = of_pipeline("fused_stretch_u16c1", u16c1,
                            p.compute(Type::u8, {(p.source()[0] - black) * (255 / (ends[1][0] - black))}));
    made.draw = draw_twelve_bit_scene;
    return made;
}

Case otsu() {
    Case made = of_pipeline("fused_otsu_u8c1", u8c1, Pipeline(u8c1).otsu_threshold());
    made.draw = draw_scene;
    return made;
}

}  // namespace

std::vector<Case> measuring_cases() {
    return {white_balance(), stretch(), otsu()};
}

}  // namespace cuimg::bench
