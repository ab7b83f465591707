#include "tests/pipeline/random_graph.hpp"
#include "tests/values/changing_steps.hpp"

#include <algorithm>
#include <string_view>

#include "tests/pipeline/geometry_chain.hpp"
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

Size random_size(std::mt19937& random) {
    return {between(random, 1, one_of(random, {4, 300})), between(random, 1, one_of(random, {4, 60}))};
}

// A direct call on the CPU, into an image of this size and format.
Picture called(const Picture& src, Size size, Format format,
               const std::function<void(ConstImageView, ImageView)>& call) {
    Image dst(size, format, Memory::host);
    call(src.in(Memory::host), dst);
    return Picture::read(dst);
}

// A measurement as a step and as a call.
struct Measured {
    Value<Scalar> (*step)(Pipeline&, const std::optional<Pipeline::Input>& mask);
    Scalar (*call)(ConstImageView, const MeasureOptions&);
};

Measured any_measurement(std::mt19937& random) {
    using MaskInput = const std::optional<Pipeline::Input>&;
    return one_of<Measured>(
        random,
        {{[](Pipeline& p, MaskInput mask) { return p.mean(mask); },
          [](ConstImageView src, const MeasureOptions& options) {
              return mean_and_deviation(src, options).mean;
          }},
         {[](Pipeline& p, MaskInput mask) { return p.mean_and_deviation(mask).deviation; },
          [](ConstImageView src, const MeasureOptions& options) {
              return mean_and_deviation(src, options).deviation;
          }},
         {[](Pipeline& p, MaskInput mask) { return p.min_max(mask).min; },
          [](ConstImageView src, const MeasureOptions& options) { return min_max(src, options).min; }},
         {[](Pipeline& p, MaskInput mask) { return p.percentiles({30}, mask)[0]; },
          [](ConstImageView src, const MeasureOptions& options) {
              return percentiles(src, {30}, options)[0];
          }}});
}

}  // namespace

RandomGraph::RandomGraph(int seed)
    : random_(seed), size_rules_{[](Size source) { return source; }}, changes_sizes_(seed % 2 == 0) {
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

int RandomGraph::add_size_rule(const std::function<Size(Size)>& from_source) {
    size_rules_.push_back(from_source);
    return static_cast<int>(size_rules_.size()) - 1;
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
    const int kind = between(random_, -5, changes_sizes_ ? 22 : 9);
    try {
        Link link;
        if (kind < -2) link = changing_from(from);
        if (kind == -2) link = measured_from(from);
        if (kind == -1) link = chance(random_, 2) ? measured_from(from) : planes_from(from);
        if (kind >= 0 && kind < 7)
            link = operation_from(from, kind < 3 ? catalogue::pointwise_operations() : catalogue::filters());
        if (kind >= 7 && kind < 10) link = formula_from(from);
        if (kind == 10 || kind == 11) link = resize_from(from);
        if (kind == 12 || kind == 13) link = nv12_from(from);
        if (kind == 14) link = otsu_from(from);
        if (kind >= 15 && kind < 20) link = move_from(from);
        if (kind >= 20) link = warp_from(from);
        if (!link.add) {
            links_ = before;
            return;
        }
        if (kind >= 0 && kind < 15 && chance(random_, 8)) add_mask(link);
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
    const Interpolation method =
        up_to(random_, chance(random_, 3) ? Interpolation::pillow_lanczos : Interpolation::area);
    const Format format = links_[from].format;
    const auto resized = [=](const Picture& input, Size size) {
        return called(input, size, format, [=](ConstImageView src, ImageView dst) {
            resize(src, dst, method, FourthChannel::other);
        });
    };
    if (chance(random_, 2)) {
        const int like = any_link();
        return {format, links_[like].size_rule, from,
                [=](Pipeline& pipeline, const Inputs& all) {
                    pipeline.resize(all[like], method, FourthChannel::other);
                },
                [=](const Pictures& all) { return resized(all[from], all[like].size); }};
    }
    const Size size = random_size(random_);
    return {format, add_size_rule([size](Size /*source*/) { return size; }), from,
            [=](Pipeline& pipeline, const Inputs& /*all*/) {
                pipeline.resize(size, method, FourthChannel::other);
            },
            [=](const Pictures& all) { return resized(all[from], size); }};
}

RandomGraph::Link RandomGraph::move_from(int from) {
    const Format format = links_[from].format;
    const int size_rule = links_[from].size_rule;
    const auto link_of = [&](int rule, const auto& size_for, const auto& step, const auto& call) {
        return Link{
            format, rule, from, [=](Pipeline& pipeline, const Inputs& /*all*/) { step(pipeline); },
            [=](const Pictures& all) { return called(all[from], size_for(all[from].size), format, call); }};
    };
    const auto resizing_link_of = [&](const auto& size_for, const auto& step, const auto& call) {
        const auto rule = [=, before = size_rules_[size_rule]](Size source) {
            return size_for(before(source));
        };
        return link_of(add_size_rule(rule), size_for, step, call);
    };
    const int kind = between(random_, 0, 3);
    if (kind == 0) {
        const Flip sides = up_to(random_, Flip::none);
        return link_of(
            size_rule, [](Size size) { return size; }, [=](Pipeline& p) { p.flip(sides); },
            [=](ConstImageView src, ImageView dst) { flip(src, dst, sides); });
    }
    if (kind == 1) {
        const Turn turn = one_of(random_, {Turn::clockwise, Turn::counterclockwise});
        return resizing_link_of(
            [](Size size) {
                return Size{size.height, size.width};
            },
            [=](Pipeline& p) { p.rotate(turn); },
            [=](ConstImageView src, ImageView dst) { rotate(src, dst, turn); });
    }
    const auto side = [&] { return between(random_, 0, one_of(random_, {3, 9, 45})); };
    const Padding padding{side(), side(), side(), side()};
    const BorderOptions border = random_border(random_, format);
    const auto padded = [=](Size size) {
        return Size{size.width + padding.left + padding.right, size.height + padding.top + padding.bottom};
    };
    if (kind == 2)
        return resizing_link_of(
            padded, [=](Pipeline& p) { p.pad(padding, border); },
            [=](ConstImageView src, ImageView dst) { pad(src, dst, padding, border); });
    // The padding makes room for the crop, whatever size the source has.
    const Size room = padded({1, 1});
    Rect region{between(random_, 0, room.width / 2), between(random_, 0, room.height / 2), 0, 0};
    region.width = between(random_, 1, room.width - region.x);
    region.height = between(random_, 1, room.height - region.y);
    return resizing_link_of(
        [=](Size /*size*/) {
            return Size{region.width, region.height};
        },
        [=](Pipeline& p) { p.pad(padding, border).crop(region); },
        [=](ConstImageView src, ImageView dst) {
            Image whole(padded(src.size()), format, Memory::host);
            pad(src, whole, padding, border);
            copy(whole.roi(region), dst);
        });
}

RandomGraph::Link RandomGraph::warp_from(int from) {
    const Format format = links_[from].format;
    const RemapOptions options{
        one_of(random_, {Interpolation::nearest, Interpolation::bilinear, Interpolation::cubic}),
        random_border(random_, format)};
    if (chance(random_, 3)) {
        const int size_rule = links_[any_link()].size_rule;
        const int map = link_like(size_rule, {Type::f32, 2});
        return {format, size_rule, from,
                [=](Pipeline& pipeline, const Inputs& all) { pipeline.remap(all[map], options); },
                [=](const Pictures& all) {
                    return called(all[from], all[map].size, format, [&](ConstImageView src, ImageView dst) {
                        remap(src, all[map].in(Memory::host), dst, options);
                    });
                }};
    }
    const AffineMatrix matrix =
        rotation_about({20.5, 7}, between(random_, -30, 30), one_of(random_, {0.4, 1.0, 1.7}));
    return {format, links_[from].size_rule, from,
            [=](Pipeline& pipeline, const Inputs& /*all*/) { pipeline.warp_affine(matrix, options); },
            [=](const Pictures& all) {
                return called(all[from], all[from].size, format, [&](ConstImageView src, ImageView dst) {
                    warp_affine(src, dst, matrix, options);
                });
            }};
}

RandomGraph::Link RandomGraph::nv12_from(int from) {
    const int size_rule = links_[from].size_rule;
    const int luma = links_[from].format == u8c1 ? from : link_like(size_rule, u8c1);
    const int chroma = link_like(add_size_rule([of_luma = size_rules_[size_rule]](Size source) {
                                     return chroma_size(of_luma(source));
                                 }),
                                 u8c2);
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

RandomGraph::Link RandomGraph::changing_from(int from) {
    const ChangingStep& step = changing_steps()[random_() % changing_steps().size()];
    if (!step.keeps_size) return {};
    const int seed = between(random_, 0, 1 << 20);
    Pipeline frozen(links_[from].format);
    DrawnArguments constants(frozen, Passing::as_constants, seed, seed);
    step.add(frozen, constants);
    return {frozen.output_format(),
            links_[from].size_rule,
            from,
            [seed, &step](Pipeline& pipeline, const Inputs& /*all*/) {
                DrawnArguments parameters(pipeline, Passing::as_parameters, seed, seed);
                step.add(pipeline, parameters);
            },
            [=](const Pictures& all) {
                return called(all[from], all[from].size, frozen.output_format(),
                              [&](ConstImageView src, ImageView dst) { frozen.run(src, dst); });
            },
            constants.values()};
}

// A number that is measured in any image of integers serves as a level, in a formula of values, or in a
// formula.
RandomGraph::Link RandomGraph::measured_from(int from) {
    const int model = any_link();
    if (links_[model].format.type > Type::s32) return {};
    const int channel = between(random_, 0, links_[model].format.channels - 1);
    const std::optional<int> mask =
        chance(random_, 4) ? std::optional(link_like(links_[model].size_rule, u8c1)) : std::nullopt;
    const Measured measured = any_measurement(random_);
    const int use = between(random_, 0, 2);
    const auto add_step = [use](Pipeline& pipeline, const Expr& number) {
        if (use == 0) pipeline.threshold(number, 0, ThresholdMode::truncate);
        if (use == 1) pipeline.absdiff(number * 0.5 + 1);
        if (use == 2) pipeline.compute(Type::f32, {pipeline.keep()[0] - number});
    };
    Pipeline trial(links_[from].format);
    add_step(trial, 0);
    return {trial.output_format(), links_[from].size_rule, from,
            [=](Pipeline& pipeline, const Inputs& all) {
                const Value<Scalar> value =
                    measured.step(pipeline.from(all[model]), mask ? std::optional(all[*mask]) : std::nullopt);
                add_step(pipeline.from(all[from]), select(value[channel] < 1e30, value[channel], 0));
            },
            [=, format = trial.output_format()](const Pictures& all) {
                const Image mask_image = all[mask.value_or(model)].in(Memory::host);
                const double number =
                    measured.call(all[model].in(Memory::host),
                                  mask ? MeasureOptions(Mask{mask_image}) : MeasureOptions())[channel];
                Pipeline frozen(all[from].format);
                add_step(frozen, number < 1e30 ? static_cast<float>(number) : 0);
                return called(all[from], all[from].size, format,
                              [&](ConstImageView src, ImageView dst) { frozen.run(src, dst); });
            }};
}

// The last plane of a split() or a sobel(), less the first.
RandomGraph::Link RandomGraph::planes_from(int from) {
    Pipeline planes(links_[from].format);
    const bool splits = links_[from].format.channels > 1 && chance(random_, 2);
    const auto add_planes = [splits](Pipeline& pipeline) {
        return (splits ? pipeline.split() : pipeline.sobel()).keep_planes();
    };
    const std::size_t count = add_planes(planes).size();
    return {planes.output_format(), links_[from].size_rule, from,
            [=](Pipeline& pipeline, const Inputs& /*all*/) {
                const Inputs kept = add_planes(pipeline);
                pipeline.from(kept.back()).subtract(kept[0]);
            },
            [=](const Pictures& all) {
                return called(
                    all[from], all[from].size, planes.output_format(),
                    [&](ConstImageView src, ImageView dst) {
                        std::vector<Image> images;
                        OutputImages outputs;
                        while (images.size() < count)
                            outputs.push_back(images.emplace_back(dst.size(), dst.format(), Memory::host));
                        planes.run(src, outputs);
                        subtract(images.back(), images[0], dst);
                    });
            }};
}

std::vector<PlacedValue> RandomGraph::values() const {
    std::vector<PlacedValue> placed;
    std::size_t position = 0;
    for (const Link& link : links_) {
        if (!link.add) ++position;
        for (const AnyValue& value : link.values) placed.push_back({position++, value});
    }
    return placed;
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
