// Two results are defined in double, and computed without it. They must have the same bits.
#include <gtest/gtest.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <random>

#include "kernels/functors/parts/euclidean_length.hpp"
#include "kernels/functors/parts/interpolation.hpp"

namespace cuimg::kernels {
namespace {

// Every length in bits is as likely.
int any_magnitude(std::mt19937& random, int most_bits) {
    const int bits = 1 + static_cast<int>(random() % most_bits);
    return static_cast<int>(random() >> (32 - bits));
}

testing::AssertionResult has_taps_of_doubles(int source, int target, int i) {
    const double scale = resize_scale(source, target);
    const ResizedAxis axis = ResizedAxis::of(source, target, scale);
    const double position = std::clamp<double>((i + 0.5) * scale - 0.5, 0, source - 1);
    const auto first = static_cast<int>(position);
    const Bilinear::Taps taps = Bilinear::taps(axis, i);
    if (Nearest::taps(axis, i) == std::min(static_cast<int>(i * scale), source - 1) && taps.first == first &&
        taps.second == std::min(first + 1, source - 1) && taps.share == static_cast<float>(position - first))
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "output " << i << " of " << target << ", from " << source;
}

TEST(ResizePositions, EqualThoseInDoubleAtAllSmallSizes) {
    for (int source = 1; source <= 150; ++source) {
        for (int target = 1; target <= 150; ++target) {
            for (int i = 0; i < target; ++i) ASSERT_TRUE(has_taps_of_doubles(source, target, i));
        }
    }
}

TEST(ResizePositions, EqualThoseInDoubleAtAnySize) {
    std::mt19937 random(1);
    const auto any_length = [&] {
        return random() % 50 == 0 ? INT_MAX : std::max(any_magnitude(random, 31), 1);
    };
    for (int round = 0; round < 500000; ++round) {
        const int source = any_length();
        const int target = any_length();
        for (const int i : {0, target / 2, target - 1, static_cast<int>(random() % target)})
            ASSERT_TRUE(has_taps_of_doubles(source, target, i));
    }
}

TEST(EuclideanLength, InTwoFloatsEqualsThatInDoubleWhenItIsCertainAndNearlyAlwaysIs) {
    constexpr int rounds = 200000;
    std::mt19937 random(2);
    for (const float multiplier : {1.0F, 0.5F, 0.1F, 1 / 3.0F, 1 / 640.0F, 7.3F}) {
        for (const RoundedTo rounded_to : {RoundedTo::float_sample, RoundedTo::integer_sample}) {
            const MultipliedLength length{{multiplier, ~0U}, rounded_to};
            int uncertain = 0;
            for (int round = 0; round < rounds; ++round) {
                const s64 dx = any_magnitude(random, 18);
                const s64 dy = any_magnitude(random, 18);
                const double exact = length.length_of(static_cast<int>(dx), static_cast<int>(dy));
                const auto [value, is_certain] = length.in_two_floats(dx * dx + dy * dy);
                if (!is_certain) {
                    ++uncertain;
                } else if (rounded_to == RoundedTo::float_sample) {
                    ASSERT_EQ(value, narrow<f32>(exact)) << dx << ", " << dy << " times " << multiplier;
                } else {
                    ASSERT_EQ(narrow<u16>(value), narrow<u16>(exact))
                        << dx << ", " << dy << " times " << multiplier;
                }
            }
            EXPECT_LT(uncertain, rounds / 1000) << multiplier;
        }
    }
}

TEST(EuclideanLength, InOneFloatEqualsThatInDoubleWhenItIsCertainAndMostlyIs) {
    constexpr int rounds = 500000;
    std::mt19937 random(3);
    for (const float multiplier : {1.0F, 0.5F, 0.1F, 1 / 640.0F, 7.3F, 1e-40F, 3e38F}) {
        const MultipliedLength length{{multiplier, ~0U}, RoundedTo::integer_sample};
        int certain = 0;
        for (int round = 0; round < rounds; ++round) {
            const int dx = any_magnitude(random, 26);
            const int dy = -any_magnitude(random, 26);
            const auto [value, is_certain] = length.in_one_float(dx, dy);
            if (!is_certain) continue;
            ++certain;
            ASSERT_EQ(narrow<u16>(value), narrow<u16>(length.length_of(dx, dy)))
                << dx << ", " << dy << " times " << multiplier;
        }
        EXPECT_GT(certain, rounds * 9 / 10) << multiplier;
    }
}

TEST(EuclideanLength, InTwoFloatsIsUncertainOutsideItsRange) {
    EXPECT_FALSE(
        (MultipliedLength{{1, ~0U}, RoundedTo::float_sample}.in_two_floats(u64{1} << 38).is_certain));
    for (const float multiplier : {1e-40F, 3e38F})
        EXPECT_FALSE(
            (MultipliedLength{{multiplier, ~0U}, RoundedTo::float_sample}.in_two_floats(2).is_certain));
}

}  // namespace
}  // namespace cuimg::kernels
