#include "bench/cases/recipe_cases.hpp"

#include <map>
#include <memory>

#include "bench/cases/video_cases.hpp"
#include "bench/harness/random_image.hpp"
#include "examples/recipes/camera.hpp"
#include "examples/recipes/classifier.hpp"
#include "examples/recipes/inspection.hpp"
#include "examples/recipes/lanes.hpp"

namespace cuimg::bench {
namespace {

constexpr Size item_size{recipes::classifier_size.width, 3 * recipes::classifier_size.height};
constexpr std::size_t item_row_bytes = item_size.width * sizeof(float);

Image of_formula(Size size, Type type, Memory memory, const Expr& value) {
    Image image(size, {type, 1}, memory);
    fill(image, 0);
    Pipeline(image.format()).compute(type, {value}).run(image, image);
    StreamRef().synchronize();
    return image;
}

// A `Job` is made from the first frame of each width in each kind of memory, and then takes frame after
// frame.
template <class Job>
Case recipe(const std::string& name, const std::function<Shapes(Size)>& shapes, Drawing draw) {
    Case made = shaped(
        name, shapes, [jobs = std::make_shared<std::map<std::pair<Memory, int>, Job>>()](const Frame& f) {
            jobs->try_emplace({f.out.memory(), f.in[0].width()}, f.in[0].size(), f.out.memory())
                .first->second.run(f);
        });
    made.launching = Launching::on_a_plain_stream;
    made.draw = draw;
    return made;
}

struct CameraJob {
    Pipeline pipeline = recipes::camera_to_encoder();
    Image map;
    Scratch scratch;

    CameraJob(Size size, Memory memory) : map(recipes::upright_map(size, memory)), scratch(memory) {}

    void run(const Frame& f) {
        const Nv12View out = nv12_in(f.out, map.size());
        pipeline.run({f.in[0], map}, {out.luma, out.chroma}, scratch, f.stream);
    }
};

// With a lens that bends the other way, the map leaves the frame near its corners.
struct BlackCornersJob : CameraJob {
    BlackCornersJob(Size size, Memory memory) : CameraJob(size, memory) {
        Calibration lens = recipes::lens_of(size);
        lens.coefficients = {0.1, 0.08, 0, 0};
        Image sideways(size, map.format(), memory);
        undistortion_map(lens, sideways);
        rotate(sideways, map, Turn::clockwise);
        StreamRef().synchronize();
    }
};

struct LanesJob {
    Pipeline pipeline;
    Scratch scratch;

    LanesJob(Size size, Memory memory) : pipeline(recipes::lane_edges(size)), scratch(memory) {}

    void run(const Frame& f) { pipeline.run(f.in[0], f.out, scratch, f.stream); }
};

struct ClassifierJob {
    Pipeline input = recipes::classifier_input();
    Pipeline overlay = recipes::segmentation_overlay();
    Scratch scratch;

    ClassifierJob(Size /*size*/, Memory memory) : scratch(memory) {}

    void run(const Frame& f) {
        input.run(f.in[0], tensor_item_in(f), scratch, f.stream);
        overlay.run({f.in[0], f.in[1]}, overlay_in(f), scratch, f.stream);
    }
};

struct InspectionJob {
    Pipeline pipeline = recipes::parts_mask();
    Image dark;
    Image gain;
    Scratch scratch;
    Pending<Blobs> parts;

    InspectionJob(Size size, Memory memory)
        : dark(dark_frame(size, memory)),
          gain(gain_frame(size, memory)),
          scratch(memory),
          parts(memory, BlobRoom{1000}) {}

    void run(const Frame& f) {
        pipeline.run({f.in[0], dark, gain}, f.out, scratch, f.stream);
        find_blobs(f.out, parts, {recipes::part_areas, UsingScratch{scratch}}, f.stream);
    }
};

// The road's edges come from one gray scene, and not from three unrelated ones.
void draw_gray_scene(ImageView image) {
    Image gray(image.size(), u8c1, Memory::device);
    draw_texture(gray);
    Pipeline(u8c1).map_channels({0, 0, 0}).run(gray, image);
    StreamRef().synchronize();
}

void draw_raw_scene(ImageView image) {
    Image gray(image.size(), u8c1, Memory::device);
    draw_scene(gray);
    convert(gray, image, 15, 64);
    StreamRef().synchronize();
}

}  // namespace

Image dark_frame(Size frame, Memory memory) {
    return of_formula(frame, Type::u16, memory, 60 + Expr::x() / 256);
}

Image gain_frame(Size frame, Memory memory) {
    return of_formula(frame, Type::f32, memory, 0.06 + Expr::y() * 1e-5);
}

ImageView overlay_in(const Frame& frame) {
    return frame.out.roi({0, 0, frame.in[0].width(), frame.in[0].height()});
}

ImageView tensor_item_in(const Frame& frame) {
    return {frame.out.row<char>(frame.in[0].height()), item_size, item_row_bytes, f32c1, frame.out.memory()};
}

std::vector<Case> recipe_cases() {
    const auto camera = [](Size s) {
        return Shapes{{{s, {Type::u8, 2}}}, {{s.height, s.width * 3 / 2}, u8c1}};
    };
    const auto lanes = [](Size s) { return Shapes{{{s, u8c3}}, {s, u8c1}}; };
    const auto classifier = [](Size s) {
        const int tensor_rows = static_cast<int>(item_row_bytes) * item_size.height / (3 * s.width) + 1;
        return Shapes{{{s, u8c3}, {{s.width / 8, s.height / 8}, u8c1}},
                      {{s.width, s.height + tensor_rows}, u8c3}};
    };
    const auto inspection = [](Size s) { return Shapes{{{s, u16c1}}, {s, u8c1}}; };
    Case classifying = recipe<ClassifierJob>("job_classifier", classifier, draw_scene);
    classifying.make_maps = [](const std::vector<ImageView>& classes) {
        const auto colors = static_cast<double>(recipes::class_colors().colors.size());
        convert(random_image(classes[0].size(), u8c1, 1), classes[0], (colors - 1) / 255, 0);
        StreamRef().synchronize();
    };
    return {recipe<CameraJob>("job_camera", camera, draw_scene),
            recipe<BlackCornersJob>("job_camera_black_corners", camera, draw_scene),
            recipe<LanesJob>("job_lanes", lanes, draw_gray_scene), classifying,
            recipe<InspectionJob>("job_inspection", inspection, draw_raw_scene)};
}

}  // namespace cuimg::bench
