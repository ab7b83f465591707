// Canny, components and contrast. Their time depends on the pixels, so each runs on a scene and on the worst
// inputs.
#include "bench/cases/object_cases.hpp"

#include "bench/cases/shaped_cases.hpp"
#include "bench/harness/random_image.hpp"

namespace cuimg::bench {
namespace {

constexpr Format label_format{Type::s32, 1};

// `is_set(x, y)` is a formula.
template <class IsSet>
void draw_pattern(ImageView image, const IsSet& is_set) {
    Pipeline(u8c1).compute(Type::u8, {select(is_set(Expr::x(), Expr::y()), 255, 0)}).run(image, image);
    StreamRef().synchronize();
}

Expr remainder_of(const Expr& x, int divisor) {
    return x - divisor * floor(x / divisor);
}

Expr winds(const Expr& along, const Expr& line, int length) {
    return remainder_of(line, 2) == 0 || along == select(remainder_of(line, 4) == 1, length - 1, 0);
}

void draw_winding_rows(ImageView image) {
    draw_pattern(image, [&](const Expr& x, const Expr& y) { return winds(x, y, image.width()); });
}

void draw_winding_columns(ImageView image) {
    draw_pattern(image, [&](const Expr& x, const Expr& y) { return winds(y, x, image.height()); });
}

void draw_checkerboard(ImageView image) {
    draw_pattern(image, [](const Expr& x, const Expr& y) { return remainder_of(x + y, 2) == 0; });
}

// Its squares are 2 x 2, as a 3 x 3 Sobel finds no gradient between squares of one pixel.
void draw_wide_checkerboard(ImageView image) {
    draw_pattern(image, [](const Expr& x, const Expr& y) {
        return remainder_of(floor(x / 2) + floor(y / 2), 2) == 0;
    });
}

void draw_full(ImageView image) {
    draw_pattern(image, [](const Expr& x, const Expr& /*y*/) { return x >= 0; });
}

// A million at 4K.
void draw_dots(ImageView image) {
    draw_pattern(image, [](const Expr& x, const Expr& y) {
        return remainder_of(x, 4) < 2 && remainder_of(y, 2) == 0;
    });
}

void draw_half_set(ImageView image) {
    threshold(random_image(image.size(), u8c1, 1), image, 127, 255, ThresholdMode::binary);
    StreamRef().synchronize();
}

void draw_objects(ImageView image) {
    draw_scene(image);
    threshold(image, image, 127, 255, ThresholdMode::binary);
    StreamRef().synchronize();
}

// A faint band that winds through the image, and is strong only at its start.
void draw_faint_band(ImageView image) {
    constexpr int band = 4;
    const int length = image.width() / band - 2;
    draw_pattern(image, [&](const Expr& x, const Expr& y) {
        const Expr along = floor(x / band) - 1;
        return along >= 0 && along < length && y >= band && winds(along, floor(y / band) - 1, length);
    });
    minimum(image, 20, image);
    fill(image.roi({band, band, band, band}), 60);
    StreamRef().synchronize();
}

// A case whose u8c1 input shows a drawing, or noise if `draw` is null.
Case drawn(const std::string& name, Drawing draw, Format output, Call call) {
    Case made{name, {u8c1}, output, std::move(call)};
    made.draw = draw;
    return made;
}

Case labelling(const std::string& name, Drawing draw, Connectivity connectivity = Connectivity::eight) {
    Case made = drawn(name, draw, label_format, [connectivity](const Frame& f) {
        label_components(f.in[0], f.out, {connectivity, scratch_for(f)}, f.stream);
    });
    made.gives_labels = true;
    return made;
}

// It writes the labels too, which are what is checked.
Case finding_blobs(const std::string& name, Drawing draw, AreaRange areas = {}) {
    static Pending<Blobs> found(Memory::device, BlobRoom{1 << 20});
    return drawn(name, draw, label_format, [areas](const Frame& f) {
        const BlobOptions options{LabelImage{f.out}, areas, scratch_for(f)};
        if (f.out.memory() == Memory::device) return find_blobs(f.in[0], found, options, f.stream);
        find_blobs(f.in[0], BlobRoom{0}, options);
    });
}

Case finding_edges(const std::string& name, Drawing draw) {
    return drawn(name, draw, u8c1,
                 [](const Frame& f) { canny(f.in[0], f.out, canny_thresholds, scratch_for(f), f.stream); });
}

Case projecting(const std::string& name, void (*project)(ConstImageView, ImageView, StreamRef),
                Size (*line)(Size)) {
    return shaped(
        name,
        [line](Size size) {
            return Shapes{{{size, u8c1}}, {line(size), label_format}};
        },
        [project](const Frame& f) { project(f.in[0], f.out, f.stream); });
}

}  // namespace

std::vector<Case> object_cases() {
    const auto equalizing = [](const Frame& f) { equalize(f.in[0], f.out, scratch_for(f), f.stream); };
    const auto clipping = [](const Frame& f) { clahe(f.in[0], f.out, {2}, scratch_for(f), f.stream); };
    std::vector<Case> cases{
        finding_edges("canny_u8c1", draw_texture),
        finding_edges("canny_noise_u8c1", nullptr),
        finding_edges("canny_checkerboard_u8c1", draw_wide_checkerboard),
        finding_edges("canny_full_u8c1", draw_full),
        finding_edges("canny_winding_u8c1", draw_faint_band),
        labelling("label_four_u8c1", draw_objects, Connectivity::four),
        labelling("label_four_noise_u8c1", draw_half_set, Connectivity::four),
        labelling("label_four_checkerboard_u8c1", draw_checkerboard, Connectivity::four),
        finding_blobs("blobs_million_u8c1", draw_dots),
        finding_blobs("blobs_large_u8c1", draw_objects, AreaRange{50}),
        drawn("keep_components_u8c1", draw_objects, u8c1,
              [](const Frame& f) { keep_components(f.in[0], f.out, {50}, scratch_for(f), f.stream); }),
        drawn("fill_holes_u8c1", draw_objects, u8c1,
              [](const Frame& f) { fill_holes(f.in[0], f.out, scratch_for(f), f.stream); }),
        drawn("equalize_u8c1", draw_scene, u8c1, equalizing),
        drawn("equalize_noise_u8c1", nullptr, u8c1, equalizing),
        drawn("clahe_u8c1", draw_scene, u8c1, clipping),
        drawn("clahe_noise_u8c1", nullptr, u8c1, clipping),
        projecting("row_sums_u8c1", row_sums,
                   [](Size size) {
                       return Size{1, size.height};
                   }),
        projecting("column_sums_u8c1", column_sums,
                   [](Size size) {
                       return Size{size.width, 1};
                   }),
        measuring<Histogram>("histogram_u16c1", u16c1, histogram),
        measuring<MinMaxPlaces>("min_max_places_u8c1", u8c1, min_max_places),
    };
    for (const auto& [variant, draw] : {std::pair<std::string, Drawing>{"", draw_objects},
                                        {"_noise", draw_half_set},
                                        {"_checkerboard", draw_checkerboard},
                                        {"_full", draw_full},
                                        {"_winding", draw_winding_columns},
                                        {"_winding_rows", draw_winding_rows}}) {
        cases.push_back(labelling("label" + variant + "_u8c1", draw));
        cases.push_back(finding_blobs("blobs" + variant + "_u8c1", draw));
    }
    return cases;
}

}  // namespace cuimg::bench
