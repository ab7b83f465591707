// The sweep. It offers each operation every format, and keeps those that it takes.
#include <algorithm>
#include <array>
#include <random>

#include "bench/frames.hpp"
#include "bench/video_cases.hpp"

namespace cuimg::bench {
namespace {

constexpr std::array types{Type::u8, Type::u16, Type::s16, Type::s32, Type::f16, Type::f32};
constexpr Format u8c1{Type::u8, 1};
constexpr std::array shrinkings{by_nearest, by_bilinear, by_area};
constexpr ChannelOrder rgb = ChannelOrder::rgb;
constexpr Border border = Border::replicate;  // The only one that NPP has.

HueRange range_for(ConstImageView hsv) {
    return hsv.format().type == Type::u8 ? HueRange::full : HueRange::degrees;
}

// One image of `count` planes, one above the other.
PerChannel<ImageView> planes_of(ImageView image, int count) {
    const int height = image.height() / count;
    PerChannel<ImageView> planes;
    for (int i = 0; i < count; ++i) planes.push_back(image.roi({0, i * height, image.width(), height}));
    return planes;
}

Case transcendental(Case test) {
    test.precision = Precision::transcendental;
    return test;
}

Case writing(Format output, Case test, Output use = Output::written) {
    test.output = output;
    test.use_of_output = use;
    return test;
}

// The cases of one format. It is the first input's, but the output's where the input is NV12, and a tensor's.
struct Offer {
    Format format;

    Case unary(const std::string& name, const Call& call) const { return {name, {format}, format, call}; }
    Case binary(const std::string& name, const Call& call) const {
        return {name, {format, format}, format, call};
    }
    Format as(Type type) const { return {type, format.channels}; }

    Case into_planes(const char* name, Format plane, int count, const Call& call) const {
        return shaped(
            name,
            [=, input = format](Size size) {
                return Shapes{{{size, input}}, {{size.width, size.height * count}, plane}};
            },
            call);
    }

    Case derivative(const char* name, Format output, Aperture aperture) const {
        return {name, {format}, output, [=](const Frame& f) {
                    sobel(f.in[0], f.out, Axis::x, {aperture, border}, f.stream);
                }};
    }

    std::vector<Case> arithmetic() const {
        const Format sum = as(Type::f32);
        return {
            binary("add", [](const Frame& f) { add(f.in[0], f.in[1], f.out, f.stream); }),
            unary("add_constant", [](const Frame& f) { add(f.in[0], swept_constant, f.out, f.stream); }),
            binary("subtract", [](const Frame& f) { subtract(f.in[0], f.in[1], f.out, f.stream); }),
            unary("subtract_constant",
                  [](const Frame& f) { subtract(f.in[0], swept_constant, f.out, f.stream); }),
            binary("multiply", [](const Frame& f) { multiply(f.in[0], f.in[1], f.out, f.stream); }),
            unary("multiply_constant",
                  [](const Frame& f) { multiply(f.in[0], swept_constant, f.out, f.stream); }),
            binary("multiply_scaled",
                   [](const Frame& f) { multiply_scaled(f.in[0], f.in[1], f.out, f.stream); }),
            unary("multiply_scaled_constant",
                  [](const Frame& f) { multiply_scaled(f.in[0], swept_constant, f.out, f.stream); }),
            binary("divide", [](const Frame& f) { divide(f.in[0], f.in[1], f.out, f.stream); }),
            unary("divide_constant",
                  [](const Frame& f) { divide(f.in[0], swept_constant, f.out, f.stream); }),
            binary("absdiff", [](const Frame& f) { absdiff(f.in[0], f.in[1], f.out, f.stream); }),
            unary("absdiff_constant",
                  [](const Frame& f) { absdiff(f.in[0], swept_constant, f.out, f.stream); }),
            binary("minimum", [](const Frame& f) { minimum(f.in[0], f.in[1], f.out, f.stream); }),
            unary("minimum_constant",
                  [](const Frame& f) { minimum(f.in[0], swept_constant, f.out, f.stream); }),
            binary("maximum", [](const Frame& f) { maximum(f.in[0], f.in[1], f.out, f.stream); }),
            unary("maximum_constant",
                  [](const Frame& f) { maximum(f.in[0], swept_constant, f.out, f.stream); }),
            binary("bitwise_and", [](const Frame& f) { bitwise_and(f.in[0], f.in[1], f.out, f.stream); }),
            unary("bitwise_and_constant",
                  [](const Frame& f) { bitwise_and(f.in[0], swept_constant, f.out, f.stream); }),
            binary("bitwise_or", [](const Frame& f) { bitwise_or(f.in[0], f.in[1], f.out, f.stream); }),
            unary("bitwise_or_constant",
                  [](const Frame& f) { bitwise_or(f.in[0], swept_constant, f.out, f.stream); }),
            binary("bitwise_xor", [](const Frame& f) { bitwise_xor(f.in[0], f.in[1], f.out, f.stream); }),
            unary("bitwise_xor_constant",
                  [](const Frame& f) { bitwise_xor(f.in[0], swept_constant, f.out, f.stream); }),
            unary("multiply_fraction", [](const Frame& f) { multiply(f.in[0], 0.7, f.out, f.stream); }),
            unary("multiply_scaled_fraction",
                  [](const Frame& f) { multiply_scaled(f.in[0], 0.7, f.out, f.stream); }),
            unary("divide_fraction", [](const Frame& f) { divide(f.in[0], 0.7, f.out, f.stream); }),
            unary("abs", [](const Frame& f) { abs(f.in[0], f.out, f.stream); }),
            unary("square", [](const Frame& f) { square(f.in[0], f.out, f.stream); }),
            unary("sqrt", [](const Frame& f) { sqrt(f.in[0], f.out, f.stream); }),
            unary("bitwise_not", [](const Frame& f) { bitwise_not(f.in[0], f.out, f.stream); }),
            unary("invert", [](const Frame& f) { invert(f.in[0], f.out, f.stream); }),
            transcendental(unary("log", [](const Frame& f) { log(f.in[0], f.out, f.stream); })),
            transcendental(unary("exp", [](const Frame& f) { exp(f.in[0], f.out, f.stream); })),
            unary("scale_channels", [](const Frame& f) { scale_channels(f.in[0], f.out, 0.7, f.stream); }),
            binary("blend", [](const Frame& f) { blend(f.in[0], f.in[1], f.out, 0.7, 0.3, f.stream); }),

            {"add_masked",
             {format, format, u8c1},
             format,
             [](const Frame& f) { add(f.in[0], f.in[1], f.out, Mask{f.in[2]}, f.stream); },
             Layout::whole,
             Output::updated_where_masked},
            writing(sum, unary("accumulate", [](const Frame& f) { accumulate(f.in[0], f.out, f.stream); }),
                    Output::updated),
            writing(sum,
                    unary("accumulate_weighted",
                          [](const Frame& f) { accumulate_weighted(f.in[0], f.out, 0.1, f.stream); }),
                    Output::updated),
            writing(sum,
                    unary("accumulate_square",
                          [](const Frame& f) { accumulate_square(f.in[0], f.out, f.stream); }),
                    Output::updated),
            writing(sum,
                    binary("accumulate_product",
                           [](const Frame& f) { accumulate_product(f.in[0], f.in[1], f.out, f.stream); }),
                    Output::updated),
        };
    }

    std::vector<Case> pixels() const {
        std::vector<std::uint8_t> table(256);
        std::generate(table.begin(), table.end(), std::minstd_rand());
        ChannelMap reversed;
        for (int c = format.channels - 1; c >= 0; --c) reversed.push_back(c);
        const Format plane{format.type, 1};
        std::vector<Case> cases{
            unary("copy", [](const Frame& f) { copy(f.in[0], f.out, f.stream); }),
            {"fill", {}, format, [](const Frame& f) { fill(f.out, swept_constant, f.stream); }},
            unary("threshold",
                  [](const Frame& f) {
                      threshold(f.in[0], f.out, swept_constant, 0, ThresholdMode::truncate, f.stream);
                  }),

            writing(u8c1,
                    unary("in_range", [](const Frame& f) { in_range(f.in[0], f.out, 0.5, 200, f.stream); })),
            writing(as(Type::u8), binary("compare",
                                         [](const Frame& f) {
                                             compare(f.in[0], f.in[1], f.out, Comparison::less, f.stream);
                                         })),
            writing(as(Type::u8), unary("compare_constant",
                                        [](const Frame& f) {
                                            compare(f.in[0], swept_constant, f.out, Comparison::less,
                                                    f.stream);
                                        })),
            unary("look_up", [table](const Frame& f) { look_up(f.in[0], f.out, table, f.stream); }),
            writing(plane, unary("to_gray", [](const Frame& f) { to_gray(f.in[0], f.out, rgb, f.stream); })),
            unary("to_hsv", [](const Frame& f) { to_hsv(f.in[0], f.out, rgb, range_for(f.out), f.stream); }),
            writing(
                as(format.type == Type::f32 ? Type::f32 : Type::u8),
                unary("from_hsv",
                      [](const Frame& f) { from_hsv(f.in[0], f.out, rgb, range_for(f.in[0]), f.stream); })),
            converting_from_nv12("from_nv12", format),
            converting_to_nv12("to_nv12", format),
            unary("reverse_channels",
                  [reversed](const Frame& f) { map_channels(f.in[0], f.out, reversed, f.stream); }),
            writing(plane, unary("take_channel",
                                 [](const Frame& f) { map_channels(f.in[0], f.out, {0}, f.stream); })),
            writing({format.type, 4},
                    unary("to_four_channels",
                          [](const Frame& f) {
                              map_channels(f.in[0], f.out, {0, 0, 0, ChannelSource::constant(1)}, f.stream);
                          })),
            into_planes("split", plane, format.channels,
                        [](const Frame& f) {
                            split(f.in[0], planes_of(f.out, f.in[0].format().channels), f.stream);
                        }),
            {"merge", std::vector(format.channels, plane), format,
             [](const Frame& f) {
                 PerChannel<ConstImageView> planes;
                 for (const ConstImageView& image : f.in) planes.push_back(image);
                 merge(planes, f.out, f.stream);
             }},
        };
        for (const Type type : types) {
            if (type == format.type) continue;
            cases.push_back(writing(as(type), unary("convert_to_" + to_string(type), [](const Frame& f) {
                                        convert(f.in[0], f.out, f.stream);
                                    })));
        }
        return cases;
    }

    std::vector<Case> filters() const {
        const Format gradient = as(format.type == Type::u8 ? Type::s16 : Type::f32);
        std::vector<Case> cases{
            unary("sobel", [](const Frame& f) { sobel(f.in[0], f.out, Axis::x, border, f.stream); }),
            derivative("sobel5", gradient, Aperture::five),
            derivative("sobel7", gradient, Aperture::seven),
            derivative("scharr", gradient, Aperture::scharr),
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
            cases.push_back(unary("box" + suffix,
                                  [=](const Frame& f) { box_blur(f.in[0], f.out, side, border, f.stream); }));
            cases.push_back(unary("separable" + suffix, [=](const Frame& f) {
                separable_filter(f.in[0], f.out, line, line, border, f.stream);
            }));
            cases.push_back(unary("filter" + suffix, [=](const Frame& f) {
                filter(f.in[0], f.out, side, weights, border, f.stream);
            }));
            cases.push_back(unary("erode" + suffix,
                                  [=](const Frame& f) { erode(f.in[0], f.out, side, border, f.stream); }));
            cases.push_back(unary("dilate" + suffix,
                                  [=](const Frame& f) { dilate(f.in[0], f.out, side, border, f.stream); }));
        }
        return cases;
    }

    std::vector<Case> resizes() const {
        std::vector<Case> cases;
        cases.reserve(shrinkings.size());
        for (const Shrinking shrinking : shrinkings)
            cases.push_back(resizing(shrinking.name, format, shrinking));
        return cases;
    }

    std::vector<Case> tensors(TensorLayout layout) const {
        const std::array<std::optional<Format>, 4> sources{u8c1, Format{Type::u8, 3}, Format{Type::u8, 4},
                                                           std::nullopt};
        std::vector<Case> cases;
        for (const Shrinking shrinking : shrinkings) {
            for (const auto& source : sources) {
                const std::string name = (source ? to_string(*source) : "nv12") + "_" + shrinking.name;
                cases.push_back(making_tensor(name, {source, shrinking, format, layout}));
            }
        }
        return cases;
    }

    std::vector<Case> measurements() const {
        return {measuring<Sum>("sum", format, sum),
                measuring<MeanDeviation>("mean_and_deviation", format, mean_and_deviation),
                measuring<MinMax>("min_max", format, min_max),
                measuring<std::int64_t>("count_nonzero", format, count_nonzero),
                measuring<Rect>("bounding_box", format, bounding_box),
                measuring<Histogram>("histogram", format, histogram),
                measuring<int>("otsu_threshold", format, otsu_threshold)};
    }
};

bool is_accepted(const Case& test) try {
    const Shapes shapes = shapes_of(test, {3, 3});
    std::vector<Image> images;
    const auto image_of = [&](Shape shape) {
        fill(images.emplace_back(shape.size, shape.format, Memory::host), 1);
        return images.back().view();
    };
    Frame frame{{}, image_of(shapes.output), {}};
    for (const Shape shape : shapes.inputs) frame.in.push_back(image_of(shape));
    test.cuimg(frame);
    return true;
} catch (const Error& error) {
    if (error.code() != ErrorCode::unsupported_format) throw;
    return false;
}

void add_accepted(const std::string& family, const std::string& variant, std::vector<Case> offered,
                  std::vector<Case>& cases) {
    for (Case& test : offered) {
        if (!is_accepted(test)) continue;
        test.name = "sweep:" + family + ":" + test.name + ":" + variant;
        cases.push_back(test);
        test.name += "_unaligned";
        test.layout = Layout::unaligned;
        cases.push_back(test);
    }
}

}  // namespace

std::vector<Case> swept_cases() {
    std::vector<Case> cases;
    for (const Type type : types) {
        for (int channels = 1; channels <= max_channels; ++channels) {
            const Offer offer{{type, channels}};
            const std::string format = to_string(offer.format);
            add_accepted("pointwise", format, offer.pixels(), cases);
            add_accepted("pointwise", format, offer.arithmetic(), cases);
            add_accepted("filter", format, offer.filters(), cases);
            add_accepted("resize", format, offer.resizes(), cases);
            add_accepted("tensor", format, offer.tensors(TensorLayout::nchw), cases);
            if (channels > 1)
                add_accepted("tensor", format + "_nhwc", offer.tensors(TensorLayout::nhwc), cases);
            add_accepted("measure", format, offer.measurements(), cases);
        }
    }
    return cases;
}

}  // namespace cuimg::bench
