#include "tests/support/operation_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Channels);

TEST_P(Channels, MapsBetweenAllChannelCounts) {
    std::mt19937 random(1);
    for (const Format from : all_formats()) {
        for (int channels = 1; channels <= max_channels; ++channels) {
            ChannelMap map;
            for (int c = 0; c < channels; ++c) {
                map.push_back(random() % 4 == 0 ? ChannelSource::constant(300.5 - 400 * c)
                                                : static_cast<int>(random() % from.channels));
            }
            const Reference reference = from_pixel([&](const PixelValues& p) {
                PixelValues result{};
                for (int c = 0; c < channels; ++c) {
                    result.at(c) = map[c].is_constant() ? map[c].value() : p.at(map[c].channel());
                }
                return result;
            });
            OperationCheck{{from},
                           {from.type, channels},
                           [&](const Operands& o) { map_channels(o.in[0], o.out[0], map, o.options); },
                           reference}
                .run(backend());
        }
    }
}

TEST_P(Channels, SwapsAndAddsAlpha) {
    const Image bgr = Picture::row(u8c3, {1, 2, 3}).in(memory());
    Image rgba({1, 1}, u8c4, memory());
    map_channels(bgr, rgba, {2, 1, 0, ChannelSource::constant(255)});
    EXPECT_EQ(values_of(rgba), (Values{3, 2, 1, 255}));
}

TEST_P(Channels, SplitsEveryFormat) {
    for (const Format format : all_formats()) {
        const auto call = [](const Operands& o) {
            PerChannel<ImageView> planes;
            for (const ImageView& plane : o.out) planes.push_back(plane);
            split(o.in[0], planes, o.options);
        };
        OperationCheck check{
            {format}, {format.type, 1}, call, from_pixel([](const PixelValues& p) { return p; })};
        check.output_planes = format.channels;
        check.run(backend());
    }
}

TEST_P(Channels, MergesEveryFormat) {
    for (const Format format : all_formats()) {
        const auto call = [](const Operands& o) {
            PerChannel<ConstImageView> planes;
            for (const ConstImageView& plane : o.in) planes.push_back(plane);
            merge(planes, o.out[0], o.options);
        };
        const auto reference = [](const std::vector<Picture>& planes, int x, int y) {
            PixelValues pixel{};
            for (std::size_t c = 0; c < planes.size(); ++c) pixel.at(c) = planes[c].at(x, y, 0);
            return pixel;
        };
        OperationCheck{std::vector<Format>(format.channels, {format.type, 1}), format, call, reference}.run(
            backend());
    }
}

TEST_P(Channels, RefusesWhatDoesNotAddUp) {
    Image color({2, 2}, u8c3, memory());
    Image plane({2, 2}, u8c1, memory());
    Image other({2, 2}, u8c1, memory());
    EXPECT_TRUE(fails(invalid, "map names channel 3; accepted where src is u8c3: 0 to 2",
                      [&] { map_channels(color, plane, {3}); }));
    EXPECT_TRUE(fails(invalid, "map names channel -1", [&] { map_channels(color, plane, {-1}); }));
    EXPECT_TRUE(fails(invalid, "map has 2 entries, but dst is u8c1", [&] {
        map_channels(color, plane, {0, 1});
    }));
    EXPECT_TRUE(fails(invalid, "split: planes has 2 images", [&] { split(color, {plane, other}); }));
    EXPECT_TRUE(fails(invalid, "merge: planes has 0 images", [&] { merge({}, color); }));
    EXPECT_TRUE(fails(ErrorCode::overlap, "planes[2] overlaps planes[0]", [&] {
        split(color, {plane, other, plane});
    }));
}

}  // namespace
}  // namespace cuimg::test
