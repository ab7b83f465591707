// What the engines rely on in any functor, and what a filter relies on in the CPU's values.
#include <gtest/gtest.h>

#include <array>
#include <numeric>
#include <string>

#include "kernels/functors/convolution.hpp"
#include "kernels/functors/gradient.hpp"
#include "kernels/functors/morphology.hpp"
#include "src/base/functor_type.hpp"
#include "src/engines/filter/sample_block.hpp"

namespace cuimg::kernels {
namespace {

// Types start with a capital. Any other qualified name is a namespace, or an enumerator.
bool names_an_enumerator(std::string_view name) {
    for (std::size_t at = name.find("::"); at != std::string_view::npos; at = name.find("::", at + 1)) {
        const bool is_lower_case = name[at + 2] >= 'a' && name[at + 2] <= 'z';
        if (is_lower_case && name.at(name.find_first_of(":,>", at + 2)) != ':') return true;
    }
    return false;
}

template <class... Filters>
void expect_no_enumerators(TypeList<Filters...> /*filters*/) {
    for (const FunctorType type : {FunctorType::of<typename Filters::Functor>()...})
        EXPECT_FALSE(names_an_enumerator(type.name())) << type.name();
}

TEST(FunctorNames, HaveNoEnumeratorsWhichMsvcSpellsAsNumbers) {
    expect_no_enumerators(Morphologies<Keeps::Least>::Filters{});
    expect_no_enumerators(L2Filters{});
    expect_no_enumerators(GaussianFilters{});
}

// A sorting network uses each of two values twice.
TEST(SampleBlock, BehavesAsAValue) {
    std::array<int, cpu::filter_block + 1> samples{};
    std::iota(samples.begin(), samples.end(), 0);
    const auto lower = cpu::SampleBlock<int>::load(samples.data());
    const auto higher = cpu::SampleBlock<int>::load(&samples[1]);
    const auto least = KeptExtreme<Keeps::Least>::of(higher, lower);
    const auto greatest = KeptExtreme<Keeps::Greatest>::of(higher, lower);
    EXPECT_EQ(in_memory(least).values[9], 9);
    EXPECT_EQ(in_memory(greatest).values[9], 10);
}

}  // namespace
}  // namespace cuimg::kernels
