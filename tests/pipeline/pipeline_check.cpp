#include "tests/pipeline/pipeline_check.hpp"

#include "tests/support/placed_image.hpp"
#include "tests/support/random_choice.hpp"

namespace cuimg::test {

testing::AssertionResult gives(const Pipeline& pipeline, const Route& route,
                               const std::vector<Picture>& inputs, const std::vector<Picture>& expected,
                               std::mt19937& random) {
    const bool plain = chance(random, 3);
    std::vector<PlacedImage> images;
    const auto place = [&](const Picture& picture, Surround surround) {
        const Placement placement =
            plain ? Placement{} : Placement{between(random, 0, 16), between(random, 0, 5)};
        return images.emplace_back(picture, route.memory(), placement, surround).view();
    };
    InputImages sources;
    OutputImages outputs;
    for (const Picture& input : inputs) sources.views.push_back(place(input, Surround::nothing));
    for (const Picture& output : expected)
        outputs.push_back(place(Picture::of(output.size, output.format, {77, 3}), Surround::guard_bytes));

    route.strips ? pipeline.run_on_gpu(sources, outputs, *route.strips) : pipeline.run(sources, outputs);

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
