// The sweep's operations that make each result of many pixels.
#include "bench/offer.hpp"
#include "bench/video_cases.hpp"

namespace cuimg::bench {
namespace {

constexpr std::array shrinkings{by_nearest, by_bilinear, by_area};
constexpr Border border = Border::replicate;  // The only one that NPP has.

}  // namespace

std::vector<Case> Offer::filters() const {
    const Format gradient = as(format.type == Type::u8 ? Type::s16 : Type::f32);
    const auto derivative = [&](const char* name, Aperture aperture) {
        return writing(gradient, unary(name, [=](const Frame& f) {
                           sobel(f.in[0], f.out, Axis::x, {aperture, border}, f.stream);
                       }));
    };
    std::vector<Case> cases{
        unary("sobel", [](const Frame& f) { sobel(f.in[0], f.out, Axis::x, border, f.stream); }),
        derivative("sobel5", Aperture::five),
        derivative("sobel7", Aperture::seven),
        derivative("scharr", Aperture::scharr),
        into_planes("sobel_both", gradient, 2,
                    [](const Frame& f) {
                        const auto planes = planes_of(f.out, 2);
                        sobel(f.in[0], planes[0], planes[1], border, f.stream);
                    }),
        unary("sobel_l1",
              [](const Frame& f) { sobel_magnitude(f.in[0], f.out, Norm::l1, border, f.stream); }),
        unary("sobel_l2",
              [](const Frame& f) { sobel_magnitude(f.in[0], f.out, Norm::l2, border, f.stream); }),
        writing(as(Type::f32),
                unary("sobel_direction",
                      [](const Frame& f) { sobel_direction(f.in[0], f.out, border, f.stream); })),
        unary("laplacian",
              [](const Frame& f) { laplacian(f.in[0], f.out, Neighbors::eight, border, f.stream); }),
    };
    for (const int side : {3, 5, 7}) {
        const std::string suffix = std::to_string(side);
        const std::vector weights(static_cast<std::size_t>(side) * side, 0.02F);
        const std::vector line(side, 0.1F);
        cases.push_back(unary("gaussian" + suffix, [=](const Frame& f) {
            gaussian_blur(f.in[0], f.out, side, border, f.stream);
        }));
        cases.push_back(
            unary("box" + suffix, [=](const Frame& f) { box_blur(f.in[0], f.out, side, border, f.stream); }));
        cases.push_back(unary("separable" + suffix, [=](const Frame& f) {
            separable_filter(f.in[0], f.out, line, line, border, f.stream);
        }));
        cases.push_back(unary("filter" + suffix, [=](const Frame& f) {
            filter(f.in[0], f.out, side, weights, border, f.stream);
        }));
        cases.push_back(
            unary("erode" + suffix, [=](const Frame& f) { erode(f.in[0], f.out, side, border, f.stream); }));
        cases.push_back(unary("dilate" + suffix,
                              [=](const Frame& f) { dilate(f.in[0], f.out, side, border, f.stream); }));
    }
    return cases;
}

std::vector<Case> Offer::resizes() const {
    std::vector<Case> cases;
    cases.reserve(shrinkings.size());
    for (const Shrinking shrinking : shrinkings) cases.push_back(resizing(shrinking.name, format, shrinking));
    return cases;
}

std::vector<Case> Offer::tensors(TensorLayout layout) const {
    const std::array<std::optional<Format>, 4> sources{Format{Type::u8, 1}, Format{Type::u8, 3},
                                                       Format{Type::u8, 4}, std::nullopt};
    std::vector<Case> cases;
    for (const Shrinking shrinking : shrinkings) {
        for (const auto& source : sources) {
            const std::string name = (source ? to_string(*source) : "nv12") + "_" + shrinking.name;
            cases.push_back(making_tensor(name, {source, shrinking, format, layout}));
        }
    }
    return cases;
}

std::vector<Case> Offer::measurements() const {
    return {measuring<Sum>("sum", format, sum),
            measuring<MeanDeviation>("mean_and_deviation", format, mean_and_deviation),
            measuring<MinMax>("min_max", format, min_max),
            measuring<std::int64_t>("count_nonzero", format, count_nonzero),
            measuring<Rect>("bounding_box", format, bounding_box),
            measuring<Histogram>("histogram", format, histogram),
            measuring<int>("otsu_threshold", format, otsu_threshold)};
}

}  // namespace cuimg::bench
