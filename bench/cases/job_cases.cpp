// The cases whose images differ in size, or whose result is no image.
#include <algorithm>
#include <random>

#include "bench/cases/job_cases.hpp"
#include "bench/cases/video_cases.hpp"

namespace cuimg::bench {
namespace {

void fill_tensor(const std::vector<BatchItem>& items, const Frame& frame, const TensorOptions& options) {
    const int side = frame.out.width();
    to_tensor(items,
              {frame.out.data(),
               static_cast<int>(items.size()),
               {side, side},
               {Type::f32, 3},
               TensorLayout::nchw,
               frame.out.memory()},
              rgb, options, frame.stream);
}

Shape tensor_shape(int batch, int side) {
    return {{side, batch * 3 * side}, f32c1};
}

// Palettes of up to 31 colours have a kernel of their own.
Case coloring(const std::string& name, int colors) {
    std::vector<Scalar> by_value;
    by_value.reserve(colors);
    for (int value = 0; value < colors; ++value) by_value.emplace_back(value, 255 - value, value / 2);
    return {name, {u8c1}, u8c3, [palette = Palette(by_value)](const Frame& f) {
                look_up(f.in[0], f.out, palette, f.stream);
            }};
}

}  // namespace

std::vector<Rect> crops_of(Size frame) {
    std::minstd_rand random(1);
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    std::vector<Rect> crops(64);
    for (Rect& crop : crops) {
        const Size size{64 + below(frame.height / 2), 64 + below(frame.height / 2)};
        crop = {below(frame.width - size.width), below(frame.height - size.height), size.width, size.height};
    }
    return crops;
}

std::vector<Case> job_cases() {
    std::vector<std::uint8_t> table(256);
    std::generate(table.begin(), table.end(), std::minstd_rand());
    return {
        converting_from_nv12("nv12_to_rgb_u8", u8c3),
        converting_to_nv12("rgb_to_nv12_u8", u8c3),
        resizing("resize_bilinear_u8c3", u8c3, by_bilinear),
        resizing("resize_area_u8c3", u8c3, by_area),
        shaped(
            "tensor_nv12_640_batch32",
            [](Size size) {
                return Shapes{nv12_frames(size, 32), tensor_shape(32, 640)};
            },
            [](const Frame& f) {
                std::vector<BatchItem> items;
                for (std::size_t i = 0; i < f.in.size(); i += 2)
                    items.emplace_back(ConstNv12View{f.in[i], f.in[i + 1]}, video);
                fill_tensor(items, f, {Letterbox{}, imagenet_normalization});
            }),
        resampling(shaped(
            "tensor_crops_224_batch64",
            [](Size size) {
                return Shapes{{{size, u8c3}}, tensor_shape(64, 224)};
            },
            [](const Frame& f) {
                std::vector<BatchItem> items;
                for (const Rect crop : crops_of(f.in[0].size())) items.emplace_back(f.in[0], rgb, crop);
                fill_tensor(items, f, imagenet_normalization);
            })),
        measuring<MinMax>("min_max_u8c1", u8c1, min_max),
        measuring<Histogram>("histogram_u8c1", u8c1, histogram),
        measuring<MeanDeviation>("mean_deviation_u8c1", u8c1, mean_and_deviation),
        measuring<Rect>("bounding_box_u8c1", u8c1, bounding_box),
        {"look_up_u8c3", {u8c3}, u8c3, [table](const Frame& f) { look_up(f.in[0], f.out, table, f.stream); }},
        coloring("look_up_palette21_u8c1", 21),
        coloring("look_up_palette256_u8c1", 256),
    };
}

}  // namespace cuimg::bench
