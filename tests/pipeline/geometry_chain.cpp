#include "tests/pipeline/geometry_chain.hpp"

#include <cmath>

#include "tests/support/random_choice.hpp"

namespace cuimg::test {
namespace {

constexpr YuvEncoding chain_encoding{YuvMatrix::bt709, YuvRange::limited};

// Half are multiples of four, whose rows can be aligned.
Size size_up_to(std::mt19937& random, int longest_side) {
    const auto side = [&] {
        const int length = between(random, 1, chance(random, 8) ? 6 : longest_side);
        return chance(random, 2) ? length : (length + 3) / 4 * 4;
    };
    return {side(), side()};
}

// The positions that the matrix gives, with a few far from all others.
Picture map_of(const Homography& to_source, Size size, std::mt19937& random) {
    Picture map = Picture::of(size, {Type::f32, 2}, {0});
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const auto at = [&](int row) {
                return to_source.rows[row][0] * x + to_source.rows[row][1] * y + to_source.rows[row][2];
            };
            for (int axis = 0; axis < 2; ++axis) {
                const auto stray = one_of<float>(random, {NAN, INFINITY, -1, -40000, 1e9F});
                map.at(x, y, axis) = chance(random, 9000) ? stray : static_cast<float>(at(axis) / at(2));
            }
        }
    }
    return map;
}

}  // namespace

BorderOptions random_border(std::mt19937& random, Format format) {
    if (chance(random, 3)) return ConstantBorder{first(format.channels, {9, 200, 31, 4})};
    return one_of(random, {Border::replicate, Border::reflect, Border::reflect101, Border::wrap});
}

GeometryChain::GeometryChain(int seed, int longest_side) : random_(seed) {
    add_source(longest_side);
    const auto add_some = [&] {
        for (int steps = between(random_, 0, 3); steps > 0; --steps)
            chance(random_, 3) ? add_pointwise() : add_move();
    };
    add_some();
    for (int count = one_of(random_, {0, 1, 1, 1, 1, 2}); count > 0; --count) {
        add_resampling(longest_side);
        add_some();
    }
    add_sink();
    description_ = "seed " + std::to_string(seed) + ": " + pipeline(Fusion::off).explain({1, 0});
}

void GeometryChain::add(const AddStep& step, const std::vector<Size>& sizes,
                        const std::vector<Picture>& others, const std::vector<AnyValue>& values) {
    Link link{step, {}};
    Pipeline alone(format(), Fusion::off);
    Inputs handles;
    std::vector<Image> images;
    InputList list;
    list.add(images.emplace_back(current_[0].in(Memory::host)));
    for (const Picture& other : others) {
        link.others.push_back(other.format);
        handles.push_back(alone.add_input(other.format));
        list.add(images.emplace_back(other.in(Memory::host)));
    }
    for (const AnyValue& value : values) list.add(value, std::nullopt);

    std::vector<Image> results;
    try {
        step(alone, handles);
        OutputImages outputs;
        for (const Size each : sizes) {
            // Only a YUV frame has several results. Its chroma is two planes, or one of two channels.
            const Format chroma{Type::u8, sizes.size() == 2 ? 2 : 1};
            outputs.push_back(
                results.emplace_back(each, results.empty() ? alone.output_format() : chroma, Memory::host));
        }
        alone.run(list.inputs(), outputs);
    } catch (const Error&) {
        return;
    }
    links_.push_back(link);
    inputs_.insert(inputs_.end(), others.begin(), others.end());
    for (const AnyValue& value : values) values_.push_back({inputs_.size() + values_.size(), value});
    current_.clear();
    for (const Image& result : results) current_.push_back(Picture::read(result));
}

void GeometryChain::add_source(int longest_side) {
    Size first = size_up_to(random_, longest_side);
    const auto start = [&](Format of_first) {
        current_ = inputs_ = {Picture::random(first, of_first, random_, Draw::colors)};
    };
    const int kind = between(random_, 0, 5);
    if (kind < 3)
        return start(
            {chance(random_, 3) ? up_to(random_, Type::f32) : Type::u8, one_of(random_, {1, 2, 3, 3, 4})});
    if (kind == 3) {
        start({chance(random_, 3) ? Type::u16 : Type::u8, 1});
        return add(
            [pattern = up_to(random_, BayerPattern::gbrg), method = up_to(random_, Demosaicing::malvar)](
                Pipeline& p, const Inputs&) { p.demosaic(pattern, ChannelOrder::bgr, method); },
            {first});
    }
    const YuvLayout layout = up_to(random_, YuvLayout::uyvy);
    const Type type = layout == YuvLayout::p010 ? Type::u16 : Type::u8;
    const bool is_packed = layout >= YuvLayout::yuyv;
    if (is_packed) first.width += first.width % 2;
    start({type, is_packed ? 2 : 1});
    std::vector<Picture> chroma;
    const int planes = layout == YuvLayout::i420 ? 2 : 1;
    for (int i = 0; i < planes && !is_packed; ++i)
        chroma.push_back(Picture::random(chroma_size(first), {type, 3 - planes}, random_));
    add([layout](Pipeline& p,
                 const Inputs& others) { p.from_yuv(layout, others, ChannelOrder::rgb, chain_encoding); },
        {first}, chroma);
}

void GeometryChain::add_pointwise() {
    const auto another = [&](Format wanted) {
        return Picture::random(size(), wanted, random_, Draw::colors);
    };
    switch (between(random_, 0, 6)) {
        case 0: return add([](Pipeline& p, const Inputs&) { p.to_gray(ChannelOrder::bgr); }, {size()});
        case 1:
            return add([](Pipeline& p, const Inputs& others) { p.absdiff(others[0]); }, {size()},
                       {another(format())});
        case 2:
            return add([](Pipeline& p, const Inputs& others) { p.invert().where(others[0]); }, {size()},
                       {another({Type::u8, 1})});
        case 3:
            return add([](Pipeline& p, const Inputs&) { p.scale_channels(p.add_parameter<Scalar>()); },
                       {size()}, {}, {first(format().channels, {0.9, 1.1, 0.5, 2})});
        case 4:
            return add([type = one_of(random_, {Type::u8, Type::u16, Type::f32})](
                           Pipeline& p, const Inputs&) { p.convert(type); },
                       {size()});
        case 5: return add([](Pipeline& p, const Inputs&) { p.box_blur(3); }, {size()});
        default:
            return add(
                [](Pipeline& p, const Inputs&) {
                    const Pipeline::Input in = p.keep();
                    p.compute(Type::u8, {in[0], Expr::x() - in[0] * 0.25, Expr::y() * 3});
                },
                {size()});
    }
}

void GeometryChain::add_move() {
    const auto [width, height] = size();
    const bool changes = chance(random_, 3);
    switch (between(random_, 0, 4)) {
        case 0: {
            Rect region{between(random_, 0, width / 3), between(random_, 0, height / 3), 0, 0};
            region.width = between(random_, (width - region.x + 1) / 2, width - region.x);
            region.height = between(random_, (height - region.y + 1) / 2, height - region.y);
            const Size cropped{region.width, region.height};
            if (changes)
                return add([](Pipeline& p, const Inputs&) { p.crop(p.add_parameter<Rect>()); }, {cropped}, {},
                           {region});
            return add([region](Pipeline& p, const Inputs&) { p.crop(region); }, {cropped});
        }
        case 1: {
            const Flip sides = up_to(random_, Flip::none);
            if (changes)
                return add([](Pipeline& p, const Inputs&) { p.flip(p.add_parameter<Flip>()); }, {size()}, {},
                           {sides});
            return add([sides](Pipeline& p, const Inputs&) { p.flip(sides); }, {size()});
        }
        case 2: {
            const Turn turn = up_to(random_, Turn::counterclockwise);
            if (changes) return add([](Pipeline& p, const Inputs&) { p.transpose(); }, {{height, width}});
            return add([turn](Pipeline& p, const Inputs&) { p.rotate(turn); },
                       {turn == Turn::half ? size() : Size{height, width}});
        }
        default: {
            const auto side = [&] { return between(random_, 0, one_of(random_, {3, 9, 45})); };
            const Padding padding{side(), side(), side(), side()};
            return add([padding, border = random_border(random_, format())](
                           Pipeline& p, const Inputs&) { p.pad(padding, border); },
                       {{width + padding.left + padding.right, height + padding.top + padding.bottom}});
        }
    }
}

// From the output to the source.
Homography GeometryChain::any_matrix(Size output) {
    const double angle = chance(random_, 3) ? 0.02 : between(random_, 0, 62) / 10.0;
    const double scale = one_of(random_, {0.3, 0.9, 1.0, 1.0, 1.1, 2.5, 40.0});
    const double c = scale * std::cos(angle);
    const double s = scale * std::sin(angle);
    const double x = output.width / 2.0;
    const double y = output.height / 2.0;
    return {{{c, -s, size().width / 2.0 - c * x + s * y},
             {s, c, size().height / 2.0 - s * x - c * y},
             {0, 0, 1}}};
}

void GeometryChain::add_resampling(int longest_side) {
    const Size output = size_up_to(random_, longest_side);
    const int kind = between(random_, 0, 5);
    if (kind < 2) {
        const Interpolation method =
            up_to(random_, chance(random_, 2) ? Interpolation::pillow_lanczos : Interpolation::area);
        return add([=](Pipeline& p, const Inputs&) { p.resize(output, method, FourthChannel::other); },
                   {output});
    }
    const RemapOptions options{
        one_of(random_, {Interpolation::nearest, Interpolation::bilinear, Interpolation::cubic}),
        random_border(random_, format())};
    const WarpOptions backwards{options, MapDirection::output_to_source};
    Homography matrix = any_matrix(output);
    if (kind == 2) {
        const auto& [x, y, w] = matrix.rows;
        const AffineMatrix affine{{{x[0], x[1], x[2]}, {y[0], y[1], y[2]}}};
        return add([=](Pipeline& p, const Inputs&) { p.warp_affine(affine, output, backwards); }, {output});
    }
    matrix.rows[2][1] = one_of(random_, {0.0, 1e-3, -0.013});
    if (kind == 3)
        return add(
            [=](Pipeline& p, const Inputs&) {
                p.warp_perspective(p.add_parameter<Homography>(), output, backwards);
            },
            {output}, {}, {matrix});
    if (kind == 4)
        return add([=](Pipeline& p, const Inputs&) { p.warp_perspective(matrix, output, backwards); },
                   {output});
    add([=](Pipeline& p, const Inputs& others) { p.remap(others[0], options); }, {output},
        {map_of(matrix, output, random_)});
}

void GeometryChain::add_sink() {
    const int kind = between(random_, 0, 3);
    if (kind == 0) {
        const YuvLayout layout = one_of(
            random_, {YuvLayout::nv12, YuvLayout::nv21, YuvLayout::i420, YuvLayout::yuyv, YuvLayout::uyvy});
        std::vector<Size> planes{size()};
        if (layout <= YuvLayout::i420) planes.resize(layout == YuvLayout::i420 ? 3 : 2, chroma_size(size()));
        add([layout](Pipeline& p, const Inputs&) { p.to_yuv(layout, ChannelOrder::bgr, chain_encoding); },
            planes);
    }
    if (kind != 1) return;
    const TensorShape shape{chance(random_, 2) ? size() : size_up_to(random_, 70),
                            {one_of(random_, {Type::u8, Type::f16, Type::f32}), one_of(random_, {1, 3, 3})},
                            up_to(random_, TensorLayout::nhwc),
                            up_to(random_, ChannelOrder::bgr)};
    const auto options = one_of<TensorOptions>(random_, {{}, Letterbox{}, CenterCrop{40}});
    const int planes = shape.layout == TensorLayout::nchw ? shape.format.channels : 1;
    add([=](Pipeline& p, const Inputs&) { p.to_tensor(ChannelOrder::bgr, shape, options); },
        {{shape.size.width, shape.size.height * planes}});
}

Pipeline GeometryChain::pipeline(Fusion fusion) const {
    Pipeline made(inputs_[0].format, fusion);
    for (const Link& link : links_) {
        Inputs others;
        for (const Format other : link.others) others.push_back(made.add_input(other));
        link.add(made, others);
    }
    return made;
}

}  // namespace cuimg::test
