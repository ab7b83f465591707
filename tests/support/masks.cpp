#include "tests/support/masks.hpp"

#include <algorithm>
#include <utility>

namespace cuimg::test {
namespace {

bool winds(int along, int line, int length) {
    return line % 2 == 0 || along == (line % 4 == 1 ? length - 1 : 0);
}

}  // namespace

Picture winding_mask(Size size) {
    return picture_from(size, u8c1,
                        [&](int x, int y, int /*c*/) { return winds(x, y, size.width) ? 255 : 0; });
}

Picture random_mask(Size size, std::mt19937& random) {
    const int percent = one_of(random, {2, 20, 40, 50, 59, 80, 98});
    const int patch = between(random, 3, 40);
    const Picture patches = Picture::random({size.width / patch + 1, size.height / patch + 1}, u8c1, random);
    const int kind = between(random, 0, 9);
    const int flaws = one_of(random, {50, 1000, 1 << 30});
    const auto is_set = [&](int x, int y) {
        switch (kind) {
            case 0: return winds(x, y, size.width);
            case 1: return winds(y, x, size.height);
            case 2: return (x + y) % 2 == 0;
            case 3: return (patch % 2 == 0 ? x + y : x + (size.height - y)) % 3 == 0;
            case 4: return std::min({x, y, size.width - 1 - x, size.height - 1 - y}) % 2 == patch % 2;
            case 5: return true;
            case 6: return patches.at(x / patch, y / patch, 0) > 128;
            default: return between(random, 1, 100) <= percent;
        }
    };
    return picture_from(size, u8c1, [&](int x, int y, int /*c*/) {
        return is_set(x, y) != chance(random, flaws) ? one_of(random, {1, 127, 128, 255}) : 0;
    });
}

Size random_mask_size(std::mt19937& random) {
    const auto side = [&](int tile) {
        return one_of(random, {between(random, 1, 5), between(random, 14, 70), tile + between(random, -2, 2),
                               16 * between(random, 1, 3 * tile / 16), between(random, tile, 3 * tile)});
    };
    return {side(256), side(64)};
}

Picture flood_fill_labels(const Picture& mask, Connectivity connectivity) {
    const auto [width, height] = mask.size;
    Picture labels = Picture::of(mask.size, {Type::s32, 1}, {0});
    int count = 0;
    for (int first = 0; first < width * height; ++first) {
        if (mask.values[first] == 0 || labels.values[first] != 0) continue;
        labels.values[first] = ++count;
        for (std::vector<int> open{first}; !open.empty();) {
            const int from = open.back();
            open.pop_back();
            for (int neighbor = 0; neighbor < 9; ++neighbor) {
                const int x = from % width + neighbor % 3 - 1;
                const int y = from / width + neighbor / 3 - 1;
                const bool touches = connectivity == Connectivity::eight || neighbor % 2 == 1;
                if (!touches || x < 0 || y < 0 || x >= width || y >= height) continue;
                if (mask.at(x, y, 0) == 0 || labels.at(x, y, 0) != 0) continue;
                labels.at(x, y, 0) = count;
                open.push_back(y * width + x);
            }
        }
    }
    return labels;
}

void expect_labels_of_noise_to_equal_a_flood_fill(Size size, Memory memory, std::mt19937& random) {
    const Picture mask = picture_from(size, u8c1, [&](int, int, int) { return chance(random, 2) ? 1 : 0; });
    for (const Connectivity connectivity : {Connectivity::four, Connectivity::eight}) {
        Image labels(size, {Type::s32, 1}, memory);
        label_components(mask.in(memory), labels, connectivity);
        EXPECT_TRUE(same(Picture::read(labels), flood_fill_labels(mask, connectivity))) << size.width;
    }
}

}  // namespace cuimg::test
