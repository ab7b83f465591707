// The GPU's packed paths against the plain ones, checked without a GPU.
#include <gtest/gtest.h>

#include <array>
#include <random>

#include "kernels/functors/linear.hpp"
#include "kernels/functors/logic.hpp"
#include "kernels/functors/sobel.hpp"
#include "kernels/functors/threshold.hpp"
#include "kernels/layout/signature.hpp"

namespace cuimg::kernels {
namespace {

template <class Filter, class Value, class Tap>
Value filtered(Tap tap) {
    const Filter filter{};
    typename Filter::template Row<Value> rows[3];
    for (int y = 0; y < 3; ++y) rows[y] = filter.template across<Value>({tap(0, y), tap(1, y), tap(2, y)});
    return filter.down(rows);
}

template <class Filter>
void expect_pairs_equal_singles(std::mt19937& random) {
    using Out = typename Filter::Out;
    for (int trial = 0; trial < 20000; ++trial) {
        int window[3][4];
        for (auto& row : window) {
            for (int& sample : row)
                sample = static_cast<int>(trial % 2 == 0 ? random() % 256 : random() % 2 * 255);
        }
        const u32 pair = narrow_pair<Out>(
            filtered<Filter, IntPair>([&](int x, int y) { return pair_of(window[y][x], window[y][x + 1]); }));
        for (int half = 0; half < 2; ++half) {
            const int single = filtered<Filter, int>([&](int x, int y) { return window[y][x + half]; });
            ASSERT_EQ(from_bits<Out>(pair >> 16 * half), narrow<Out>(single));
        }
    }
}

template <class... Filters>
void check_those_that_take_pairs(TypeList<Filters...> /*filters*/) {
    std::mt19937 random(1);
    const auto check = [&](auto filter) {
        if constexpr (decltype(filter)::takes_pairs) expect_pairs_equal_singles<decltype(filter)>(random);
    };
    (check(Filters{}), ...);
}

TEST(Packed, SobelOnPairsEqualsSobelOnSamples) {
    check_those_that_take_pairs(
        Join<SobelFilters<Gradient::x>, SobelFilters<Gradient::y>, SobelFilters<Gradient::l1>>{});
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
    for (int level = -1; level <= 256; ++level)
        expect_words_equal_samples<u8>(Threshold<u8>{level, {0, 0x77777777}, {~0U, 0}});
}

TEST(Packed, BitwiseOnWordsEqualsBitwiseOnSamples) {
    expect_words_equal_samples<u8>(Bitwise<u8>{{~0U, 0}});
    expect_words_equal_samples<u8>(BitwiseConstant<u8>{{0, ~0U}, {{1, 2, 4, 8}}});
    expect_words_equal_samples<s16>(BitwiseConstant<s16>{{~0U, ~0U}, {{-256, 15}}});
}

TEST(GradientLength, RoundsLikeTheExactRoot) {
    for (int dx = 0; dx <= 1020; ++dx) {
        for (int dy = 0; dy <= dx; ++dy) {
            ASSERT_EQ(narrow<u16>(gradient_length<u8>(dx, dy)), std::lround(std::sqrt(dx * dx + dy * dy)))
                << dx << " " << dy;
        }
    }
}

}  // namespace
}  // namespace cuimg::kernels
