// The pipelines in which steps that move pixels share a kernel with others.
#include <map>
#include <memory>

#include "bench/cases/cases.hpp"
#include "bench/cases/video_cases.hpp"

namespace cuimg::bench {
namespace {

// Makes a pipeline for each size of the source, and runs it with a Scratch.
class SizedPipelines {
public:
    explicit SizedPipelines(Pipeline (*make)(Size)) : make_(make) {}

    void run(const Frame& f, const InputImages& inputs, const OutputImages& outputs) const {
        const Size size = f.in[0].size();
        auto known = made_->find({size.width, size.height});
        if (known == made_->end())
            known = made_->emplace(std::pair(size.width, size.height), make_(size)).first;
        known->second.run(inputs, outputs, scratch_for(f).scratch, f.stream);
    }

private:
    Pipeline (*make_)(Size);
    std::shared_ptr<std::map<std::pair<int, int>, Pipeline>> made_ =
        std::make_shared<std::map<std::pair<int, int>, Pipeline>>();
};

Case of_colors(const char* name, Size (*output)(Size), Pipeline (*make)(Size)) {
    return resampling(shaped(
        name,
        [=](Size size) {
            return Shapes{{{size, u8c3}}, {output(size), make(size).output_format()}};
        },
        [pipelines = SizedPipelines(make)](const Frame& f) { pipelines.run(f, f.in[0], f.out); }));
}

Size unchanged(Size size) {
    return size;
}
Size turned(Size size) {
    return {size.height, size.width};
}
Size halved(Size size) {
    return {size.width / 2, size.height / 2};
}

Pipeline from_nv12_frame() {
    Pipeline pipeline(u8c1);
    pipeline.from_nv12(pipeline.add_input(u8c2), rgb, video);
    return pipeline;
}

Case scaling_nv12() {
    const SizedPipelines pipelines([](Size size) -> Pipeline {
        return from_nv12_frame().resize(by_bilinear.of(size), Interpolation::bilinear).to_nv12(rgb, video);
    });
    return resampling(shaped(
        "fused_nv12_scale",
        [](Size size) {
            const Size scaled = by_bilinear.of(size);
            return Shapes{
                nv12_frames(size, 1),
                {{2 * chroma_size(scaled).width, scaled.height + chroma_size(scaled).height}, u8c1}};
        },
        [=](const Frame& f) {
            const Nv12View out = nv12_in(f.out, by_bilinear.of(f.in[0].size()));
            pipelines.run(f, {f.in[0], f.in[1]}, {out.luma, out.chroma});
        }));
}

Case shrinking_nv12_to_a_tensor() {
    static constexpr TensorShape shape{{640, 360}, {Type::f16, 3}};
    const SizedPipelines pipelines([](Size /*size*/) -> Pipeline {
        return from_nv12_frame().to_tensor(rgb, shape,
                                           {imagenet_normalization, Interpolation::pillow_bilinear});
    });
    return resampling(shaped(
        "fused_nv12_pillow_tensor",
        [](Size size) {
            return Shapes{nv12_frames(size, 1), {{shape.size.width, 3 * shape.size.height}, {Type::f16, 1}}};
        },
        [=](const Frame& f) {
            pipelines.run(f, {f.in[0], f.in[1]}, f.out);
        }));
}

}  // namespace

std::vector<Case> fused_geometry_cases() {
    return {
        scaling_nv12(),
        shrinking_nv12_to_a_tensor(),
        of_colors("fused_flip_gray_u8c3", unchanged,
                  [](Size) -> Pipeline { return Pipeline(u8c3).flip(Flip::left_right).to_gray(rgb); }),
        of_colors("fused_gain_turn_u8c3", turned,
                  [](Size) -> Pipeline {
                      return Pipeline(u8c3).scale_channels({1.1, 1.0, 0.9}).rotate(Turn::clockwise).invert();
                  }),
        of_colors("fused_halve_gray_u8c3", halved,
                  [](Size size) -> Pipeline {
                      return Pipeline(u8c3).resize(halved(size), Interpolation::area).to_gray(rgb);
                  }),
        of_colors("fused_gray_warp_u8c3", unchanged,
                  [](Size size) -> Pipeline {
                      return Pipeline(u8c3)
                          .to_gray(rgb)
                          .warp_affine(rotation_about({size.width / 2.0, size.height / 2.0}, 7))
                          .threshold(100, 255, ThresholdMode::binary);
                  }),
    };
}

}  // namespace cuimg::bench
