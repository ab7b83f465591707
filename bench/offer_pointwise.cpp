// The sweep's pointwise operations.
#include <algorithm>
#include <random>

#include "bench/offer.hpp"
#include "bench/video_cases.hpp"

namespace cuimg::bench {
namespace {

constexpr Format u8c1{Type::u8, 1};
constexpr ChannelOrder rgb = ChannelOrder::rgb;

HueRange range_for(ConstImageView hsv) {
    return hsv.format().type == Type::u8 ? HueRange::full : HueRange::degrees;
}

Case transcendental(Case test) {
    test.precision = Precision::transcendental;
    return test;
}

}  // namespace

std::vector<Case> Offer::arithmetic() const {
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
        binary("multiply_scaled", [](const Frame& f) { multiply_scaled(f.in[0], f.in[1], f.out, f.stream); }),
        unary("multiply_scaled_constant",
              [](const Frame& f) { multiply_scaled(f.in[0], swept_constant, f.out, f.stream); }),
        binary("divide", [](const Frame& f) { divide(f.in[0], f.in[1], f.out, f.stream); }),
        unary("divide_constant", [](const Frame& f) { divide(f.in[0], swept_constant, f.out, f.stream); }),
        binary("absdiff", [](const Frame& f) { absdiff(f.in[0], f.in[1], f.out, f.stream); }),
        unary("absdiff_constant", [](const Frame& f) { absdiff(f.in[0], swept_constant, f.out, f.stream); }),
        binary("minimum", [](const Frame& f) { minimum(f.in[0], f.in[1], f.out, f.stream); }),
        unary("minimum_constant", [](const Frame& f) { minimum(f.in[0], swept_constant, f.out, f.stream); }),
        binary("maximum", [](const Frame& f) { maximum(f.in[0], f.in[1], f.out, f.stream); }),
        unary("maximum_constant", [](const Frame& f) { maximum(f.in[0], swept_constant, f.out, f.stream); }),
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
        writing(
            sum,
            unary("accumulate_square", [](const Frame& f) { accumulate_square(f.in[0], f.out, f.stream); }),
            Output::updated),
        writing(sum,
                binary("accumulate_product",
                       [](const Frame& f) { accumulate_product(f.in[0], f.in[1], f.out, f.stream); }),
                Output::updated),
    };
}

std::vector<Case> Offer::pixels() const {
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
        writing(as(Type::u8),
                binary("compare",
                       [](const Frame& f) { compare(f.in[0], f.in[1], f.out, Comparison::less, f.stream); })),
        writing(as(Type::u8), unary("compare_constant",
                                    [](const Frame& f) {
                                        compare(f.in[0], swept_constant, f.out, Comparison::less, f.stream);
                                    })),
        unary("look_up", [table](const Frame& f) { look_up(f.in[0], f.out, table, f.stream); }),
        writing(plane, unary("to_gray", [](const Frame& f) { to_gray(f.in[0], f.out, rgb, f.stream); })),
        unary("to_hsv", [](const Frame& f) { to_hsv(f.in[0], f.out, rgb, range_for(f.out), f.stream); }),
        writing(as(format.type == Type::f32 ? Type::f32 : Type::u8),
                unary("from_hsv",
                      [](const Frame& f) { from_hsv(f.in[0], f.out, rgb, range_for(f.in[0]), f.stream); })),
        converting_from_nv12("from_nv12", format),
        converting_to_nv12("to_nv12", format),
        unary("reverse_channels",
              [reversed](const Frame& f) { map_channels(f.in[0], f.out, reversed, f.stream); }),
        writing(plane,
                unary("take_channel", [](const Frame& f) { map_channels(f.in[0], f.out, {0}, f.stream); })),
        writing({format.type, 4},
                unary("to_four_channels",
                      [](const Frame& f) {
                          map_channels(f.in[0], f.out, {0, 0, 0, ChannelSource::constant(1)}, f.stream);
                      })),
        into_planes(
            "split", plane, format.channels,
            [](const Frame& f) { split(f.in[0], planes_of(f.out, f.in[0].format().channels), f.stream); }),
        {"merge", std::vector(format.channels, plane), format,
         [](const Frame& f) {
             PerChannel<ConstImageView> planes;
             for (const ConstImageView& image : f.in) planes.push_back(image);
             merge(planes, f.out, f.stream);
         }},
    };
    for (const Type type : all_types) {
        if (type == format.type) continue;
        cases.push_back(writing(as(type), unary("convert_to_" + to_string(type),
                                                [](const Frame& f) { convert(f.in[0], f.out, f.stream); })));
    }
    return cases;
}

}  // namespace cuimg::bench
