#include "tests/pipeline/random_chain.hpp"

#include <algorithm>
#include <string_view>

#include "tests/support/random_choice.hpp"

namespace cuimg::test {
namespace {

const Operation& random_operation(std::mt19937& random) {
    const std::vector<Operation>& operations =
        chance(random, 3) ? catalogue::filters() : catalogue::pointwise_operations();
    return operations[random() % operations.size()];
}

// Beyond bytes, the GPU's may differ from the CPU's.
bool is_inexact(const Operation& operation, Format input) {
    const std::string_view name = operation.name;
    return (name == "log" || name == "exp") && input.type != Type::u8;
}

}  // namespace

RandomChain::RandomChain(int seed) {
    std::mt19937 random(seed);
    const Operation& wanted = operation_number(seed % count_of_operations());
    const auto add_some = [&] {
        for (int tries = between(random, 0, 5); tries > 0; --tries)
            try_to_add(random_operation(random), random);
    };
    do {
        formats_ = {Format{chance(random, 2) ? Type::u8 : up_to(random, Type::f32),
                           between(random, 1, max_channels)}};
        links_.clear();
        add_some();
    } while (links_.empty() || !try_to_add(wanted, random));
    add_some();
}

RandomChain RandomChain::of_filters(int seed) {
    constexpr int most_filters = 6;
    constexpr int largest_side = 7;
    std::mt19937 random(seed);
    RandomChain chain;
    // Cheap filters on few bytes are what the planner fuses most of.
    const Type type = chance(random, 4) ? one_of(random, {Type::u16, Type::s16, Type::f32}) : Type::u8;
    chain.formats_ = {Format{type, chance(random, 2) ? 1 : between(random, 1, max_channels)}};

    const auto add_one_of = [&](const std::vector<Operation>& operations) {
        const RandomChain before = chain;
        while (true) {
            if (!chain.try_to_add(operations[random() % operations.size()], random)) continue;
            const Link& link = chain.links_.back();
            const Window window = link.parameters.window;
            const bool takes_a_filter =
                link.outputs == 1 && link.output.type != Type::s32 && link.output.type != Type::f16;
            if (takes_a_filter && std::max(window.width, window.height) <= largest_side) return;
            chain = before;
        }
    };
    for (int filters = 2 + seed % (most_filters - 1); filters > 0; --filters) {
        if (chance(random, 3)) add_one_of(catalogue::pointwise_operations());
        add_one_of(catalogue::filters());
    }
    if (chance(random, 2)) add_one_of(catalogue::pointwise_operations());
    return chain;
}

// Some are taken again, the source among them.
int RandomChain::input_of(Format format, std::mt19937& random) {
    const auto known = std::find(formats_.begin(), formats_.end(), format);
    if (known != formats_.end() && chance(random, 3)) return static_cast<int>(known - formats_.begin());
    formats_.push_back(format);
    return static_cast<int>(formats_.size()) - 1;
}

bool RandomChain::try_to_add(const Operation& operation, std::mt19937& random) {
    const Format input = links_.empty() ? formats_[0] : links_.back().output;
    if (is_inexact(operation, input)) return false;
    const RandomChain before = *this;

    Link link{&operation, random_parameters(input, random)};
    for (const Format format : operation.further_formats(input))
        link.inputs.push_back(input_of(format, random));
    if (chance(random, 5)) link.mask = input_of(u8c1, random);
    if (chance(random, 5)) link.into = one_of(random, {Type::u8, Type::u16, Type::s16, Type::f32});
    link.outputs = operation.outputs(input);
    links_.push_back(link);
    try {
        links_.back().output = pipeline(Fusion::on).output_format();
        return true;
    } catch (const Error&) {
        *this = before;
        return false;
    }
}

Pipeline RandomChain::pipeline(Fusion fusion) const {
    Pipeline made(formats_[0], fusion);
    std::vector<Pipeline::Input> inputs{made.source()};
    for (std::size_t i = 1; i < formats_.size(); ++i) inputs.push_back(made.add_input(formats_[i]));
    for (const Link& link : links_) {
        StepArguments arguments{link.parameters, {}};
        for (const int input : link.inputs) arguments.inputs.push_back(inputs[input]);
        link.operation->add(made, arguments);
        if (const auto type = link.into) made.into(*type);
        if (const auto mask = link.mask) made.where(inputs[*mask]);
    }
    return made;
}

std::string RandomChain::description() const {
    std::string text = to_string(formats_[0]);
    for (const Link& link : links_) {
        text += std::string(" | ") + link.operation->name + (link.mask ? " masked " : " ") +
                to_string(link.output);
    }
    return text;
}

std::vector<Picture> RandomChain::random_inputs(Size size, std::mt19937& random) const {
    std::vector<Picture> inputs;
    inputs.reserve(formats_.size());
    const Draw draw = chance(random, 4) ? Draw::anything : Draw::colors;
    for (const Format format : formats_) inputs.push_back(Picture::random(size, format, random, draw));
    for (const Link& link : links_) {
        if (!link.mask) continue;
        for (double& value : inputs[*link.mask].values) value = chance(random, 3) ? 0 : value;
    }
    return inputs;
}

std::vector<Picture> RandomChain::expected(const std::vector<Picture>& inputs) const {
    std::vector<Image> images(inputs.size());
    std::transform(inputs.begin(), inputs.end(), images.begin(),
                   [](const Picture& input) { return input.in(Memory::host); });

    std::vector<Image> results;
    results.push_back(download(images[0]));
    for (const Link& link : links_) {
        const Image src = std::move(results[0]);
        CallArguments arguments{link.parameters, src, {}, {}, {}};
        for (const int input : link.inputs) arguments.inputs.push_back(images[input]);
        if (const auto mask = link.mask) arguments.mask = images[*mask];
        results.clear();
        for (int i = 0; i < link.outputs; ++i)
            arguments.outputs.push_back(results.emplace_back(src.size(), link.output, Memory::host));
        // What a call leaves alone, a step passes on.
        const ConstImageView kept = link.operation->accumulates() ? arguments.inputs.back() : src.view();
        if (kept.format() == link.output) copy(kept, results[0]);
        link.operation->call(arguments);
    }
    std::vector<Picture> pictures(results.size());
    std::transform(results.begin(), results.end(), pictures.begin(),
                   [](const Image& result) { return Picture::read(result); });
    return pictures;
}

}  // namespace cuimg::test
