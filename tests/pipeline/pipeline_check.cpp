#include "tests/pipeline/pipeline_check.hpp"

#include <cstdlib>
#include <sstream>

#include "tests/support/placed_image.hpp"
#include "tests/support/random_choice.hpp"

namespace cuimg::test {
namespace {

// A row of a tile has 32 lanes less an even number for the halo, and a lane has 4, 8 or 16 pixels or samples.
int width_near_a_tile_edge(std::mt19937& random) {
    const int lanes = 32 - 2 * one_of(random, {0, 1, 1, 1, 2, 2, 3, 4});
    const int tiles = between(random, 1, 2);
    const int samples = tiles * lanes * one_of(random, {4, 8, 16});
    return samples / one_of(random, {1, 1, 2, 3, 4}) + between(random, -4, 4);
}

}  // namespace

std::vector<Size> sizes_around_tiles(std::mt19937& random, int near_edges) {
    std::vector<Size> chosen{{between(random, 1, 6), between(random, 1, 6)},
                             {between(random, 1, 12), between(random, 30, 300)}};
    for (int i = 0; i < near_edges; ++i) {
        const int width = width_near_a_tile_edge(random);
        chosen.push_back({width, between(random, 1, 40)});
    }
    return chosen;
}

ComputeCapability random_architecture(std::mt19937& random) {
    const char* setting = std::getenv("CUIMG_TEST_ARCHITECTURES");
    std::istringstream numbers(setting != nullptr ? setting : "75 86 90 120");
    std::vector<ComputeCapability> architectures;
    for (int number = 0; numbers >> number;) architectures.push_back({number / 10, number % 10});
    return architectures.at(random() % architectures.size());
}

testing::AssertionResult gives(const Pipeline& pipeline, const Route& route,
                               const std::vector<Picture>& inputs, const std::vector<Picture>& expected,
                               std::mt19937& random, const std::vector<PlacedValue>& values) {
    const bool plain = chance(random, 3);
    std::vector<PlacedImage> images;
    const auto place = [&](const Picture& picture, Surround surround) {
        const Placement placement =
            plain ? Placement{} : Placement{between(random, 0, 16), between(random, 0, 5)};
        return images.emplace_back(picture, route.memory(), placement, surround).view();
    };
    InputList list;
    auto next_value = values.begin();
    for (const Picture& input : inputs) {
        list.add(place(input, Surround::nothing));
        for (; next_value != values.end() && next_value->position == list.size(); ++next_value)
            list.add(next_value->value, route.variable_memory());
    }
    OutputImages outputs;
    for (const Picture& output : expected)
        outputs.push_back(place(Picture::of(output.size, output.format, {77, 3}), Surround::guard_bytes));

    route.perform([&](StreamRef stream) {
        route.strips ? pipeline.run_on_gpu(list.inputs(), outputs, *route.strips, stream)
                     : pipeline.run(list.inputs(), outputs, stream);
    });

    for (int i = 0; i < outputs.size(); ++i) {
        testing::AssertionResult result = same(Picture::read(outputs[i]), expected[i]);
        if (result) result = images[inputs.size() + i].guards_intact();
        if (!result)
            return result << " (output " << i << " of " << expected[i].size.width << "x"
                          << expected[i].size.height << ")";
    }
    return testing::AssertionSuccess();
}

testing::AssertionResult is_fused(const std::string& explanation) {
    if (explanation.find("Fusion is off") == std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << explanation;
}

}  // namespace cuimg::test
