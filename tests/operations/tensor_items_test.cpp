// Tensors of deep, cropped and warped items, held to pad(), resize() and warp_affine().
#include <algorithm>
#include <deque>

#include "tests/support/geometry_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(TensorItems);

double white(Type type) {
    return is_float(type) ? 1 : type_max(type);
}

// Items of every type and kind, in runs, and each also as RGB on the host.
struct MixedBatch {
    std::deque<PlacedImage> images;
    std::vector<BatchItem> items;
    std::vector<Image> colors;

    MixedBatch(int count, Memory memory, std::mt19937& random) {
        const auto any_image = [&](Size size, Format format) {
            return images
                .emplace_back(Picture::random(size, format, random, Draw::colors), memory,
                              Placement::random(random), Surround::nothing)
                .view();
        };
        for (int i = 0; i < count; ++i) {
            const Size size{between(random, 4, 60), between(random, 4, 40)};
            const Format format{i < 9 ? one_of(random, {Type::u8, Type::u8, Type::u16, Type::f32}) : Type::u8,
                                between(random, 1, 4)};
            if (format.channels == 2) {
                add_frame({size.width / 2 * 2, size.height}, any_image, random);
                continue;
            }
            const BatchItem& item =
                items.emplace_back(any_image(size, format), up_to(random, ChannelOrder::bgr));
            const ChannelMap map = item.order == rgb ? ChannelMap{0, 1, 2} : ChannelMap{2, 1, 0};
            map_channels(download(item.image),
                         colors.emplace_back(size, Format{format.type, 3}, Memory::host),
                         format.channels == 1 ? ChannelMap{0, 0, 0} : map);
        }
    }

    template <class AnyImage>
    void add_frame(Size size, const AnyImage& any_image, std::mt19937& random) {
        const YuvLayout layout = up_to(random, YuvLayout::uyvy);
        const Type type = layout == YuvLayout::p010 ? Type::u16 : Type::u8;
        const bool is_packed = layout >= YuvLayout::yuyv;
        if (!is_packed) size.width += between(random, 0, 1);
        ConstYuvView frame{layout, {any_image(size, {type, is_packed ? 2 : 1})}};
        const int chroma_planes = layout == YuvLayout::i420 ? 2 : 1;
        for (int i = 0; i < chroma_planes && !is_packed; ++i)
            frame.planes.push_back(any_image(chroma_size(size), {type, 3 - chroma_planes}));
        const YuvEncoding encoding{up_to(random, YuvMatrix::bt2020), YuvRange::limited};
        items.emplace_back(frame, encoding);
        Image decoded(size, {type, 3}, frame.planes[0].memory());
        from_yuv(frame, decoded, rgb, encoding);
        colors.push_back(download(decoded));
    }
};

// An interleaved tensor, with its items one below the other.
struct Stack {
    Image image;
    TensorView tensor;

    Stack(int batch, Size size, Format format, Memory memory)
        : image({size.width, size.height * batch}, format, memory),
          tensor{image.data(), batch, size, format, TensorLayout::nhwc, memory} {}

    // On the scale of 0 to 1.
    Picture item(int index) const {
        Picture picture = Picture::read(tensor_item(tensor, index));
        for (double& value : picture.values) value /= white(picture.format.type);
        picture.format.type = Type::f32;
        return picture;
    }
};

ConstantBorder border_in(Type type) {
    return {{white(type), 0.2 * white(type), 0}};
}

constexpr double padding_level = 0.4;

Picture placed_content(const Image& color, const ItemPlacement& placement, Size tensor,
                       Interpolation method) {
    constexpr int margin = 150;
    const Rect source = placement.source;
    const Rect content = placement.content;
    Image padded({color.width() + 2 * margin, color.height() + 2 * margin}, color.format(), Memory::host);
    pad(color, padded, {margin, margin, margin, margin}, border_in(color.format().type));
    Image resized({content.width, content.height}, color.format(), Memory::host);
    resize(padded.roi({source.x + margin, source.y + margin, source.width, source.height}), resized, method);
    const Picture samples = Picture::read(resized);
    return picture_from(tensor, f32c3, [&](int x, int y, int c) {
        x -= content.x;
        y -= content.y;
        const bool inside = x >= 0 && y >= 0 && x < content.width && y < content.height;
        return inside ? samples.at(x, y, c) / white(color.format().type) : padding_level;
    });
}

TEST_P(TensorItems, EqualPaddingAndResizing) {
    std::mt19937 random(1);
    for (int round = 0; round < 24; ++round) {
        MixedBatch batch(round == 1 ? 80 : 9, memory(), random);
        for (BatchItem& item : batch.items) {
            if (chance(random, 4)) continue;
            item.crop = chance(random, 4) ? Rect{1, 1, 3, 2}
                                          : Rect{between(random, -30, 45), between(random, -30, 30),
                                                 between(random, 5, 70), between(random, 5, 50)};
        }
        TensorOptions options(static_cast<Interpolation>(round % 8), border_in(Type::u8));
        if (round / 8 == 1) options.letterbox = Letterbox{255 * padding_level, LetterboxAnchor::top_left};
        if (round / 8 == 2) options.center_crop = CenterCrop{37};
        const Type type = std::array{Type::f32, Type::f16, Type::u8}.at(round % 3);
        const Stack stack(static_cast<int>(batch.items.size()), {35, 22}, {type, 3}, memory());
        const auto placements = to_tensor(batch.items, stack.tensor, rgb, options);

        const Tolerance rounding{std::array{1e-6, 1e-3, 0.501 / 255}.at(round % 3)};
        for (int i = 0; i < stack.tensor.batch; ++i) {
            Picture expected =
                placed_content(batch.colors[i], placements[i], stack.tensor.size, options.interpolation);
            for (double& value : expected.values)
                value = type == Type::u8 ? std::clamp(value, 0.0, 1.0) : value;
            ASSERT_TRUE(same(stack.item(i), expected, rounding)) << "round " << round << ", item " << i;
        }
    }
}

// Only a few colours in a million show the order in which U and V are added.
TEST_P(TensorItems, RoundNv21AsFromYuvDoes) {
    constexpr Size size{2, 2};
    constexpr YuvEncoding encoding{YuvMatrix::bt601, YuvRange::limited};
    const Image luma = Picture::of(size, {Type::u8, 1}, {242}).in(memory());
    const Image chroma = Picture::of({1, 1}, {Type::u8, 2}, {253, 3}).in(memory());
    const ConstYuvView frame{YuvLayout::nv21, {luma, chroma}};
    Image decoded(size, {Type::u8, 3}, memory());
    from_yuv(frame, decoded, rgb, encoding);
    const Stack stack(1, size, decoded.format(), memory());
    to_tensor({{frame, encoding}}, stack.tensor, rgb);
    EXPECT_EQ(Picture::read(decoded).at(0, 0, 1), 210);
    EXPECT_TRUE(same(Picture::read(stack.image), Picture::read(decoded)));
}

TEST_P(TensorItems, EqualWarping) {
    std::mt19937 random(2);
    for (const Interpolation method : {Interpolation::nearest, Interpolation::bilinear}) {
        const MixedBatch batch(50, memory(), random);
        std::vector<AffineMatrix> matrices;
        std::vector<Homography> tilted;
        while (matrices.size() < batch.items.size()) {
            matrices.push_back(
                rotation_about({15, 9}, between(random, 0, 359), one_of(random, {0.2, 0.8, 1.3})));
            const auto& [x, y] = matrices.back().rows;
            tilted.push_back(
                {{{x[0], x[1], x[2]}, {y[0], y[1], y[2]}, {between(random, -9, 9) * 1e-3, 0, 1}}});
        }
        const WarpedTensorOptions options{method, border_in(Type::u8)};
        const std::array stacks{Stack(50, {35, 40}, f32c3, memory()), Stack(50, {35, 40}, f32c3, memory())};
        to_tensor(batch.items, matrices, stacks[0].tensor, rgb, options);
        to_tensor(batch.items, tilted, stacks[1].tensor, rgb, options);
        for (int i = 0; i < 50; ++i) {
            const Type type = batch.colors[i].format().type;
            Stack warped(1, stacks[0].tensor.size, {type, 3}, Memory::host);
            warp_affine(batch.colors[i], warped.image, matrices[i], {method, border_in(type)});
            ASSERT_TRUE(same(stacks[0].item(i), warped.item(0), {1e-6})) << "item " << i;
            warp_perspective(batch.colors[i], warped.image, tilted[i], {method, border_in(type)});
            ASSERT_TRUE(same(stacks[1].item(i), warped.item(0), {1e-6})) << "tilted item " << i;
        }
    }
}

TEST_P(TensorItems, WithAWidthLeaveTheRestToTheBorder) {
    std::mt19937 random(3);
    const Size size{70, 12};
    const AffineMatrix turn = rotation_about({3, 3}, 10);
    for (int round = 0; round < 9; ++round) {
        const bool is_warped = round == 8;
        const Interpolation method = is_warped ? Interpolation::bilinear : static_cast<Interpolation>(round);
        MixedBatch batch(9, memory(), random);
        for (BatchItem& item : batch.items) item.width = between(random, 1, size.width);
        const Stack stack(9, size, f32c3, memory());
        if (is_warped) {
            to_tensor(batch.items, std::vector(9, turn), stack.tensor, rgb, border_in(Type::u8));
        } else {
            EXPECT_EQ(
                to_tensor(batch.items, stack.tensor, rgb, {method, border_in(Type::u8)})[0].content.width,
                batch.items[0].width);
        }
        for (int i = 0; i < 9; ++i) {
            const Format format = batch.colors[i].format();
            Image content({batch.items[i].width.value(), size.height}, format, Memory::host);
            is_warped ? warp_affine(batch.colors[i], content, turn, border_in(format.type))
                      : resize(batch.colors[i], content, method);
            Stack expected(1, size, format, Memory::host);
            pad(content, expected.image, {0, 0, size.width - content.width(), 0}, border_in(format.type));
            ASSERT_TRUE(same(stack.item(i), expected.item(0), {1e-6})) << "round " << round << ", item " << i;
        }
    }
}

TEST_P(TensorItems, AreNormalisedOnTheScaleOfTheirType) {
    const Image deep = Picture::row({Type::u16, 3}, {65535, 13107, 0}).in(memory());
    const Image floats = Picture::row(f32c3, {0, 0.25, 1}).in(memory());
    const std::vector<BatchItem> items{{deep, rgb}, {floats, ChannelOrder::bgr}};
    const Stack colors(2, {1, 1}, f32c3, memory());
    to_tensor(items, colors.tensor, ChannelOrder::bgr, Normalization{0.5, 0.25});
    EXPECT_TRUE(same(Picture::read(colors.image), {{1, 2}, f32c3, {-2, -1.2, 2, -2, -1, 2}}, {1e-6}));
    const Stack grays(2, {1, 1}, u8c1, memory());
    to_tensor(items, grays.tensor, rgb);
    EXPECT_EQ(values_of(grays.image), (Values{106, 114}));
}

TEST(TensorPlacement, FollowsTorchvisionAndYolox) {
    const auto content = [](Size image, const TensorOptions& options) {
        return item_placement(image, {224, 224}, options).content;
    };
    EXPECT_EQ(content({500, 375}, CenterCrop{256}), (Rect{-58, -16, 341, 256}));
    EXPECT_EQ(content({256, 343}, CenterCrop{256}), (Rect{-16, -60, 256, 343}));
    EXPECT_EQ(content({1920, 1080}, Letterbox{114, LetterboxAnchor::top_left}), (Rect{0, 0, 224, 126}));
}

TEST_P(TensorItems, RefuseWhatTheyCannotDo) {
    constexpr ErrorCode invalid = ErrorCode::invalid_argument;
    const Image image = Picture::of({4, 2}, u8c3, {1}).in(memory());
    const Stack stack(1, {2, 2}, u8c3, memory());
    const auto resizing = [&](const char* text, std::optional<Rect> crop, const TensorOptions& options) {
        return fails(invalid, text, [&] { to_tensor({{image, rgb, crop}}, stack.tensor, rgb, options); });
    };
    EXPECT_TRUE(resizing("cannot be normalised", {}, imagenet_normalization));
    TensorOptions both = Letterbox{};
    both.center_crop = CenterCrop{2};
    EXPECT_TRUE(resizing("choose one", {}, both));
    EXPECT_TRUE(resizing("shorter_side is 0", {}, CenterCrop{0}));
    EXPECT_TRUE(resizing("up to 65535", {}, CenterCrop{40000}));
    EXPECT_TRUE(resizing("more than 4096", Rect{0, 0, 4101, 1}, ConstantBorder{0}));
    const auto warping = [&](ErrorCode code, const char* text, const std::vector<AffineMatrix>& matrices,
                             const WarpedTensorOptions& options) {
        return fails(code, text, [&] { to_tensor({{image, rgb}}, matrices, stack.tensor, rgb, options); });
    };
    EXPECT_TRUE(warping(ErrorCode::size_mismatch, "0 matrices", {}, {}));
    EXPECT_TRUE(warping(invalid, "nearest or bilinear", {AffineMatrix{}}, Interpolation::area));
    BatchItem line(image, rgb);
    line.width = 3;
    EXPECT_TRUE(fails(invalid, "its width is 3", [&] { to_tensor({line}, stack.tensor, rgb); }));
    EXPECT_TRUE(fails(invalid, "it has a width", [&] { to_tensor({line}, stack.tensor, rgb, Letterbox{}); }));
    const ConstYuvView two_planes{YuvLayout::yuyv, {image, image}};
    EXPECT_TRUE(fails(invalid, "the frame has 2", [&] {
        to_tensor({{two_planes, {YuvMatrix::bt601, YuvRange::full}}}, stack.tensor, rgb);
    }));
}

TEST_P(TensorItems, EachColourGetsItsOwnImagenetConstants) {
    const Image pixel = Picture::row(u8c3, {10, 20, 30}).in(memory());
    const Values expected{(30 / 255.0 - 0.406) / 0.225, (20 / 255.0 - 0.456) / 0.224,
                          (10 / 255.0 - 0.485) / 0.229};
    Image result({1, 1}, f32c3, memory());
    const TensorView tensor{result.data(), 1, {1, 1}, f32c3, TensorLayout::nhwc, memory()};
    to_tensor({{pixel, rgb}}, tensor, ChannelOrder::bgr, imagenet_normalization);
    EXPECT_TRUE(same(Picture::read(result), Picture::row(f32c3, expected), {1e-6}));
    fill(result, 0);
    Pipeline(u8c3)
        .to_tensor(rgb, {{1, 1}, f32c3, TensorLayout::nhwc, ChannelOrder::bgr}, imagenet_normalization)
        .run(pixel, result);
    EXPECT_TRUE(same(Picture::read(result), Picture::row(f32c3, expected), {1e-6}));

    for (const Normalization& for_bytes : {Normalization{123.675, 1}, Normalization{0, 255}}) {
        EXPECT_TRUE(fails(invalid, "on the 0..1 scale", [&] {
            to_tensor({{pixel, rgb}}, tensor, rgb, for_bytes);
        }));
        EXPECT_TRUE(fails(invalid, "on the 0..1 scale", [&] {
            Pipeline(u16c1).to_tensor(rgb, {{1, 1}}, for_bytes);
        }));
    }
    to_tensor({{Picture::row(f32c3, {10, 20, 30}).in(memory()), rgb}}, tensor, rgb, Normalization{20, 2});
    EXPECT_EQ(values_of(result), (Values{-5, 0, 5}));
}

}  // namespace
}  // namespace cuimg::test
