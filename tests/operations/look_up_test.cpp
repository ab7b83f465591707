#include <algorithm>

#include "tests/support/operation_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(LookUp);

TEST_P(LookUp, TakesEachEntry) {
    std::vector<std::uint8_t> table(256);
    std::generate(table.begin(), table.end(), std::mt19937(1));
    for (int channels = 1; channels <= max_channels; ++channels) {
        const Format format{Type::u8, channels};
        OperationCheck{
            {format},
            format,
            [&](const Operands& images) { look_up(images.in[0], images.out[0], table, images.options); },
            from_sample([&](double x, int /*channel*/) { return table[static_cast<int>(x)]; })}
            .run(backend());
    }
}

TEST_P(LookUp, RefusesAShortTable) {
    Image image({1, 1}, u8c1, memory());
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "table has 2 entries", [&] {
        look_up(image, image, {1, 2});
    }));
}

}  // namespace
}  // namespace cuimg::test
