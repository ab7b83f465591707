#include <cmath>
#include <numeric>

#include "tests/support/filter_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Convolution);

enum class Bytes { exact, within_one };

void check_blur(Backend backend, Window window, const Values& weights, Bytes bytes, const FilterCall& call) {
    SCOPED_TRACE(testing::Message() << "window " << window.width << "x" << window.height);
    for_each_filter_format([&](Format input, Type output, Border border) {
        if (output != input.type) return;
        OperationCheck check = filter_check(input, output, border, call, [&](const Neighborhood& around) {
            const double mean = around.weighted(window, weights);
            return output == Type::f32 ? mean : std::round(mean);
        });
        if (output != Type::u8 || bytes == Bytes::within_one) {
            check.tolerance.absolute = output == Type::f32 ? 1e-7 * (window.width + window.height + 2) : 1;
        }
        run_filter(check, backend);
    });
}

void check_gaussian(Backend backend, Window window, std::optional<double> sigma, Bytes bytes) {
    GaussianOptions options;
    options.sigma = sigma;
    check_blur(
        backend, window,
        outer_product(gaussian_weights(window.width, sigma), gaussian_weights(window.height, sigma)), bytes,
        [&](auto src, auto dst, auto shared) { gaussian_blur(src, dst, window, with(shared, options)); });
}

TEST_P(Convolution, SmallGaussiansOfBytesAreExact) {
    for (const Window window : {Window(1), Window(3), Window(5), Window(7), Window(3, 7)}) {
        check_gaussian(backend(), window, {}, Bytes::exact);
    }
}

TEST_P(Convolution, OtherGaussiansAreWithinOne) {
    for (const Window window : {Window(9), Window(31, 11), Window(1, 31)}) {
        check_gaussian(backend(), window, {}, Bytes::within_one);
    }
    for (const Window window : {Window(3), Window(5), Window(13)}) {
        check_gaussian(backend(), window, 1.7, Bytes::within_one);
    }
    check_gaussian(backend(), 5, 1e-30, Bytes::exact);
}

TEST_P(Convolution, BoxesAreMeans) {
    for (const Window window : {Window(3), Window(5), Window(9, 1), Window(31)}) {
        check_blur(
            backend(), window, normalised(Values(static_cast<std::size_t>(window.width) * window.height, 1)),
            Bytes::exact, [&](auto src, auto dst, auto shared) { box_blur(src, dst, window, shared); });
    }
}

// Eighths, of either sign and in no symmetry, so that sums of bytes are exact.
Values random_weights(int count, std::mt19937& random) {
    Values weights(count);
    for (double& weight : weights) weight = (static_cast<int>(random() % 13) - 4) / 8.0;
    return weights;
}

std::vector<float> floats(const Values& values) {
    return {values.begin(), values.end()};
}

void check_weights(Backend backend, Window window, const Values& weights, const FilterCall& call) {
    SCOPED_TRACE(testing::Message() << "window " << window.width << "x" << window.height);
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0,
                                         [](double sum, double weight) { return sum + std::abs(weight); });
    for_each_filter_format([&](Format input, Type output, Border border) {
        OperationCheck check = filter_check(input, output, border, call, [&](const Neighborhood& around) {
            return around.weighted(window, weights);
        });
        const double bound =
            1e-7 * static_cast<double>(weights.size()) * total * (is_float(input.type) ? 1 : 65535);
        if (input.type != Type::u8) check.tolerance.absolute = output == Type::f32 ? bound : 1;
        run_filter(check, backend);
    });
}

TEST_P(Convolution, TakesSeparableWeights) {
    std::mt19937 random(1);
    for (const Window window : {Window(3), Window(5), Window(2, 6), Window(31, 1)}) {
        const Values horizontal = random_weights(window.width, random);
        const Values vertical = random_weights(window.height, random);
        check_weights(backend(), window, outer_product(horizontal, vertical),
                      [&](auto src, auto dst, auto shared) {
                          separable_filter(src, dst, floats(horizontal), floats(vertical), shared);
                      });
    }
}

TEST_P(Convolution, TakesAMatrixOfWeights) {
    std::mt19937 random(1);
    for (const Window window : {Window(3), Window(5), Window(7), Window(4, 1), Window(15, 6)}) {
        const Values weights = random_weights(window.width * window.height, random);
        check_weights(backend(), window, weights, [&](auto src, auto dst, auto shared) {
            filter(src, dst, window, floats(weights), shared);
        });
    }
}

TEST_P(Convolution, RefusesBadWindowsAndWeights) {
    const Image src({2, 2}, u8c1, memory());
    Image dst({2, 2}, u8c1, memory());
    EXPECT_TRUE(fails(invalid, "gaussian_blur: the window is 4x4; accepted: odd sides from 1 to 127",
                      [&] { gaussian_blur(src, dst, 4); }));
    EXPECT_TRUE(fails(invalid, "box_blur: the window is 3x257", [&] { box_blur(src, dst, {3, 257}); }));
    EXPECT_TRUE(fails(invalid, "sigma is 0", [&] { gaussian_blur(src, dst, 3, Sigma{0}); }));
    EXPECT_TRUE(fails(invalid, "sigma is nan", [&] { gaussian_blur(src, dst, 3, Sigma{not_a_number}); }));
    EXPECT_TRUE(fails(invalid, "vertical has 0 weights", [&] { separable_filter(src, dst, {1}, {}); }));
    EXPECT_TRUE(fails(invalid, "horizontal has 32 weights",
                      [&] { separable_filter(src, dst, std::vector<float>(32), {1}); }));
    EXPECT_TRUE(fails(invalid, "weights has 2 values, but the window is 3x3", [&] {
        filter(src, dst, 3, {1, 2});
    }));
    EXPECT_TRUE(fails(invalid, "sides from 1 to 15", [&] { filter(src, dst, 16, std::vector<float>(256)); }));
    EXPECT_TRUE(fails(invalid, "a weight is inf", [&] { filter(src, dst, 1, floats({infinity})); }));
}

}  // namespace
}  // namespace cuimg::test
