// The GPU's packed paths against the plain ones, checked without a GPU.
#include <gtest/gtest.h>

#include <array>
#include <random>

#include "kernels/core/signature.hpp"
#include "kernels/functors/convolution.hpp"
#include "kernels/functors/derivatives.hpp"
#include "kernels/functors/gradient.hpp"
#include "kernels/functors/linear.hpp"
#include "kernels/functors/logic.hpp"
#include "kernels/functors/morphology.hpp"
#include "kernels/functors/threshold.hpp"

namespace cuimg::kernels {
namespace {

// `sample(x, y)` gives a value of the window.
template <class Filter, class Sample>
auto filtered(const Filter& filter, Sample sample) {
    return filter.down([&](int y) { return filter.across([&](int x) { return sample(x, y); }); });
}

template <class Out>
Out half_of_pair(IntPair pair, int half) {
    return from_bits<Out>(narrow_pair<Out>(pair) >> 16 * half);
}

template <class Out, int Byte>
Out half_of_pair(BytePair<Byte> pair, int half) {
    return from_bits<Out>(pair.bits >> (16 * half + 8 * Byte));
}

// One half of a tuned filter's result on pairs.
template <class Filter, class Sums>
auto half_of(const Filter& filter, const Sums& sums, int half) {
    using Out = typename Filter::Out;
    if constexpr (Filter::finishes_pairs) {
        return half_of_pair<Out>(filter.finish(sums, 0), half);
    } else {
        return narrow<Out>(filter.finish(element(sums, half), 0));
    }
}

template <class Tuned, class Plain>
void expect_pairs_equal_singles(const Tuned& tuned, const Plain& plain) {
    std::mt19937 random(1);
    for (int trial = 0; trial < 20000; ++trial) {
        int window[Tuned::size][Tuned::size + 1];
        for (auto& row : window) {
            for (int& sample : row) {
                sample = static_cast<int>(trial % 2 == 0 ? random() % 256 : random() % 2 * 255);
            }
        }
        const auto pairs =
            filtered(tuned, [&](int x, int y) { return pair_of(window[y][x], window[y][x + 1]); });
        for (int half = 0; half < 2; ++half) {
            const auto single =
                plain.finish(filtered(plain, [&](int x, int y) { return window[y][x + half]; }), 0);
            ASSERT_EQ(half_of(tuned, pairs, half), narrow<typename Tuned::Out>(single));
        }
    }
}

// Checks the filters of an operation's list that compute on pairs and have their weights built in.
template <class... Entries>
int check_presets(TypeList<Entries...> /*filters*/) {
    int checked = 0;
    const auto check = [&](auto filter) {
        using Filter = decltype(filter);
        if constexpr (computes_pairs<Filter> && Filter::is_preset) {
            expect_pairs_equal_singles(filter, filter);
            ++checked;
        }
    };
    (check(typename Entries::Functor{}), ...);
    return checked;
}

TEST(Packed, FiltersOnPairsEqualFiltersOnSamples) {
    EXPECT_EQ(check_presets(Join<SobelXFilters, SobelYFilters, BothAxesFilters, L1Filters>{}), 7);
    EXPECT_EQ(check_presets(Join<L2Filters, Laplacians<4>::Filters, Laplacians<8>::Filters>{}), 7);

    const Typed<u8, u8, Morphology<Keeps::Least, int, 3>> erosion{};
    expect_pairs_equal_singles(erosion, erosion);
    const Typed<u8, u8, Morphology<Keeps::Greatest, int, 5>> dilation{};
    expect_pairs_equal_singles(dilation, dilation);

    Typed<u8, s16, L2::Of<int, 5>> magnitude{};
    magnitude.difference = {{-1, -2, 0, 2, 1}};
    magnitude.smoothing = {{1, 4, 6, 4, 1}};
    magnitude.last.set(1, Sign::kept);
    expect_pairs_equal_singles(magnitude, magnitude);
}

TEST(Packed, AGaussianOnPairsRoundsHalfUp) {
    Separable<Binomial5, Binomial5, Multiplied> plain{};
    plain.last.set((1 + 0x1p-23F) / 256, Sign::kept);
    expect_pairs_equal_singles(Typed<u8, u8, Gaussian5>{}, plain);
}

template <class T, class Functor, class... Ins, int... Planes>
void expect_word_equals_samples(const Functor& functor, TypeList<Input<Ins, Planes>...> /*inputs*/,
                                const std::array<u32, 2>& words) {
    static_assert(takes_words<Functor>);
    using Out = typename Signature<Functor>::Output;
    const u32 word = functor.packed(Slot{0}, words[Planes]...);
    for (int shift = 0; shift < 32; shift += 8 * size_of<T>) {
        const Out single =
            Signature<Functor>::call(functor, Slot{shift / 8 / size_of<T>},
                                     Conversion<Ins>::load(from_bits<T>(words[Planes] >> shift))...);
        ASSERT_EQ(from_bits<T>(word >> shift), Conversion<Out>::store(single));
    }
}

template <class T, class Functor>
void expect_words_equal_samples(const Functor& functor) {
    std::mt19937 random(1);
    for (int trial = 0; trial < 2000; ++trial) {
        expect_word_equals_samples<T>(functor, typename Signature<Functor>::Inputs{},
                                      {static_cast<u32>(random()), static_cast<u32>(random())});
    }
}

TEST(Packed, InvertOnWordsEqualsInvertOnSamples) {
    expect_words_equal_samples<u8>(Invert<u8>{});
    expect_words_equal_samples<u16>(Invert<u16>{});
}

TEST(Packed, ThresholdOnWordsEqualsThresholdOnSamples) {
    for (int level = 0; level <= 255; ++level) {
        expect_words_equal_samples<u8>(Threshold<u8>{level, {0, 0x77777777}, {~0U, 0}});
    }
}

TEST(Packed, SumsAndComparisonsOnWordsEqualThoseOnSamples) {
    expect_words_equal_samples<u8>(ByteSum{0});
    expect_words_equal_samples<u8>(ByteSum{0xFF});
    expect_words_equal_samples<u8>(CompareBytes{{{}, 1, 2, 4, 8}});
}

TEST(Packed, BitwiseOnWordsEqualsBitwiseOnSamples) {
    expect_words_equal_samples<u8>(Bitwise<u8>{{~0U, 0}});
    expect_words_equal_samples<u8>(BitwiseConstant<u8>{{0, ~0U}, {{1, 2, 4, 8}}});
    expect_words_equal_samples<s16>(BitwiseConstant<s16>{{~0U, ~0U}, {{-256, 15}}});
}

TEST(GradientLength, RoundsLikeTheExactRoot) {
    const Gradients<GradientOutput::ShortL2>::Preset length{};
    for (int dx = 0; dx <= 1020; ++dx) {
        for (int dy = 0; dy <= dx; ++dy) {
            ASSERT_EQ(narrow<u16>(length.finish(two(dx, dy), 0)), std::lround(std::sqrt(dx * dx + dy * dy)))
                << dx << " " << dy;
        }
    }
}

}  // namespace
}  // namespace cuimg::kernels
