// These calls must also compile against the release that the hashes were recorded from.
#include "tests/compatibility/recorded_calls.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace cuimg::compatibility {
namespace {

using Calls = std::vector<RecordedCall>;

constexpr std::array orders{ChannelOrder::rgb, ChannelOrder::bgr};
constexpr std::array interpolations{Interpolation::nearest, Interpolation::bilinear, Interpolation::area};
constexpr std::array<YuvEncoding, 4> encodings{{{YuvMatrix::bt601, YuvRange::limited},
                                                {YuvMatrix::bt601, YuvRange::full},
                                                {YuvMatrix::bt709, YuvRange::limited},
                                                {YuvMatrix::bt709, YuvRange::full}}};
constexpr Format u8c1{Type::u8, 1};
constexpr Format u8c2{Type::u8, 2};

Scalar per_channel(const Images& images, const std::array<double, 4>& values) {
    Scalar scalar;
    for (int c = 0; c < images.a.format().channels; ++c) scalar.push_back(values.at(c));
    return scalar;
}

Scalar whole(const Images& images) {
    return per_channel(images, {7, 100, 1, 33});
}

Scalar fractional(const Images& images) {
    return per_channel(images, {0.7, -2.25, 130.5, 3});
}

// For the formats whose results have changed on purpose, which the changelog lists.
[[noreturn]] void leave_out() {
    throw Error(ErrorCode::unsupported_format, "not recorded");
}

// For calls that have no output image, or only one format: all other outputs count as refused.
void require_output(const Trial& trial, Format output) {
    if (trial.output() != output) throw Error(ErrorCode::unsupported_format, "no such output");
}

ArithmeticOptions unscaled(const WriteOptions& write) {
    ArithmeticOptions options;
    options.mask = write.mask;
    options.alpha = write.alpha;
    return options;
}

GrayOptions weighted(const WriteOptions& write, GrayWeights weights) {
    GrayOptions options = weights;
    options.mask = write.mask;
    return options;
}

using Writing = std::function<void(const Images&, const WriteOptions&)>;

// Plain, masked, and with each alpha option that the formats allow.
void run_with_write_options(Trial& trial, const Writing& call) {
    trial.run([&](const Images& i) { call(i, {}); });
    trial.run([&](const Images& i) { call(i, Mask{i.mask}); });
    if (trial.output().channels != 4) return;
    trial.run([&](const Images& i) { call(i, Alpha::process); });
    trial.run([&](const Images& i) { call(i, {Alpha::leave, Mask{i.mask}}); });
    if (trial.input() == trial.output()) trial.run([&](const Images& i) { call(i, Alpha::copy); });
}

RecordedCall pointwise(const std::string& name, const Writing& call) {
    return {name, [call](Trial& trial) { run_with_write_options(trial, call); }};
}

RecordedCall whole_image(const std::string& name, const std::function<void(const Images&)>& call) {
    return {name, [call](Trial& trial) {
                for (const Size size : {Size{4, 3}, Size{138, 45}}) trial.run(size, Samples::ordinary, call);
            }};
}

RecordedCall scaled(const std::string& name,
                    const std::function<void(const Images&, const ArithmeticOptions&)>& call) {
    return {name, [call](Trial& trial) {
                run_with_write_options(
                    trial, [&](const Images& i, const WriteOptions& write) { call(i, unscaled(write)); });
                for (const int scale : {-3, 1, 9}) trial.run([&](const Images& i) { call(i, Scale{scale}); });
            }};
}

using OnImages = void (*)(ConstImageView, ConstImageView, ImageView, const ArithmeticOptions&, StreamRef);
using WithConstant = void (*)(ConstImageView, const Scalar&, ImageView, const ArithmeticOptions&, StreamRef);
using Unary = void (*)(ConstImageView, ImageView, const ArithmeticOptions&, StreamRef);

void add_binary(Calls& calls, const std::string& name, OnImages on_images, WithConstant with_constant) {
    calls.push_back(scaled(name, [=](auto& i, auto& o) { on_images(i.a, i.b, i.out, o, {}); }));
    calls.push_back(
        scaled(name + "_whole", [=](auto& i, auto& o) { with_constant(i.a, whole(i), i.out, o, {}); }));
    calls.push_back(scaled(name + "_fraction",
                           [=](auto& i, auto& o) { with_constant(i.a, fractional(i), i.out, o, {}); }));
}

void add_division(Calls& calls, const std::string& name, Rounding rounding) {
    const auto add_call = [&](const char* suffix, auto divisor) {
        calls.push_back({name + suffix, [=](Trial& trial) {
                             for (const int scale : {0, -3, 1, 9})
                                 trial.run([&](const Images& i) {
                                     divide(i.a, divisor(i), i.out, {Scale{scale}, rounding, Mask{i.mask}});
                                 });
                         }});
    };
    add_call("", [](const Images& i) { return i.b; });
    add_call("_whole", whole);
    add_call("_fraction", fractional);
}

// Beyond bytes, log and exp may differ by 1, or by 2 ulp, between processors. So what is hashed there is each
// result's logarithm, in steps far coarser than that.
RecordedCall transcendental(const std::string& name, Unary function, int scale) {
    return {name, [=](Trial& trial) {
                if (trial.input().type == Type::u8) {
                    return trial.run([&](const Images& i) { function(i.a, i.out, Scale{scale}, {}); });
                }
                const Size size{9, 5};
                const ImageView out = trial.generate(4, size, trial.output());
                function(trial.generate(0, size, trial.input()), out, Scale{scale}, {});
                Image floats(size, {Type::f32, trial.output().channels}, Memory::host);
                convert(download(out), floats);
                for (int i = 0; i < size.width * size.height * trial.output().channels; ++i) {
                    const double result = floats.row<float>(0)[i];
                    trial.hash().add_number(std::round(16 * std::asinh(result)) + 0.0);
                }
            }};
}

void add_arithmetic(Calls& calls) {
    add_binary(calls, "add", add, add);
    add_binary(calls, "subtract", subtract, subtract);
    add_binary(calls, "multiply", multiply, multiply);
    add_division(calls, "divide", Rounding::half_to_even);
    add_division(calls, "divide_away", Rounding::half_away_from_zero);
    add_division(calls, "divide_toward_zero", Rounding::toward_zero);
    add_binary(calls, "absdiff", absdiff, absdiff);
    add_binary(calls, "minimum", minimum, minimum);
    add_binary(calls, "maximum", maximum, maximum);
    calls.insert(
        calls.end(),
        {scaled("subtract_from", [](auto& i, auto& o) { subtract(whole(i), i.a, i.out, o); }),
         scaled("abs", [](auto& i, auto& o) { abs(i.a, i.out, o); }),
         scaled("square", [](auto& i, auto& o) { square(i.a, i.out, o); }),
         scaled("sqrt", [](auto& i, auto& o) { sqrt(i.a, i.out, o); }), transcendental("log", log, -4),
         transcendental("exp", exp, 2),
         pointwise("multiply_scaled", [](auto& i, auto& o) { multiply_scaled(i.a, i.b, i.out, o); }),
         pointwise("multiply_scaled_whole",
                   [](auto& i, auto& o) { multiply_scaled(i.a, whole(i), i.out, o); }),
         pointwise("multiply_scaled_fraction",
                   [](auto& i, auto& o) { multiply_scaled(i.a, fractional(i), i.out, o); }),
         pointwise("accumulate", [](auto& i, auto& o) { accumulate(i.a, i.out, o); }),
         pointwise("accumulate_weighted", [](auto& i, auto& o) { accumulate_weighted(i.a, i.out, 0.3, o); }),
         pointwise("accumulate_square", [](auto& i, auto& o) { accumulate_square(i.a, i.out, o); }),
         pointwise("accumulate_product", [](auto& i, auto& o) { accumulate_product(i.a, i.b, i.out, o); })});
}

void add_logic(Calls& calls) {
    calls.insert(calls.end(),
                 {pointwise("and", [](auto& i, auto& o) { bitwise_and(i.a, i.b, i.out, o); }),
                  pointwise("or", [](auto& i, auto& o) { bitwise_or(i.a, i.b, i.out, o); }),
                  pointwise("xor", [](auto& i, auto& o) { bitwise_xor(i.a, i.b, i.out, o); }),
                  pointwise("and_whole", [](auto& i, auto& o) { bitwise_and(i.a, whole(i), i.out, o); }),
                  pointwise("or_whole", [](auto& i, auto& o) { bitwise_or(i.a, whole(i), i.out, o); }),
                  pointwise("xor_whole", [](auto& i, auto& o) { bitwise_xor(i.a, whole(i), i.out, o); }),
                  pointwise("not", [](auto& i, auto& o) { bitwise_not(i.a, i.out, o); })});
    calls.push_back({"compare", [](Trial& trial) {
                         for (int number = 0; number < 6; ++number) {
                             const auto how = static_cast<Comparison>(number);
                             trial.run([&](const Images& i) { compare(i.a, i.b, i.out, how, Mask{i.mask}); });
                             trial.run([&](const Images& i) { compare(i.a, whole(i), i.out, how); });
                             trial.run([&](const Images& i) { compare(i.a, fractional(i), i.out, how); });
                         }
                     }});
    calls.push_back({"threshold", [](Trial& trial) {
                         for (int mode = 0; mode < 5; ++mode) {
                             run_with_write_options(trial, [&](auto& i, auto& o) {
                                 threshold(i.a, i.out, 100.5, 200, static_cast<ThresholdMode>(mode), o);
                             });
                         }
                     }});
    calls.push_back(
        {"in_range", [](Trial& trial) {
             trial.run([](const Images& i) { in_range(i.a, i.out, 0, 200.5, Mask{i.mask}); });
             trial.run([](const Images& i) {
                 in_range(i.a, i.out, per_channel(i, {170, 0, 0, 0}), per_channel(i, {10, 255, 255, 255}));
             });
         }});
}

void add_color(Calls& calls) {
    for (const ChannelOrder order : orders) {
        const std::string suffix = order == ChannelOrder::rgb ? "_rgb" : "_bgr";
        calls.push_back(pointwise("to_gray" + suffix, [=](auto& i, auto& o) {
            to_gray(i.a, i.out, order, weighted(o, gray_bt601));
        }));
        calls.push_back(pointwise("to_gray_bt709" + suffix, [=](auto& i, auto& o) {
            to_gray(i.a, i.out, order, weighted(o, gray_bt709));
        }));
        for (const HueRange range : {HueRange::half, HueRange::full, HueRange::degrees}) {
            const std::string variant = suffix + std::to_string(static_cast<int>(range));
            calls.push_back(pointwise("to_hsv" + variant,
                                      [=](auto& i, auto& o) { to_hsv(i.a, i.out, order, range, o); }));
            calls.push_back(pointwise("from_hsv" + variant,
                                      [=](auto& i, auto& o) { from_hsv(i.a, i.out, order, range, o); }));
        }
    }
    calls.push_back(pointwise(
        "to_gray_planes", [](auto& i, auto& o) { to_gray(i.a, i.b, i.c, i.out, weighted(o, gray_bt601)); }));
}

void split_and_hash(Trial& trial) {
    const Size size{37, 11};
    PerChannel<ImageView> planes;
    for (int c = 0; c < trial.input().channels; ++c)
        planes.push_back(trial.generate(4 + c, size, trial.output()));
    split(trial.generate(1, size, trial.input()), planes, Mask{trial.generate(3, size, u8c1)});
    for (const ImageView& plane : planes) trial.add_image(plane);
}

void add_linear(Calls& calls) {
    std::vector<std::uint8_t> table(256);
    std::generate(table.begin(), table.end(), [next = 0]() mutable { return next += 167; });
    calls.insert(
        calls.end(),
        {pointwise("copy", [](auto& i, auto& o) { copy(i.a, i.out, o); }),
         pointwise("invert",
                   [](auto& i, auto& o) {
                       if (i.a.format().type == Type::s16 || i.a.format().type == Type::s32) leave_out();
                       invert(i.a, i.out, o);
                   }),
         pointwise("scale_channels", [](auto& i, auto& o) { scale_channels(i.a, i.out, fractional(i), o); }),
         pointwise("blend", [](auto& i, auto& o) { blend(i.a, i.b, i.out, 1.3, -0.4, o); }),
         pointwise("convert", [](auto& i, auto& o) { convert(i.a, i.out, o); }),
         pointwise("convert_scaled",
                   [](auto& i, auto& o) { convert(i.a, i.out, fractional(i), whole(i), o); }),
         pointwise("look_up", [table](auto& i, auto& o) { look_up(i.a, i.out, table, o); }),
         pointwise("map_channels",
                   [](auto& i, auto& o) {
                       ChannelMap map;
                       for (int c = 0; c < i.out.format().channels; ++c) {
                           map.push_back(c == 2 ? ChannelSource::constant(9.5)
                                                : ChannelSource((c + 1) % i.a.format().channels));
                       }
                       map_channels(i.a, i.out, map, o);
                   }),
         pointwise("merge",
                   [](auto& i, auto& o) {
                       const std::array images{i.a, i.b, i.c, i.a};
                       PerChannel<ConstImageView> planes;
                       for (int c = 0; c < i.out.format().channels; ++c) planes.push_back(images.at(c));
                       merge(planes, i.out, o);
                   }),
         {"split", split_and_hash},
         {"fill", [](Trial& trial) {
              require_output(trial, trial.input());
              trial.run([](const Images& i) { fill(i.out, fractional(i)); });
              trial.run([](const Images& i) { fill(i.out, whole(i), {Mask{i.mask}, Alpha::leave}); });
          }}});
}

using Filtering = std::function<void(const Images&, const FilterOptions&)>;

template <class Options>
Options bordered(const FilterOptions& shared, Options options) {
    options.mask = shared.mask;
    options.alpha = shared.alpha;
    options.border = shared.border;
    options.border_value = shared.border_value;
    return options;
}

// With the write options, with each border, on an image smaller than the window, and on one of several tiles.
RecordedCall filtering(const std::string& name, const Filtering& call,
                       Samples samples = Samples::with_extremes) {
    return {name, [=](Trial& trial) {
                const auto run = [&](Size size, const FilterOptions& options) {
                    trial.run(size, Samples::ordinary, [&](const Images& i) { call(i, options); });
                };
                run({2, 3}, Border::reflect);
                run({3, 1}, Border::wrap);
                run({11, 9}, Border::replicate);
                run({11, 9}, Border::reflect);
                run({12, 9}, Border::wrap);
                run({12, 9}, ConstantBorder{77});
                run({528 / trial.input().channels, 19}, Border::reflect101);
                trial.run({37, 11}, samples, [&](const Images& i) {
                    call(i, {Border::reflect101, Mask{i.mask}, Alpha::leave});
                });
            }};
}

// For the filters whose rule for NaN has changed.
RecordedCall filtering_numbers(const std::string& name, const Filtering& call) {
    return filtering(name, call, Samples::ordinary);
}

// Some are 0, and some negative.
std::vector<float> weights(int count, int first) {
    std::vector<float> values(count);
    for (int i = 0; i < count; ++i) values[i] = static_cast<float>((first + 3 * i) % 7 - 1) / (2.0F * count);
    return values;
}

void add_windowed_filters(Calls& calls) {
    for (const Window window : {Window{3}, Window{5}, Window{7}, Window{1, 5}, Window{13, 9}, Window{4, 2}}) {
        const std::string size = std::to_string(window.width) + "x" + std::to_string(window.height);
        if (window.width % 2 == 1) {
            calls.push_back(filtering("gaussian" + size, [=](auto& i, auto& o) {
                gaussian_blur(i.a, i.out, window, bordered(o, GaussianOptions()));
            }));
            calls.push_back(filtering("gaussian_sigma" + size, [=](auto& i, auto& o) {
                gaussian_blur(i.a, i.out, window, bordered(o, GaussianOptions(Sigma{1.7})));
            }));
            calls.push_back(
                filtering("box" + size, [=](auto& i, auto& o) { box_blur(i.a, i.out, window, o); }));
        }
        calls.push_back(filtering("separable" + size, [=](auto& i, auto& o) {
            separable_filter(i.a, i.out, weights(window.width, 2), weights(window.height, 5), o);
        }));
        calls.push_back(filtering("filter" + size, [=](auto& i, auto& o) {
            filter(i.a, i.out, window, weights(window.width * window.height, 2), o);
        }));
        calls.push_back(
            filtering_numbers("erode" + size, [=](auto& i, auto& o) { erode(i.a, i.out, window, o); }));
        calls.push_back(
            filtering_numbers("dilate" + size, [=](auto& i, auto& o) { dilate(i.a, i.out, window, o); }));
    }
}

void add_derivatives(Calls& calls) {
    const std::vector<std::pair<std::string, DerivativeOptions>> variants{
        {"", {}},
        {"_scaled", Multiplier{0.3}},
        {"_five", Aperture::five},
        {"_seven", {Aperture::seven, Multiplier{1.0 / 64}}},
        {"_scharr", Aperture::scharr},
        {"_second", {Aperture::five, Derivative::second}}};
    for (const auto& [suffix, variant] : variants) {
        const auto add_call = [&, &suffix = suffix, &variant = variant](const std::string& name, auto call) {
            calls.push_back(
                filtering(name + suffix, [=](auto& i, auto& o) { call(i, bordered(o, variant)); }));
        };
        add_call("sobel_x", [](auto& i, auto o) { sobel(i.a, i.out, Axis::x, o); });
        add_call("sobel_y", [](auto& i, auto o) { sobel(i.a, i.out, Axis::y, o); });
        add_call("sobel_dx", [](auto& i, auto o) { sobel(i.a, i.out, i.second_out, o); });
        add_call("sobel_dy", [](auto& i, auto o) { sobel(i.a, i.second_out, i.out, o); });
        add_call("sobel_l1", [](auto& i, auto o) { sobel_magnitude(i.a, i.out, Norm::l1, o); });
        add_call("sobel_l2", [](auto& i, auto o) { sobel_magnitude(i.a, i.out, Norm::l2, o); });
        add_call("sobel_direction", [](auto& i, auto o) { sobel_direction(i.a, i.out, o); });
    }
    for (const Neighbors neighbors : {Neighbors::four, Neighbors::eight}) {
        calls.push_back(
            {neighbors == Neighbors::four ? "laplacian4" : "laplacian8", [=](Trial& trial) {
                 trial.run([&](const Images& i) { laplacian(i.a, i.out, neighbors); });
                 trial.run([&](const Images& i) {
                     laplacian(i.a, i.out, neighbors, {Multiplier{0.3}, Border::wrap, Mask{i.mask}});
                 });
             }});
    }
}

void add_large_filters(Calls& calls) {
    const StructuringElement disc = StructuringElement::ellipse(9);
    calls.insert(calls.end(),
                 {filtering("gaussian35", [](auto& i, auto& o) { gaussian_blur(i.a, i.out, Sigma{4.2}, o); }),
                  filtering("box41", [](auto& i, auto& o) { box_blur(i.a, i.out, 41, o); }),
                  filtering_numbers("erode40", [](auto& i, auto& o) { erode(i.a, i.out, 40, o); }),
                  filtering_numbers("open_disc", [=](auto& i, auto& o) { open(i.a, i.out, disc, o); }),
                  filtering_numbers("black_hat4", [](auto& i, auto& o) { black_hat(i.a, i.out, 4, o); }),
                  filtering_numbers("gradient_cross",
                                    [](auto& i, auto& o) {
                                        morphological_gradient(i.a, i.out, StructuringElement::cross(5), o);
                                    }),
                  filtering_numbers("bilateral", [](auto& i, auto& o) {
                      bilateral(i.a, i.out, {5, 40, 2}, o);
                  })});
    for (const int side : {3, 5, 7})
        calls.push_back(filtering_numbers("median" + std::to_string(side),
                                          [=](auto& i, auto& o) { median(i.a, i.out, side, o); }));
}

void resize_and_hash(Trial& trial, Interpolation interpolation) {
    if (interpolation >= Interpolation::pillow_bilinear && trial.input().channels == 4) leave_out();
    for (const Size size : {Size{25, 7}, Size{80, 30}, Size{3, 2}, Size{70, 23}}) {
        const ImageView out = trial.generate(4 + size.width % 2, size, trial.output());
        resize(trial.generate(size.width % 2, {70, 23}, trial.input()), out, interpolation);
        trial.add_image(out);
    }
}

Nv12View generate_frame(const Trial& trial, int first_slot, Size size) {
    return {trial.generate(first_slot, size, u8c1), trial.generate(first_slot + 1, chroma_size(size), u8c2)};
}

// Calls `use(size, order, encoding)` for every combination.
template <class Use>
void for_each_video_format(Use use) {
    for (const Size size : {Size{38, 10}, Size{37, 11}}) {
        for (const ChannelOrder order : orders) {
            for (const YuvEncoding encoding : encodings) use(size, order, encoding);
        }
    }
}

void decode_and_hash(Trial& trial) {
    require_output(trial, trial.input());
    for_each_video_format([&](Size size, ChannelOrder order, YuvEncoding encoding) {
        const ImageView out = trial.generate(4, size, trial.output());
        from_nv12(generate_frame(trial, 0, size), out, order, encoding);
        trial.add_image(out);
    });
}

void encode_and_hash(Trial& trial) {
    require_output(trial, trial.input());
    for_each_video_format([&](Size size, ChannelOrder order, YuvEncoding encoding) {
        const Nv12View frame = generate_frame(trial, 4, size);
        to_nv12(trial.generate(1, size, trial.input()), frame, order, encoding);
        trial.add_image(frame.luma);
        trial.add_image(frame.chroma);
    });
}

void make_tensors_and_hash(Trial& trial, Interpolation interpolation) {
    const ConstImageView image = trial.generate(0, {50, 31}, trial.input());
    const Nv12View frame = generate_frame(trial, 1, {41, 60});
    const std::vector<BatchItem> items{{image, ChannelOrder::rgb},
                                       {image, ChannelOrder::bgr, Rect{3, 5, 11, 20}},
                                       {frame, encodings[0]},
                                       {frame, encodings[3], Rect{1, 3, 30, 9}}};
    const Size size{16, 12};
    for (const TensorLayout layout : {TensorLayout::nchw, TensorLayout::nhwc}) {
        for (const ChannelOrder order : orders) {
            const ImageView out = trial.generate(4, {size.width * size.height * 4, 1}, trial.output());
            TensorOptions options = interpolation;
            if (trial.output().type != Type::u8) options.normalization = {0.45, 0.225};
            if (order == ChannelOrder::bgr) options.letterbox = Letterbox{};
            const TensorView tensor{out.data(), 4, size, trial.output(), layout, trial.memory()};
            for (const ItemPlacement& placement : to_tensor(items, tensor, order, options)) {
                trial.hash().add_bytes(&placement, sizeof placement);
            }
            trial.add_image(out);
        }
    }
}

void add_geometry(Calls& calls) {
    for (const Interpolation interpolation : interpolations) {
        const std::string suffix = std::to_string(static_cast<int>(interpolation));
        calls.push_back({"resize" + suffix, [=](Trial& trial) { resize_and_hash(trial, interpolation); }});
        calls.push_back(
            {"to_tensor" + suffix, [=](Trial& trial) { make_tensors_and_hash(trial, interpolation); }});
    }
    for (const Interpolation interpolation :
         {Interpolation::cubic, Interpolation::lanczos, Interpolation::pillow_bilinear,
          Interpolation::pillow_cubic, Interpolation::pillow_lanczos}) {
        calls.push_back({"resize" + std::to_string(static_cast<int>(interpolation)),
                         [=](Trial& trial) { resize_and_hash(trial, interpolation); }});
    }
    for (const Interpolation interpolation :
         {Interpolation::nearest, Interpolation::bilinear, Interpolation::cubic}) {
        calls.push_back(
            whole_image("warp" + std::to_string(static_cast<int>(interpolation)), [=](const Images& i) {
                warp_affine(i.a, i.out, {{{0.875, 0.25, -3.5}, {-0.25, 1.125, 9}}},
                            {interpolation, Border::reflect});
            }));
    }
    calls.push_back(whole_image("warp_perspective", [](const Images& i) {
        warp_perspective(i.a, i.out, {{{1, 0.125, 2}, {0, 1, -3}, {0.001, 0.002, 1}}});
    }));
    calls.push_back(whole_image("flip", [](const Images& i) { flip(i.a, i.out, Flip::both); }));
    calls.push_back({"from_nv12", decode_and_hash});
    calls.push_back({"to_nv12", encode_and_hash});
}

void add_objects(Calls& calls) {
    calls.insert(calls.end(),
                 {whole_image("canny",
                              [](const Images& i) {
                                  canny(i.a, i.out, {200, 600});
                              }),
                  whole_image("canny_of_derivatives",
                              [](const Images& i) {
                                  canny(i.a, i.b, i.out, {200, 20000}, Norm::l2);
                              }),
                  whole_image("label_components",
                              [](const Images& i) { label_components(i.a, i.out, Connectivity::four); }),
                  whole_image("keep_components",
                              [](const Images& i) {
                                  keep_components(i.a, i.out, {2, 50}, Connectivity::four);
                              }),
                  whole_image("fill_holes", [](const Images& i) { fill_holes(i.a, i.out); }),
                  whole_image("equalize", [](const Images& i) { equalize(i.a, i.out); }),
                  whole_image("clahe",
                              [](const Images& i) {
                                  clahe(i.a, i.out, {2, {3, 2}});
                              }),
                  whole_image("adaptive_threshold",
                              [](const Images& i) {
                                  adaptive_threshold(i.a, i.out, {15, 3}, 255, ThresholdMode::binary);
                              }),
                  whole_image("row_sums",
                              [](const Images& i) {
                                  row_sums(i.a, i.out.roi({0, 0, 1, i.a.height()}));
                              }),
                  whole_image("column_means", [](const Images& i) {
                      column_means(i.a, i.out.roi({0, 0, i.a.width(), 1}));
                  })});
}

void add_camera_steps(Calls& calls) {
    constexpr ChannelOrder bgr = ChannelOrder::bgr;
    calls.insert(
        calls.end(),
        {pointwise("to_lab", [=](auto& i, auto& o) { to_lab(i.a, i.out, bgr, o); }),
         pointwise("from_lab", [=](auto& i, auto& o) { from_lab(i.a, i.out, bgr, o); }),
         pointwise("composite_over", [](auto& i, auto& o) { composite_over(i.a, i.b, i.out, o); }),
         pointwise("color_matrix",
                   [](auto& i, auto& o) {
                       apply_color_matrix(
                           i.a, i.out, {{{1.5, -0.3, 0.1, 7}, {0.3, 0.5, 0.25, -3}, {-0.2, 0.1, 1.1, 0}}}, o);
                   }),
         whole_image("demosaic", [=](const Images& i) { demosaic(i.a, i.out, BayerPattern::grbg, bgr); }),
         whole_image(
             "demosaic_malvar",
             [=](const Images& i) { demosaic(i.a, i.out, BayerPattern::rggb, bgr, Demosaicing::malvar); }),
         whole_image("from_yuyv", [=](const Images& i) {
             from_yuv({YuvLayout::yuyv, {i.a}}, i.out, bgr, encodings[2]);
         })});
}

using Numbers = std::vector<double>;

Numbers joined(const Scalar& first, const Scalar& second, double last) {
    Numbers numbers(first.begin(), first.end());
    numbers.insert(numbers.end(), second.begin(), second.end());
    numbers.push_back(last);
    return numbers;
}

RecordedCall measuring(const std::string& name, Numbers (*measure)(ConstImageView, const MeasureOptions&)) {
    return {name, [measure](Trial& trial) {
                require_output(trial, trial.input());
                for (const Size size : {Size{2, 1}, Size{301, 70}}) {
                    const ConstImageView image = trial.generate(1, size, trial.input());
                    for (const MeasureOptions& options :
                         {MeasureOptions(), MeasureOptions(Mask{trial.generate(3, size, u8c1)})}) {
                        for (const double number : measure(image, options)) trial.hash().add_number(number);
                    }
                }
            }};
}

void add_measurements(Calls& calls) {
    using Image = ConstImageView;
    using Options = const MeasureOptions&;
    calls.insert(
        calls.end(),
        {measuring("sum", [](Image i, Options o) { return joined(sum(i, o).values, {}, sum(i, o).pixels); }),
         measuring("mean_and_deviation",
                   [](Image i, Options o) {
                       const MeanDeviation found = mean_and_deviation(i, o);
                       return joined(found.mean, found.deviation, found.pixels);
                   }),
         measuring("min_max",
                   [](Image i, Options o) { return joined(min_max(i, o).min, min_max(i, o).max, 0); }),
         measuring("count_nonzero", [](Image i, Options o) { return joined({}, {}, count_nonzero(i, o)); }),
         measuring("bounding_box",
                   [](Image i, Options o) {
                       const Rect box = bounding_box(i, o);
                       return joined({box.x, box.y, box.width}, {}, box.height);
                   }),
         measuring("otsu_threshold", [](Image i, Options o) { return joined({}, {}, otsu_threshold(i, o)); }),
         measuring("histogram", [](Image i, Options o) {
             Numbers numbers;
             for (const auto& counts : histogram(i, o))
                 numbers.insert(numbers.end(), counts.begin(), counts.end());
             return numbers;
         })});
}

// `build` adds the steps. The run's second input has the source's format, and its third is a mask.
RecordedCall chain(const std::string& name, Format source,
                   void (*build)(Pipeline&, Pipeline::Input second, Pipeline::Input mask)) {
    return {name, [=](Trial& trial) {
                if (trial.input() != source) throw Error(ErrorCode::unsupported_format, "no such source");
                Pipeline pipeline(source);
                const Pipeline::Input second = pipeline.add_input(source);
                build(pipeline, second, pipeline.add_input(u8c1));
                for (const Size size : {Size{3, 2}, Size{531, 45}, Size{496, 70}}) {
                    trial.run(size, Samples::ordinary, [&](const Images& i) {
                        pipeline.run({i.a, i.b, i.mask}, i.out);
                    });
                }
            }};
}

void add_chains(Calls& calls) {
    using Input = Pipeline::Input;
    constexpr ChannelOrder bgr = ChannelOrder::bgr;
    constexpr Format u8c3{Type::u8, 3};
    calls.insert(calls.end(),
                 {chain("chain_edges", u8c3,
                        [](Pipeline& p, Input /*second*/, Input /*mask*/) {
                            p.to_gray(bgr).gaussian_blur(5).sobel_magnitude(Norm::l1);
                            p.threshold(100, 255, ThresholdMode::to_zero);
                        }),
                  chain("chain_key", u8c3,
                        [](Pipeline& p, Input /*second*/, Input /*mask*/) {
                            p.to_hsv(bgr, HueRange::half).in_range(0, {150, 255, 255});
                            p.erode(3)
                                .dilate(3, Border::wrap)
                                .dilate({2, 4}, Border::reflect101)
                                .erode(5, ConstantBorder{9});
                        }),
                  chain("chain_unsharp", u8c3,
                        [](Pipeline& p, Input /*second*/, Input mask) {
                            p.gaussian_blur(7).blend(p.source(), -0.5, 1.5).where(mask);
                        }),
                  chain("chain_floats", {Type::f32, 4}, [](Pipeline& p, Input second, Input mask) {
                      p.absdiff(second).box_blur(3, {Border::reflect, Alpha::copy}).where(mask).sqrt();
                      p.laplacian(Neighbors::four, Border::replicate).into(Type::s16).box_blur(9);
                  })});
}

}  // namespace

std::vector<RecordedCall> recorded_calls() {
    Calls calls;
    for (const auto add_family :
         {add_color, add_linear, add_arithmetic, add_logic, add_windowed_filters, add_derivatives,
          add_large_filters, add_geometry, add_camera_steps, add_objects, add_measurements, add_chains}) {
        add_family(calls);
    }
    return calls;
}

}  // namespace cuimg::compatibility
