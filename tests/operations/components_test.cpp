// Labels, blobs, and the masks that come of components.
#include <algorithm>
#include <map>

#include "tests/support/masks.hpp"
#include "tests/support/rounds.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Components);

constexpr Format label_format{Type::s32, 1};

template <class Check>
void for_each_mask(int masks, const Check& check) {
    std::mt19937 random = next_generator();
    for (int trial = 0; trial < masks * rounds() && !testing::Test::HasFailure(); ++trial) {
        const Picture mask = random_mask(random_mask_size(random), random);
        SCOPED_TRACE(testing::Message()
                     << "trial " << trial << ": " << mask.size.width << "x" << mask.size.height);
        check(mask, trial % 2 == 0 ? Connectivity::eight : Connectivity::four, random);
    }
}

AreaRange random_areas(std::mt19937& random) {
    const int least = one_of(random, {0, 1, 2, 5, 300});
    return chance(random, 2) ? AreaRange{least} : AreaRange{least, least + one_of(random, {0, 3, 1000})};
}

// Components of other areas become 0, and the rest are numbered again.
Picture labels_within(Picture labels, AreaRange range) {
    std::map<double, int> areas;
    for (const double label : labels.values) ++areas[label];
    std::map<double, int> numbers;
    int count = 0;
    for (const auto& [label, area] : areas)
        numbers[label] = label != 0 && area >= range.least && area <= range.greatest ? ++count : 0;
    for (double& label : labels.values) label = numbers[label];
    return labels;
}

std::vector<Blob> blobs_of(const Picture& labels) {
    std::vector<std::vector<PixelPlace>> pixels;
    for (int i = 0; i < static_cast<int>(labels.values.size()); ++i) {
        const auto label = static_cast<std::size_t>(labels.values[i]);
        pixels.resize(std::max(pixels.size(), label));
        if (label != 0) pixels[label - 1].push_back({i % labels.size.width, i / labels.size.width});
    }
    std::vector<Blob> blobs;
    for (const std::vector<PixelPlace>& own : pixels) {
        const auto mean = [&](const auto& of_pixel) {
            double sum = 0;
            for (const PixelPlace p : own) sum += of_pixel(p);
            return sum / static_cast<double>(own.size());
        };
        const double x = mean([](PixelPlace p) { return p.x; });
        const double y = mean([](PixelPlace p) { return p.y; });
        const auto [left, right] =
            std::minmax_element(own.begin(), own.end(), [](PixelPlace a, PixelPlace b) { return a.x < b.x; });
        blobs.push_back({static_cast<std::int64_t>(own.size()),
                         {left->x, own.front().y, right->x - left->x + 1, own.back().y - own.front().y + 1},
                         {x, y},
                         mean([&](PixelPlace p) { return (p.x - x) * (p.x - x); }),
                         mean([&](PixelPlace p) { return (p.y - y) * (p.y - y); }),
                         mean([&](PixelPlace p) { return (p.x - x) * (p.y - y); })});
    }
    return blobs;
}

testing::AssertionResult lists(const Blobs& found, const std::vector<Blob>& all, std::size_t room) {
    if (found.count != static_cast<std::int64_t>(all.size()) ||
        found.list.size() != std::min(all.size(), room))
        return testing::AssertionFailure()
               << found.list.size() << " of " << found.count << ", not of " << all.size();
    for (std::size_t i = 0; i < found.list.size(); ++i) {
        const Blob& a = found.list[i];
        const Blob& b = all[i];
        const double error = std::abs(a.variance_x - b.variance_x) + std::abs(a.variance_y - b.variance_y) +
                             std::abs(a.covariance - b.covariance);
        if (a.area != b.area || a.box != b.box || a.centroid.x != b.centroid.x ||
            a.centroid.y != b.centroid.y || !(error <= 1e-9 * (1 + b.variance_x + b.variance_y)))
            return testing::AssertionFailure() << "blob " << i << " of " << b.area << " pixels differs";
    }
    return testing::AssertionSuccess();
}

TEST_P(Components, LabelsEqualAFloodFill) {
    for_each_mask(120, [](const Picture& mask, Connectivity connectivity, std::mt19937& random) {
        EXPECT_TRUE(moves_into(mask, flood_fill_labels(mask, connectivity), memory(), random,
                               [&](auto src, auto dst) { label_components(src, dst, connectivity); }));
    });
}

TEST_P(Components, BlobsEqualThoseOfAFloodFill) {
    constexpr int room = 3000;
    Pending<Blobs> reused(memory(), BlobRoom{room});
    Scratch scratch(memory());
    for_each_mask(80, [&](const Picture& mask, Connectivity connectivity, std::mt19937& random) {
        const AreaRange areas = random_areas(random);
        const Picture labels = labels_within(flood_fill_labels(mask, connectivity), areas);
        const std::vector<Blob> expected = blobs_of(labels);
        EXPECT_TRUE(moves_into(mask, labels, memory(), random, [&](auto src, auto dst) {
            find_blobs(src, reused, {connectivity, areas, LabelImage{dst}, UsingScratch{scratch}});
        }));
        EXPECT_TRUE(lists(reused.get(), expected, room));
        const int few = between(random, 0, 5);
        EXPECT_TRUE(
            lists(find_blobs(mask.in(memory()), BlobRoom{few}, {connectivity, areas}), expected, few));
    });
}

TEST_P(Components, ThoseOfTheWantedAreasAreKept) {
    for_each_mask(50, [](const Picture& mask, Connectivity connectivity, std::mt19937& random) {
        const AreaRange areas = random_areas(random);
        const Picture labels = labels_within(flood_fill_labels(mask, connectivity), areas);
        const Picture kept = picture_from(
            mask.size, u8c1, [&](int x, int y, int c) { return labels.at(x, y, c) != 0 ? 255 : 0; });
        EXPECT_TRUE(moves_into(mask, kept, memory(), random,
                               [&](auto src, auto dst) { keep_components(src, dst, areas, connectivity); }));
    });
}

TEST_P(Components, HolesAreTheBackgroundThatDoesNotReachAnEdge) {
    for_each_mask(60, [](const Picture& mask, Connectivity connectivity, std::mt19937& random) {
        const Size size = mask.size;
        const Picture framed =
            picture_from({size.width + 2, size.height + 2}, u8c1, [&](int x, int y, int c) {
                const bool is_frame = x == 0 || y == 0 || x > size.width || y > size.height;
                return is_frame || mask.at(x - 1, y - 1, c) == 0 ? 1 : 0;
            });
        const Picture background = flood_fill_labels(
            framed, connectivity == Connectivity::four ? Connectivity::eight : Connectivity::four);
        const Picture filled = picture_from(
            size, u8c1, [&](int x, int y, int c) { return background.at(x + 1, y + 1, c) == 1 ? 0 : 255; });
        EXPECT_TRUE(moves_into(mask, filled, memory(), random,
                               [&](auto src, auto dst) { fill_holes(src, dst, connectivity); }));
    });
}

// These have more than one block of number_roots, and the last more than its last block takes at once.
TEST_P(Components, LargeMasksAreNumberedThroughout) {
    std::mt19937 random(1);
    for (const Size size : {Size{1500, 900}, Size{40000, 3}, Size{2, 1100000}})
        expect_labels_of_noise_to_equal_a_flood_fill(size, memory(), random);
}

TEST_P(Components, AreNumberedByTheirFirstPixels) {
    Image labels({4, 2}, label_format, memory());
    label_components(Picture::of({4, 2}, u8c1, {0, 0, 0, 1, 1, 0, 0, 0}).in(memory()), labels);
    EXPECT_EQ(values_of(labels), (Values{0, 0, 0, 1, 2, 0, 0, 0}));
}

TEST_P(Components, OneThatWindsIsOneBlob) {
    const Blobs found = find_blobs(winding_mask({257, 257}).in(memory()), BlobRoom{5});
    ASSERT_EQ(found.count, 1);
    EXPECT_TRUE(found.is_complete());
    EXPECT_EQ(found.list[0].area, 33281);
    EXPECT_EQ(found.list[0].centroid.x, 128);
    EXPECT_EQ(found.list[0].centroid.y, 128);
}

TEST_P(Components, MoreBlobsThanRoomAreCountedAndLabelled) {
    const Picture dots =
        picture_from({512, 512}, u8c1, [](int x, int y, int) { return (x | y) % 2 == 0 ? 1 : 0; });
    const Picture expected = flood_fill_labels(dots, Connectivity::eight);
    Image labels(dots.size, label_format, memory());
    const Blobs found = find_blobs(dots.in(memory()), BlobRoom{1000}, LabelImage{labels});
    EXPECT_EQ(found.count, 65536);
    EXPECT_FALSE(found.is_complete());
    EXPECT_TRUE(lists(found, blobs_of(expected), 1000));
    EXPECT_TRUE(same(Picture::read(labels), expected));
}

TEST_P(Components, ABlobFarFromTheOriginKeepsItsMoments) {
    Image mask({max_blob_mask_side, 3}, u8c1, memory());
    fill(mask, 0);
    for (int i = 0; i < 3; ++i) fill(mask.roi({max_blob_mask_side - 3 + i, i, 1, 1}), 1);
    fill(mask.roi({0, 0, 60000, 2}), 1);
    const Blobs found = find_blobs(mask, BlobRoom{2});
    ASSERT_EQ(found.count, 2);
    EXPECT_DOUBLE_EQ(found.list[0].variance_x, (60000.0 * 60000 - 1) / 12);
    EXPECT_DOUBLE_EQ(found.list[1].variance_x, 2.0 / 3);
    EXPECT_DOUBLE_EQ(found.list[1].covariance, 2.0 / 3);
}

TEST_P(Components, ABlobsOrientationIsThatOfItsLongAxis) {
    const auto of = [](const Values& pixels) {
        return orientation(
            find_blobs(Picture::of({3, 3}, u8c1, pixels).in(memory()), BlobRoom{1}).list.at(0));
    };
    EXPECT_EQ(of({0, 0, 0, 1, 1, 1, 0, 0, 0}), 0);
    EXPECT_EQ(of({0, 1, 0}), 90);
    EXPECT_EQ(of({1, 0, 0, 0}), 45);
    EXPECT_EQ(of({0, 0, 1, 0, 1, 0, 1, 0, 0}), -45);
    EXPECT_EQ(of({1}), 0);
}

TEST_P(Components, TurningAMaskByABlobsOrientationLevelsIt) {
    Image bar({101, 101}, u8c1, memory());
    Image tilted(bar.size(), u8c1, memory());
    fill(bar, 0);
    fill(bar.roi({20, 45, 61, 11}), 255);
    warp_affine(bar, tilted, rotation_about({50, 50}, -30), Interpolation::nearest);
    const Blob blob = find_blobs(tilted, BlobRoom{1}).list.at(0);
    EXPECT_NEAR(orientation(blob), 30, 1);

    warp_affine(tilted, bar, rotation_about(blob.centroid, orientation(blob)), Interpolation::nearest);
    EXPECT_NEAR(orientation(find_blobs(bar, BlobRoom{1}).list.at(0)), 0, 1);
}

TEST_P(Components, AnEmptyMaskHasNone) {
    Pending<Blobs> found(memory(), BlobRoom{1});
    find_blobs(Picture::row(u8c1, {1}).in(memory()), found);
    find_blobs(Image({0, 5}, u8c1, memory()), found);
    EXPECT_EQ(found.get().count, 0);
}

TEST_P(Components, RefuseWhatDoesNotFit) {
    Image mask({4, 4}, u8c1, memory());
    Image other({4, 4}, u8c1, memory());
    Image labels({4, 4}, label_format, memory());
    Pending<Blobs> found(memory(), BlobRoom{1});
    constexpr ErrorCode wrong_format = ErrorCode::unsupported_format;
    EXPECT_TRUE(
        fails(wrong_format, "labels is u8c1; accepted: s32c1", [&] { label_components(mask, other); }));
    EXPECT_TRUE(fails(wrong_format, "labels is u8c1", [&] { find_blobs(mask, found, LabelImage{other}); }));
    EXPECT_TRUE(fails(wrong_format, "mask is s32c1; accepted: u8c1", [&] { fill_holes(labels, other); }));
    EXPECT_TRUE(fails(ErrorCode::overlap, "dst overlaps mask", [&] { fill_holes(mask, mask); }));
    EXPECT_TRUE(fails(ErrorCode::size_mismatch, "labels is 2x2", [&] {
        find_blobs(mask, found, LabelImage{labels.roi({0, 0, 2, 2})});
    }));
    EXPECT_TRUE(fails(invalid, "the areas are 5 to 4", [&] { keep_components(mask, other, {5, 4}); }));
    EXPECT_TRUE(
        fails(invalid, "connectivity is 8", [&] { fill_holes(mask, other, static_cast<Connectivity>(8)); }));
    EXPECT_TRUE(fails(invalid, "the room is for -1", [&] { find_blobs(mask, BlobRoom{-1}); }));
    EXPECT_TRUE(fails(invalid, "nothing has been measured", [&] { found.get(); }));

    const auto unreal = [&](Size size) { return ImageView(mask.data(), size, size.width, u8c1, memory()); };
    EXPECT_TRUE(fails(invalid, "sides up to 65536", [&] { find_blobs(unreal({65537, 1}), found); }));
    const ImageView huge = unreal({1 << 16, 1 << 16});
    const ImageView top = huge.roi({0, 0, 1 << 16, 1 << 15});
    const ImageView bottom = huge.roi({0, 1 << 15, 1 << 16, 1 << 15});
    EXPECT_TRUE(fails(invalid, "fewer than 2^31 pixels", [&] { fill_holes(top, bottom); }));
    EXPECT_TRUE(
        fails(invalid, "fewer than 2^31 pixels", [&] { Pipeline(u8c1).fill_holes().run(top, bottom); }));
    const ConstImageView elsewhere(mask.data(), {1, 1}, 1, u8c1,
                                   memory() == Memory::host ? Memory::device : Memory::host);
    EXPECT_TRUE(fails(ErrorCode::memory_mismatch, "but result is in", [&] { find_blobs(elsewhere, found); }));
}

TEST_P(Components, WithoutARoomAllBlobsAreListed) {
    const Image dots = picture_from({400, 400}, u8c1, [](int x, int y, int /*channel*/) {
                           return x % 2 * (y % 2);
                       }).in(memory());
    const Blobs all = find_blobs(dots);
    ASSERT_EQ(all.list.size(), 200U * 200U);
    EXPECT_EQ(all.list.back().box, (Rect{399, 399, 1, 1}));
    EXPECT_EQ(find_blobs(dots.roi({0, 0, 6, 2})).list.size(), 3U);
    EXPECT_EQ(find_blobs(dots, AreaRange{2}).count, 0);
}

}  // namespace
}  // namespace cuimg::test
