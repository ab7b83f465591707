// The best that NPP can do for the jobs of cases/recipe_cases.cpp. Its calls do less wherever it has no
// equal: its Canny has no full hysteresis, its resize is not Pillow's, and it does not measure the blobs.
#include <array>
#include <memory>

#include "bench/cases/object_cases.hpp"
#include "bench/cases/recipe_cases.hpp"
#include "bench/cases/video_cases.hpp"
#include "bench/npp/chain.hpp"
#include "examples/recipes/camera.hpp"
#include "examples/recipes/classifier.hpp"
#include "examples/recipes/inspection.hpp"
#include "examples/recipes/lanes.hpp"

namespace cuimg::bench {
namespace {

std::shared_ptr<Image> device_image(Size size, Format format) {
    return std::make_shared<Image>(size, format, Memory::device);
}

// The turn may be a call of its own, or part of the maps.
enum class Turning { by_rotate, by_transpose_and_mirror, in_the_maps };

Call camera_calls(const Frame& model, Turning turning, const NppStreamContext& context) {
    const Size size = model.in[0].size();
    const Size upright{size.height, size.width};
    const Size mapped = turning == Turning::in_the_maps ? upright : size;
    const Image map = turning == Turning::in_the_maps ? recipes::upright_map(size, Memory::device)
                                                      : recipes::lens_map(size, Memory::device);
    const auto map_x = device_image(mapped, f32c1);
    const auto map_y = device_image(mapped, f32c1);
    split(map, {*map_x, *map_y});
    StreamRef().synchronize();
    return [=, rgb = device_image(size, u8c3), flat = device_image(mapped, u8c3),
            turned = device_image(upright, u8c3)](const Frame& f) {
        check(nppiYCbCr422ToRGB_8u_C2C3R_Ctx(f.in[0].row<Npp8u>(0), step(f.in[0]), rgb->row<Npp8u>(0),
                                             step(*rgb), size_of(*rgb), context));
        check(nppiRemap_8u_C3R_Ctx(rgb->row<Npp8u>(0), size_of(*rgb), step(*rgb), all_of(*rgb),
                                   map_x->row<Npp32f>(0), step(*map_x), map_y->row<Npp32f>(0), step(*map_y),
                                   flat->row<Npp8u>(0), step(*flat), size_of(*flat), NPPI_INTER_LINEAR,
                                   context));
        auto* const to = turned->row<Npp8u>(0);
        if (turning == Turning::by_rotate) {
            check(nppiRotate_8u_C3R_Ctx(flat->row<Npp8u>(0), size_of(*flat), step(*flat), all_of(*flat), to,
                                        step(*turned), all_of(*turned), -90, size.height - 1, 0,
                                        NPPI_INTER_NN, context));
        } else if (turning == Turning::by_transpose_and_mirror) {
            check(nppiTranspose_8u_C3R_Ctx(flat->row<Npp8u>(0), step(*flat), to, step(*turned),
                                           size_of(*flat), context));
            check(nppiMirror_8u_C3IR_Ctx(to, step(*turned), size_of(*turned), NPP_VERTICAL_AXIS, context));
        }
        // One matrix does both the white balance and BT.601.
        Npp32f twist[3][4]{
            {0.257F, 0.504F, 0.098F, 16}, {-0.148F, -0.291F, 0.439F, 128}, {0.439F, -0.368F, -0.071F, 128}};
        for (int i = 0; i < 9; ++i) twist[i / 3][i % 3] *= static_cast<Npp32f>(recipes::white_balance[i % 3]);
        const Nv12View out = nv12_in(f.out, upright);
        std::array planes{out.luma.row<Npp8u>(0), out.chroma.row<Npp8u>(0)};
        std::array steps{step(out.luma), step(out.chroma)};
        check(nppiRGBToNV12_8u_ColorTwist32f_C3P2R_Ctx(
            turning == Turning::in_the_maps ? flat->row<Npp8u>(0) : to, step(*turned), planes.data(),
            steps.data(), size_of(*turned), twist, context));
    };
}

Route lanes_route(const Frame& model, const Stream& stream, const NppStreamContext& context) {
    const Homography view = recipes::birds_eye_view(model.out.size());
    const Route edges = object_routes("canny_u8c1", context).at(0);
    const auto chain = std::make_shared<Chain>(model, stream, context);
    chain->then("to_gray", u8c1).then("gaussian5", u8c1).then(edges.call, u8c1);
    chain->then(
        [=](const Frame& f) {
            check(nppiWarpPerspective_8u_C1R_Ctx(f.in[0].row<Npp8u>(0), size_of(f.in[0]), step(f.in[0]),
                                                 all_of(f.in[0]), f.out.row<Npp8u>(0), step(f.out),
                                                 all_of(f.out), view.rows, NPPI_INTER_LINEAR, context));
        },
        u8c1);
    Route route{"four calls", [chain](const Frame& f) { chain->run(f); }};
    // NPP weighs the channels as RGB, but those of this scene are all alike.
    route.definition = [=](const Frame& f) {
        Pipeline(u8c3)
            .to_gray(ChannelOrder::rgb)
            .gaussian_blur(5)
            .canny(npp_canny_thresholds)
            .warp_perspective(view)
            .run(f.in[0], f.out, f.stream);
    };
    return route;
}

Call classifier_calls(const Frame& model, const NppStreamContext& context) {
    const Size size = model.in[0].size();
    const Size item = recipes::classifier_size;
    const int side = size.height * item.height / recipes::shorter_side;
    const NppiRect crop{(size.width - side) / 2, (size.height - side) / 2, side, side};
    Image colors({256, 1}, u8c3, Memory::host);
    fill(colors, 0);
    int index = 0;
    for (const Scalar& color : recipes::class_colors().colors) fill(colors.roi({index++, 0, 1, 1}), color);
    const auto palette = std::make_shared<Image>(upload(colors));
    StreamRef().synchronize();
    return [=, small = device_image(item, u8c3), planes = device_image({item.width, 3 * item.height}, u8c1),
            classes = device_image(size, u8c1), colored = device_image(size, u8c3)](const Frame& f) {
        const auto* const frame = f.in[0].row<Npp8u>(0);
        check(nppiResize_8u_C3R_Ctx(frame, step(f.in[0]), size_of(f.in[0]), crop, small->row<Npp8u>(0),
                                    step(*small), size_of(*small), all_of(*small), NPPI_INTER_SUPER,
                                    context));
        const std::array bgr{planes->row<Npp8u>(2 * item.height), planes->row<Npp8u>(item.height),
                             planes->row<Npp8u>(0)};
        check(nppiCopy_8u_C3P3R_Ctx(small->row<Npp8u>(0), step(*small), bgr.data(), step(*planes),
                                    size_of(*small), context));
        const ImageView tensor = tensor_item_in(f);
        for (int c = 0; c < 3; ++c) {
            const auto normalized = [&](double x) {
                return static_cast<float>((x - imagenet_normalization.mean[c]) /
                                          imagenet_normalization.deviation[c]);
            };
            check(nppiScale_8u32f_C1R_Ctx(bgr.at(2 - c), step(*planes), tensor.row<Npp32f>(c * item.height),
                                          step(tensor), size_of(*small), normalized(0), normalized(1),
                                          context));
        }

        check(nppiResize_8u_C1R_Ctx(f.in[1].row<Npp8u>(0), step(f.in[1]), size_of(f.in[1]), all_of(f.in[1]),
                                    classes->row<Npp8u>(0), step(*classes), size_of(*classes),
                                    all_of(*classes), NPPI_INTER_NN, context));
        check(nppiLUTPalette_8u24u_C1R_Ctx(classes->row<Npp8u>(0), step(*classes), colored->row<Npp8u>(0),
                                           step(*colored), size_of(*classes), palette->row<Npp8u>(0), 8,
                                           context));
        check(nppiAlphaCompC_8u_C3R_Ctx(colored->row<Npp8u>(0), step(*colored), 128, frame, step(f.in[0]),
                                        128, f.out.row<Npp8u>(0), step(f.out), size_of(*classes),
                                        NPPI_OP_ALPHA_PLUS, context));
    };
}

Call flat_field_calls(Size size, const NppStreamContext& context) {
    return [context, dark = std::make_shared<Image>(dark_frame(size, Memory::device)),
            gain = std::make_shared<Image>(gain_frame(size, Memory::device)),
            signal = device_image(size, u16c1), floats = device_image(size, f32c1)](const Frame& f) {
        const NppiSize all = size_of(f.out);
        check(nppiSub_16u_C1RSfs_Ctx(dark->row<Npp16u>(0), step(*dark), f.in[0].row<Npp16u>(0), step(f.in[0]),
                                     signal->row<Npp16u>(0), step(*signal), all, 0, context));
        check(nppiConvert_16u32f_C1R_Ctx(signal->row<Npp16u>(0), step(*signal), floats->row<Npp32f>(0),
                                         step(*floats), all, context));
        check(nppiMul_32f_C1IR_Ctx(gain->row<Npp32f>(0), step(*gain), floats->row<Npp32f>(0), step(*floats),
                                   all, context));
        check(nppiConvert_32f8u_C1R_Ctx(floats->row<Npp32f>(0), step(*floats), f.out.row<Npp8u>(0),
                                        step(f.out), all, NPP_RND_NEAR, context));
    };
}

Call inspection_calls(const Frame& model, const Stream& stream, const NppStreamContext& context) {
    const std::string speck = std::to_string(recipes::speck_side);
    const auto chain = std::make_shared<Chain>(model, stream, context);
    chain->then(flat_field_calls(model.out.size(), context), u8c1)
        .then(named_call("demosaic_u8", context), u8c3);
    chain->then("to_gray", u8c1).then("median3", u8c1);
    threshold_adaptively(*chain, recipes::part_level);
    chain->then(("erode" + speck).c_str(), u8c1).then(("dilate" + speck).c_str(), u8c1);
    return [chain, label = object_routes("label_u8c1", context).at(0).call,
            labels = device_image(model.out.size(), {Type::s32, 1})](const Frame& f) {
        chain->run(f);
        label({{f.out}, *labels, f.stream});
    };
}

}  // namespace

std::vector<Route> recipe_routes(const std::string& name, const Frame& model, const Stream& stream,
                                 const NppStreamContext& context) {
    if (name == "job_camera") {
        return {
            {"four calls, with nppiRotate", camera_calls(model, Turning::by_rotate, context)},
            {"five calls, with nppiTranspose",
             camera_calls(model, Turning::by_transpose_and_mirror, context)},
            {"three calls, with the turn in the maps", camera_calls(model, Turning::in_the_maps, context)}};
    }
    if (name == "job_lanes") return {lanes_route(model, stream, context)};
    if (name == "job_classifier") return {{"eight calls", classifier_calls(model, context)}};
    if (name == "job_inspection") return {{"a chain of calls", inspection_calls(model, stream, context)}};
    return {};
}

}  // namespace cuimg::bench
