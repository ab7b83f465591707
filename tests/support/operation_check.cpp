#include "tests/support/operation_check.hpp"

#include <sstream>

#include "tests/support/random_choice.hpp"
#include "tests/support/rounds.hpp"

namespace cuimg::test {
namespace {

struct Data {
    std::vector<Picture> inputs;
    Picture old_output;
    std::optional<Picture> mask;
};

std::string describe(const OperationCheck& check, const Scenario& scenario) {
    std::ostringstream text;
    for (const Format format : check.inputs) text << to_string(format) << " ";
    text << "to " << to_string(check.output) << ", " << scenario.size.width << "x" << scenario.size.height
         << ", input +" << scenario.input.offset << " padded " << scenario.input.padding << ", output +"
         << scenario.output.offset << " padded " << scenario.output.padding;
    if (scenario.masking == Masking::random) text << ", masked";
    if (scenario.alpha) text << ", alpha " << static_cast<int>(*scenario.alpha);
    if (scenario.target == Target::first_input) text << ", in place";
    return text.str();
}

// Stretches that are all set, all clear and mixed, since the engines treat those differently.
Picture random_mask(Size size, std::mt19937& random) {
    Picture mask = Picture::random(size, u8c1, random);
    for (std::size_t i = 0; i < mask.values.size(); ++i) {
        const std::size_t stretch = i / 41 % 4;
        if (stretch == 1) mask.values[i] = 255;
        if (stretch == 3 || (stretch != 1 && random() % 3 == 0)) mask.values[i] = 0;
    }
    return mask;
}

std::vector<Picture> expected_outputs(const OperationCheck& check, const Scenario& scenario,
                                      const Data& data) {
    const Alpha alpha = scenario.alpha.value_or(check.usual_alpha);
    std::vector<Picture> planes(check.output_planes, data.old_output);
    const Picture whole = check.whole_reference ? check.whole_reference(data.inputs) : Picture{};
    for (int y = 0; y < scenario.size.height; ++y) {
        for (int x = 0; x < scenario.size.width; ++x) {
            if (data.mask && data.mask->at(x, y, 0) == 0) continue;
            PixelValues pixel =
                check.whole_reference ? whole.pixel(x, y) : check.reference(data.inputs, x, y);
            if (check.output.channels == 4 && alpha != Alpha::process) {
                pixel[3] = (alpha == Alpha::copy ? data.inputs[0] : data.old_output).at(x, y, 3);
            }
            for (int i = 0; i < check.output_planes * check.output.channels; ++i) {
                planes[i / check.output.channels].at(x, y, i % check.output.channels) =
                    nearest(check.output.type, pixel.at(i));
            }
        }
    }
    return planes;
}

std::vector<Picture> actual_outputs(const OperationCheck& check, const Scenario& scenario, const Data& data,
                                    Memory memory) {
    Operands operands;
    operands.options.alpha = scenario.alpha;
    std::vector<PlacedImage> outputs;
    for (int plane = 0; plane < check.output_planes; ++plane) {
        const Placement placement{scenario.output.offset * (plane + 1), scenario.output.padding};
        operands.out.push_back(
            outputs.emplace_back(data.old_output, memory, placement, Surround::guard_bytes).view());
    }
    std::vector<PlacedImage> inputs;
    Placement placement = scenario.input;
    const auto place = [&](const Picture& picture) {
        const ImageView view = inputs.emplace_back(picture, memory, placement, Surround::nothing).view();
        if (placement.offset != 0) ++placement.offset;
        return view;
    };
    for (const Picture& picture : data.inputs) operands.in.push_back(place(picture));
    if (data.mask) operands.options.mask = place(*data.mask);
    if (scenario.target == Target::first_input) operands.in[0] = operands.out[0];

    check.call(operands);

    std::vector<Picture> results;
    for (const PlacedImage& output : outputs) {
        results.push_back(Picture::read(output.view()));
        EXPECT_TRUE(output.guards_intact());
    }
    return results;
}

void compare(const OperationCheck& check, Backend backend, const Scenario& scenario,
             std::vector<Picture> inputs, std::mt19937& random) {
    SCOPED_TRACE(describe(check, scenario));
    Data data{std::move(inputs), Picture::random(scenario.size, check.output, random), std::nullopt};
    if (scenario.target == Target::first_input) data.old_output = data.inputs[0];
    if (scenario.masking == Masking::random) data.mask = random_mask(scenario.size, random);

    const std::vector<Picture> expected = expected_outputs(check, scenario, data);
    const std::vector<Picture> actual = actual_outputs(check, scenario, data, memory_of(backend));
    for (int plane = 0; plane < check.output_planes; ++plane) {
        EXPECT_TRUE(same(actual[plane], expected[plane], check.tolerance));
    }

    if (backend == Backend::gpu && !check.tolerance.exact()) {
        EXPECT_TRUE(
            same(actual[0], actual_outputs(check, scenario, data, Memory::host)[0], check.between_backends))
            << "against the CPU";
    }
}

}  // namespace

Reference from_pixel(const std::function<PixelValues(const PixelValues&)>& reference) {
    return [=](const std::vector<Picture>& inputs, int x, int y) { return reference(inputs[0].pixel(x, y)); };
}

Reference from_sample(const std::function<double(double, int)>& reference) {
    return [=](const std::vector<Picture>& inputs, int x, int y) {
        PixelValues result{};
        for (int c = 0; c < inputs[0].format.channels; ++c) {
            result.at(c) = reference(inputs[0].at(x, y, c), c);
        }
        return result;
    };
}

Reference from_samples(const std::function<double(double, double)>& reference) {
    return [=](const std::vector<Picture>& inputs, int x, int y) {
        PixelValues result{};
        for (int c = 0; c < inputs[0].format.channels; ++c) {
            result.at(c) = reference(inputs[0].at(x, y, c), inputs[1].at(x, y, c));
        }
        return result;
    };
}

void OperationCheck::run(Backend backend, const Scenario& scenario) const {
    if (testing::Test::HasFailure()) return;  // One fault would otherwise be reported hundreds of times.
    std::mt19937 random(scenario.size.width * 31 + scenario.size.height + 1000 * scenario.input.offset);
    std::vector<Picture> pictures;
    pictures.reserve(inputs.size());
    for (const Format format : inputs) {
        pictures.push_back(draw_picture ? draw_picture(scenario.size, format, random)
                                        : Picture::random(scenario.size, format, random, draw));
    }
    compare(*this, backend, scenario, std::move(pictures), random);
}

void OperationCheck::run(Backend backend, const std::vector<Picture>& pictures) const {
    if (testing::Test::HasFailure()) return;
    std::mt19937 random(1);
    compare(*this, backend, Scenario{pictures[0].size}, pictures, random);
}

void OperationCheck::run_randomly(Backend backend) const {
    std::mt19937 random = next_generator();
    const bool keeps_format = !inputs.empty() && inputs[0] == output;
    for (int round = 0; round < rounds(); ++round) {
        Scenario scenario{random_size(random), Placement::random(random), Placement::random(random)};
        if (chance(random, 3)) scenario.masking = Masking::random;
        if (output.channels == 4 && chance(random, 2))
            scenario.alpha = keeps_format && chance(random, 2) ? Alpha::copy : Alpha::leave;
        if (keeps_format && works_in_place && chance(random, 3)) scenario.target = Target::first_input;
        run(backend, scenario);
    }
}

void OperationCheck::run(Backend backend) const {
    run(backend, Scenario{{113, 29}});
    run(backend, Scenario{{1601, 3}, {1, 5}, {3, 2}});
    run(backend, Scenario{{1, 1}, {2, 0}, {1, 0}});
    run(backend, Scenario{{811, 2}, {3, 2}, {5, 7}, Masking::random});

    const bool keeps_format = !inputs.empty() && inputs[0] == output;
    if (keeps_format && works_in_place) {
        run(backend, Scenario{{451, 3}, {}, {1, 3}, Masking::none, {}, Target::first_input});
    }
    if (output.channels == 4) {
        run(backend, Scenario{{400, 9}, {}, {}, Masking::none, Alpha::leave});
        run(backend, Scenario{{397, 2}, {1, 1}, {2, 1}, Masking::random, Alpha::leave});
        if (keeps_format) run(backend, Scenario{{400, 9}, {}, {}, Masking::none, Alpha::copy});
        if (keeps_format) run(backend, Scenario{{397, 2}, {1, 1}, {2, 1}, Masking::random, Alpha::copy});
    }
    run_randomly(backend);
}

}  // namespace cuimg::test
