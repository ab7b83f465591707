// Prints how long some pipelines take to compile for an H100, with the kernel cache turned off. It needs
// NVRTC, but no GPU. First come a few everyday chains, and then seeded random ones of ten steps.
#include <cuimg/cuimg.hpp>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <random>
#include <regex>
#include <stdexcept>
#include <string>

#include "tests/catalogue/catalogue.hpp"
#include "tests/catalogue/short_names.hpp"
#include "tests/support/random_choice.hpp"

namespace cuimg::bench {
namespace {

using namespace short_names;

struct Chain {
    std::string name;
    Pipeline pipeline;
};

std::vector<Chain> everyday_chains() {
    const auto edges_of = [](Pipeline gray) {
        return gray.sobel_magnitude(Norm::l1).threshold(100, 255, ThresholdMode::binary);
    };
    const Pipeline gray = Pipeline(u8c3).to_gray(rgb);
    Pipeline ten_filters(u8c3);
    for (const int side : {3, 5})
        ten_filters.gaussian_blur(side).erode(side).box_blur(side).dilate(side).median(side);
    constexpr YuvEncoding video{YuvMatrix::bt709, YuvRange::limited};
    const auto from_nv12 = [&] {
        Pipeline frame(u8c1);
        return frame.from_nv12(frame.add_input(u8c2), rgb, video);
    };
    Pipeline camera(u8c2);
    camera.from_yuv(YuvLayout::yuyv, {}, rgb, video).scale_channels({1.12, 1.0, 0.86});
    camera.remap(camera.add_input({Type::f32, 2})).to_nv12(rgb, video);
    return {
        {"three pointwise steps", Pipeline(u8c3).subtract(10).multiply(2).invert()},
        {"gray, Sobel, threshold", edges_of(gray)},
        {"gray, Gaussian 5, Sobel, threshold", edges_of(Pipeline(gray).gaussian_blur(5))},
        {"median 5 of u16c1, threshold",
         Pipeline(u16c1).median(5).threshold(100, 255, ThresholdMode::binary)},
        {"ten filters of u8c3", ten_filters},
        {"gray, affine warp, invert", Pipeline(gray).warp_affine(rotation_about({0, 0}, 7)).invert()},
        {"YUYV, gain, remap, NV12", camera},
        {"NV12, Pillow's resize, tensor",
         from_nv12().to_tensor(rgb, {{640, 360}}, Interpolation::pillow_bilinear)},
        {"NV12, crop, flip, resize, pad, invert, tensor", from_nv12()
                                                              .crop({10, 20, 900, 700})
                                                              .flip(Flip::left_right)
                                                              .resize(Size{600, 480}, Interpolation::bilinear)
                                                              .pad({20, 80, 20, 80})
                                                              .invert()
                                                              .to_tensor(rgb, {{640, 640}})},
        {"Malvar, pad, cubic perspective warp, NV12",
         Pipeline(u8c1)
             .demosaic(BayerPattern::rggb, rgb, Demosaicing::malvar)
             .pad({8, 8, 8, 8}, Border::reflect)
             .warp_perspective(Homography{{{1, 0, 0}, {0, 1, 0}, {1e-4, 0, 1}}}, Interpolation::cubic)
             .to_nv12(rgb, video)}};
}

// Adds one of the sweep's cases of this operation, unless it does not suit the chain's format.
bool try_to_add(const catalogue::Operation& operation, Chain& chain, std::mt19937& random) try {
    if (!operation.reads_current() || operation.results != catalogue::Results::one) return false;
    catalogue::Sweep sweep{operation, chain.pipeline.output_format(), {}};
    operation.sweep(sweep);
    if (sweep.variants.empty()) return false;
    const catalogue::Variant& variant = sweep.variants[random() % sweep.variants.size()];

    Pipeline longer = chain.pipeline;
    catalogue::StepArguments arguments{variant, {}};
    for (const Format format : variant.further_inputs) arguments.inputs.push_back(longer.add_input(format));
    operation.add(longer, arguments);
    if (const auto type = variant.output_type) longer.into(*type);
    chain = {chain.name + " " + variant.name, longer};
    return true;
} catch (const Error&) {
    return false;
}

// Seeds in a row go from chains with hardly a filter to chains of nothing else.
Chain random_chain(int seed) {
    constexpr int steps = 10;
    std::mt19937 random(seed);
    const Format source{test::one_of(random, {Type::u8, Type::u8, Type::u16, Type::s16, Type::f32}),
                        test::between(random, 1, max_channels)};
    Chain chain{"seed " + std::to_string(seed) + ", " + to_string(source), Pipeline(source)};
    for (int added = 0; added < steps;) {
        const bool is_filter = test::between(random, 0, steps - 1) <= seed % steps;
        const auto& operations = is_filter ? catalogue::filters() : catalogue::pointwise_operations();
        if (try_to_add(operations[random() % operations.size()], chain, random)) ++added;
    }
    return chain;
}

double seconds_of_slowest_kernel(const std::string& explanation) {
    const std::regex time("compiled in (\\d+) ms");
    double slowest = 0;
    for (std::sregex_iterator match(explanation.begin(), explanation.end(), time), end; match != end; ++match)
        slowest = std::max(slowest, std::stod(match->str(1)) / 1000);
    return slowest;
}

void print_times_of(const Chain& chain) {
    const auto start = std::chrono::steady_clock::now();
    const std::string explanation = chain.pipeline.explain({9, 0});
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    if (explanation.find("Fusion is off") != std::string::npos) throw std::runtime_error(explanation);
    std::cout << std::fixed << std::setprecision(2) << time.count() << " s, slowest kernel "
              << seconds_of_slowest_kernel(explanation) << " s: " << chain.name << '\n'
              << std::flush;
}

}  // namespace
}  // namespace cuimg::bench

int main(int argc, char** argv) try {
    using namespace cuimg::bench;
    if (argc > 3) throw std::invalid_argument("usage: cuimg_compile_times [RANDOM_CHAINS [FIRST_SEED]]");
    const int count = argc > 1 ? std::stoi(argv[1]) : 30;
    const int first_seed = argc > 2 ? std::stoi(argv[2]) : 0;
    setenv("CUIMG_CACHE_DIR", "", 1);
    for (const Chain& chain : everyday_chains()) print_times_of(chain);
    for (int i = 0; i < count; ++i) print_times_of(random_chain(first_seed + i));
} catch (const std::exception& error) {
    std::cerr << "cuimg_compile_times: " << error.what() << '\n';
    return 1;
}
