#include "tests/pipeline/random_graph.hpp"

#include <algorithm>
#include <string_view>

#include "tests/pipeline/random_formula.hpp"
#include "tests/support/random_choice.hpp"

namespace cuimg::test {
namespace {

using Inputs = std::vector<Pipeline::Input>;
using Pictures = std::vector<Picture>;

template <class T>
std::vector<T> picked(const std::vector<T>& all, const std::vector<int>& indices) {
    std::vector<T> some;
    some.reserve(indices.size());
    for (const int index : indices) some.push_back(all[index]);
    return some;
}

// Mostly what the planner fuses best.
Format random_format(std::mt19937& random) {
    return {chance(random, 3) ? up_to(random, Type::f32) : Type::u8,
            chance(random, 2) ? 1 : between(random, 1, max_channels)};
}

// A direct call on the CPU, into an image of this size and format.
Picture called(const Picture& src, Size size, Format format,
               const std::function<void(ConstImageView, ImageView)>& call) {
    Image dst(size, format, Memory::host);
    call(src.in(Memory::host), dst);
    return Picture::read(dst);
}

}  // namespace

RandomGraph::RandomGraph(int seed)
    : random_(seed), size_rules_{[](Size source) { return source; }}, changes_sizes_(seed % 3 == 0) {
    links_.push_back({random_format(random_)});
    const auto steps = static_cast<std::ptrdiff_t>(between(random_, 3, 9));
    const auto is_step = [](const Link& link) { return link.add != nullptr; };
    while (std::count_if(links_.begin(), links_.end(), is_step) < steps) try_to_add_step();
    outputs_.push_back(static_cast<int>(links_.size()) - 1);
    for (int more = between(random_, 0, 3); more > 0; --more) outputs_.push_back(any_link());
    description_ = "seed " + std::to_string(seed) + ": " + pipeline(Fusion::off).explain({1, 0});
}

int RandomGraph::any_link() {
    return between(random_, 0, static_cast<int>(links_.size()) - 1);
}

int RandomGraph::link_like(int size_rule, Format format) {
    for (int tries = 0; tries < 12; ++tries) {
        const int index = any_link();
        if (links_[index].size_rule == size_rule && links_[index].format == format) return index;
    }
    links_.push_back({format, size_rule});
    return static_cast<int>(links_.size()) - 1;
}

void RandomGraph::try_to_add_step() {
    const std::vector<Link> before = links_;
    const int from = chance(random_, 3) ? any_link() : static_cast<int>(links_.size()) - 1;
    const int kind = between(random_, 0, changes_sizes_ ? 14 : 9);
    try {
        Link link;
        if (kind < 7)
            link = operation_from(from, kind < 3 ? catalogue::pointwise_operations() : catalogue::filters());
        if (kind >= 7 && kind < 10) link = formula_from(from);
        if (kind == 10 || kind == 11) link = resize_from(from);
        if (kind == 12 || kind == 13) link = nv12_from(from);
        if (kind == 14) link = otsu_from(from);
        if (!link.add) {
            links_ = before;
            return;
        }
        if (chance(random_, 8)) add_mask(link);
        links_.push_back(link);
        pipeline(Fusion::off);
    } catch (const Error&) {
        links_ = before;
    }
}

RandomGraph::Link RandomGraph::operation_from(int from, const std::vector<Operation>& operations) {
    const Operation& operation = operations[random_() % operations.size()];
    const Link source = links_[from];
    Parameters parameters = random_parameters(source.format, random_);
    // Alpha is left to the random chains.
    parameters.alpha = Alpha::process;
    const std::vector<Format> further = operation.further_formats(source.format);
    const std::optional<Format> output = operation.output_for(source.format, further, parameters);
    const std::string_view name = operation.name;
    const bool is_large = std::max(parameters.window.width, parameters.window.height) > 7;
    if (!output || operation.outputs(source.format) > 1 || operation.accumulates() || name == "log" ||
        name == "exp" || (is_large && !chance(random_, 4)))
        return {};

    std::vector<int> others(further.size());
    std::transform(further.begin(), further.end(), others.begin(),
                   [&](Format format) { return link_like(source.size_rule, format); });
    return {*output, source.size_rule, from,
            [=, &operation](Pipeline& pipeline, const Inputs& all) {
                operation.add(pipeline, {parameters, picked(all, others)});
            },
            [=, &operation, format = *output](const Pictures& all) {
                std::vector<Image> images;
                for (const Picture& other : picked(all, others)) images.push_back(other.in(Memory::host));
                return called(all[from], all[from].size, format, [&](ConstImageView src, ImageView dst) {
                    operation.call({parameters, src, {images.begin(), images.end()}, dst, {}});
                });
            }};
}

RandomGraph::Link RandomGraph::formula_from(int from) {
    const int size_rule = links_[from].size_rule;
    std::vector<int> read{from};
    for (int more = between(random_, 0, 2); more > 0; --more) {
        const Format format = chance(random_, 2) ? links_[any_link()].format : random_format(random_);
        read.push_back(link_like(size_rule, format));
    }
    std::vector<Format> formats;
    for (const Link& link : picked(links_, read)) formats.push_back(link.format);
    const Format output = random_format(random_);
    const RandomFormula formula(formats, output, random_);
    return {output, size_rule, from,
            [=](Pipeline& pipeline, const Inputs& all) { formula.add_to(pipeline, picked(all, read)); },
            [=](const Pictures& all) { return formula.expected(picked(all, read), all[from].size); }};
}

RandomGraph::Link RandomGraph::resize_from(int from) {
    const Interpolation method = up_to(random_, Interpolation::area);
    const Format format = links_[from].format;
    const auto resized = [=](const Picture& input, Size size) {
        return called(input, size, format,
                      [=](ConstImageView src, ImageView dst) { resize(src, dst, method); });
    };
    if (chance(random_, 2)) {
        const int like = any_link();
        return {format, links_[like].size_rule, from,
                [=](Pipeline& pipeline, const Inputs& all) { pipeline.resize(all[like], method); },
                [=](const Pictures& all) { return resized(all[from], all[like].size); }};
    }
    const Size size{between(random_, 1, one_of(random_, {4, 300})),
                    between(random_, 1, one_of(random_, {4, 60}))};
    size_rules_.emplace_back([size](Size /*source*/) { return size; });
    return {format, static_cast<int>(size_rules_.size()) - 1, from,
            [=](Pipeline& pipeline, const Inputs& /*all*/) { pipeline.resize(size, method); },
            [=](const Pictures& all) { return resized(all[from], size); }};
}

RandomGraph::Link RandomGraph::nv12_from(int from) {
    const int size_rule = links_[from].size_rule;
    const int luma = links_[from].format == u8c1 ? from : link_like(size_rule, u8c1);
    size_rules_.emplace_back(
        [of_luma = size_rules_[size_rule]](Size source) { return chroma_size(of_luma(source)); });
    const int chroma = link_like(static_cast<int>(size_rules_.size()) - 1, u8c2);
    const Format format = chance(random_, 4) ? u8c4 : u8c3;
    const YuvEncoding encoding{up_to(random_, YuvMatrix::bt709), up_to(random_, YuvRange::full)};
    return {format, size_rule, luma,
            [=](Pipeline& pipeline, const Inputs& all) {
                pipeline.from_nv12(all[chroma], rgb, encoding).into(format);
            },
            [=](const Pictures& all) {
                return called(all[luma], all[luma].size, format, [&](ConstImageView src, ImageView dst) {
                    from_nv12({src, all[chroma].in(Memory::host)}, dst, rgb, encoding);
                });
            }};
}

RandomGraph::Link RandomGraph::otsu_from(int from) const {
    const Format format = links_[from].format;
    return {format, links_[from].size_rule, from,
            [](Pipeline& pipeline, const Inputs& /*all*/) {
                pipeline.otsu_threshold(0, ThresholdMode::truncate);
            },
            [=](const Pictures& all) {
                return called(all[from], all[from].size, format, [](ConstImageView src, ImageView dst) {
                    threshold(src, dst, otsu_threshold(src), 0, ThresholdMode::truncate);
                });
            }};
}

void RandomGraph::add_mask(Link& link) {
    const int mask = link_like(link.size_rule, u8c1);
    link.add = [mask, add = link.add](Pipeline& pipeline, const Inputs& all) {
        add(pipeline, all);
        pipeline.where(all[mask]);
    };
    link.evaluate = [mask, from = link.from, evaluate = link.evaluate](const Pictures& all) {
        Picture result = evaluate(all);
        for (std::size_t i = 0; i < result.values.size(); ++i) {
            if (all[mask].values[i / result.format.channels] == 0) result.values[i] = all[from].values[i];
        }
        return result;
    };
}

Pipeline RandomGraph::pipeline(Fusion fusion) const {
    Pipeline made(links_[0].format, fusion);
    Inputs images;
    for (const Link& link : links_) {
        if (link.add) {
            link.add(made.from(images[link.from]), images);
            images.push_back(made.keep());
        } else {
            images.push_back(images.empty() ? made.source() : made.add_input(link.format));
        }
    }
    for (std::size_t i = 1; i < outputs_.size(); ++i) made.add_output(images[outputs_[i]]);
    return made;
}

Pictures RandomGraph::random_inputs(Size source, std::mt19937& random) const {
    const Draw draw = chance(random, 4) ? Draw::anything : Draw::colors;
    Pictures inputs;
    for (const Link& link : links_) {
        if (!link.add)
            inputs.push_back(Picture::random(size_rules_[link.size_rule](source), link.format, random, draw));
    }
    return inputs;
}

Pictures RandomGraph::expected(const Pictures& inputs) const {
    Pictures all;
    all.reserve(links_.size());
    auto next_input = inputs.begin();
    for (const Link& link : links_) all.push_back(link.add ? link.evaluate(all) : *next_input++);
    return picked(all, outputs_);
}

}  // namespace cuimg::test
