#include <cuimg/typed_view.hpp>

#include "tests/support/backend.hpp"
#include "tests/support/picture.hpp"

namespace cuimg::test {
namespace {

TEST(TypedView, ReachesTheSamplesOfARegion) {
    Image image =
        Picture::of({3, 2}, {Type::s16, 2}, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}).in(Memory::host);
    const TypedView<std::int16_t, 2> view(image.roi({1, 0, 2, 2}));
    EXPECT_EQ(view(1, 1, 0), 11);
    view(0, 1, 1) = -5;
    EXPECT_EQ((TypedView<const std::int16_t, 2>(image).row(1)[3]), -5);
    EXPECT_TRUE(view.contains(1, 1));
    EXPECT_FALSE(view.contains(2, 1) || view.contains(1, 2) || view.contains(-1, 0) || view.contains(0, -1));
}

TEST(TypedView, RefusesAnotherFormat) {
    const Image image({1, 1}, u8c3, Memory::host);
    constexpr ErrorCode unsupported = ErrorCode::unsupported_format;
    EXPECT_TRUE(fails(unsupported, "view is u8c3; accepted: u8c1",
                      [&] { return TypedView<const std::uint8_t>(image); }));
    EXPECT_TRUE(fails(unsupported, "accepted: f16c3", [&] { return TypedView<const __half, 3>(image); }));
}

}  // namespace
}  // namespace cuimg::test
