// A batch is held to the separate operations, which have references of their own.
#include <deque>

#include "tests/support/backend.hpp"
#include "tests/support/placed_image.hpp"
#include "tests/support/rounds.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Tensor);

// Items of every kind and size, each also as RGB on the host.
struct Batch {
    std::deque<PlacedImage> images;
    std::vector<BatchItem> items;
    std::vector<Image> colors;

    Batch(int count, Memory memory, std::mt19937& random) {
        const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
        const auto any_image = [&](Size size, int channels) {
            return images
                .emplace_back(Picture::random(size, {Type::u8, channels}, random), memory,
                              Placement{below(9), below(4)}, Surround::nothing)
                .view();
        };
        for (int i = 0; i < count; ++i) {
            const Size size{1 + below(70), 1 + below(50)};
            Image& color = colors.emplace_back(size, u8c3, Memory::host);
            if (i % 4 == 1) {
                const ConstNv12View frame{any_image(size, 1), any_image(chroma_size(size), 2)};
                const YuvEncoding encoding{static_cast<YuvMatrix>(below(2)), static_cast<YuvRange>(below(2))};
                items.emplace_back(frame, encoding);
                from_nv12({download(frame.luma), download(frame.chroma)}, color, rgb, encoding);
            } else {
                const BatchItem& item =
                    items.emplace_back(any_image(size, 1 + i % 4), static_cast<ChannelOrder>(below(2)));
                const ChannelMap map = item.order == rgb ? ChannelMap{0, 1, 2} : ChannelMap{2, 1, 0};
                map_channels(download(item.image), color, i % 4 == 0 ? ChannelMap{0, 0, 0} : map);
            }
            const int x = below(size.width);
            const int y = below(size.height);
            if (i % 3 != 0)
                items.back().crop = Rect{x, y, 1 + below(size.width - x), 1 + below(size.height - y)};
        }
    }
};

// An item's bytes, in the tensor's channels.
Picture bytes_of(const Image& color, const ItemPlacement& placement, const TensorView& tensor,
                 ChannelOrder order, const TensorOptions& options) {
    Image resized({placement.content.width, placement.content.height}, u8c3, Memory::host);
    resize(color.roi(placement.source), resized, options.interpolation);
    Image padded(tensor.size, {Type::u8, tensor.format.channels}, Memory::host);
    if (options.letterbox) fill(padded, options.letterbox->padding);
    if (tensor.format.channels == 1) {
        to_gray(resized, padded.roi(placement.content), rgb);
    } else {
        map_channels(resized, padded.roi(placement.content),
                     order == rgb ? ChannelMap{0, 1, 2} : ChannelMap{2, 1, 0});
    }
    return Picture::read(padded);
}

void append_normalized(Values& values, const Picture& bytes, TensorLayout layout,
                       const Normalization& normalization) {
    const int channels = bytes.format.channels;
    const int pixels = bytes.size.width * bytes.size.height;
    for (int i = 0; i < pixels * channels; ++i) {
        const int channel = layout == TensorLayout::nchw ? i / pixels : i % channels;
        const int pixel = layout == TensorLayout::nchw ? i % pixels : i / channels;
        values.push_back((bytes.values[pixel * channels + channel] / 255 - normalization.mean[channel]) /
                         normalization.deviation[channel]);
    }
}

TEST_P(Tensor, EqualsConvertingResizingAndNormalizing) {
    std::mt19937 random(1);
    for (int round = 0; round < 23 + rounds(); ++round) {
        SCOPED_TRACE("round " + std::to_string(round));
        const Batch batch(round == 0 ? 130 : 9, memory(), random);
        const int channels = round % 5 == 4 ? 1 : 3;
        const ChannelOrder order = round / 8 == 1 ? ChannelOrder::bgr : rgb;
        TensorOptions options(
            static_cast<Interpolation>(round % 3),
            Normalization{first(channels, {0.485, 0.456, 0.406}), first(channels, {0.229, 0.224, 0.225})});
        if (round % 2 == 1) options.letterbox = Letterbox{first(channels, {114, 0, 255})};

        // The tensor has room for one item more, which is left alone.
        TensorView tensor{nullptr,
                          static_cast<int>(batch.items.size()) + 1,
                          {30 + round, 3 + round},
                          {round / 4 % 2 == 0 ? Type::f32 : Type::f16, channels},
                          static_cast<TensorLayout>(round / 2 % 2),
                          memory()};
        const int samples = tensor.batch * tensor.size.width * tensor.size.height * channels;
        const PlacedImage buffer(Picture::of({samples, 1}, {tensor.format.type, 1}, {77}), memory(),
                                 {round % 3, 0}, Surround::guard_bytes);
        tensor.data = buffer.view().data();
        const std::vector<ItemPlacement> placements = to_tensor(batch.items, tensor, order, options);

        ASSERT_EQ(placements.size(), batch.items.size());
        Values expected;
        for (std::size_t i = 0; i < placements.size(); ++i) {
            append_normalized(expected, bytes_of(batch.colors[i], placements[i], tensor, order, options),
                              tensor.layout, options.normalization);
        }
        expected.resize(samples, 77);
        EXPECT_TRUE(same(Picture::read(buffer.view()), Picture::row(buffer.view().format(), expected),
                         {tensor.format.type == Type::f32 ? 1e-6 : 1e-3}));
        EXPECT_TRUE(buffer.guards_intact());
    }
}

TEST_P(Tensor, SaysWhereEachItemWent) {
    const Image frame = Picture::of({1920, 1080}, u8c1, {0}).in(memory());
    Image buffer({640, 3 * 640}, f32c1, memory());
    const TensorView tensor{buffer.data(), 3, {640, 640}, f32c1, TensorLayout::nchw, memory()};
    const std::vector<BatchItem> items{
        {frame, rgb}, {frame, rgb, Rect{100, 200, 50, 160}}, {frame, rgb, Rect{0, 0, 1920, 1}}};

    const std::vector<ItemPlacement> boxed = to_tensor(items, tensor, rgb, Letterbox{});
    EXPECT_EQ(boxed[0].content, (Rect{0, 140, 640, 360}));
    EXPECT_EQ(boxed[1].content, (Rect{220, 0, 200, 640}));
    EXPECT_EQ(boxed[2].content, (Rect{0, 319, 640, 1}));
    EXPECT_DOUBLE_EQ(boxed[0].to_image({640, 500}).y, 1080);
    EXPECT_DOUBLE_EQ(boxed[1].to_image({320, 320}).x, 125);
    EXPECT_DOUBLE_EQ(boxed[1].to_image({320, 320}).y, 280);

    const ItemPlacement stretched = to_tensor(items, tensor, rgb)[1];
    EXPECT_DOUBLE_EQ(stretched.scale_x(), 12.8);
    EXPECT_DOUBLE_EQ(stretched.scale_y(), 4);
}

TEST_P(Tensor, ChecksEveryItemBeforeItWrites) {
    const Image good = Picture::of({4, 4}, u8c3, {1}).in(memory());
    Image buffer = Picture::of({2, 2 * 66}, f32c3, {77}).in(memory());
    const TensorView tensor{buffer.data(), 66, {2, 2}, f32c3, TensorLayout::nchw, memory()};
    const Image signed_image({2, 2}, {Type::s16, 3}, memory());
    const auto refuses_last = [&](ErrorCode code, const char* text, const BatchItem& last) {
        std::vector<BatchItem> items(65, {good, rgb});
        items.push_back(last);
        return fails(code, text, [&] { to_tensor(items, tensor, rgb); });
    };
    EXPECT_TRUE(refuses_last(invalid, "to_tensor: items[65]: the region is 4x4 at (1, 0)",
                             {good, rgb, Rect{1, 0, 4, 4}}));
    EXPECT_TRUE(refuses_last(invalid, "items[65]: it is empty", {good, rgb, Rect{}}));
    EXPECT_TRUE(refuses_last(ErrorCode::unsupported_format, "image is s16c3", {signed_image, rgb}));
    EXPECT_TRUE(refuses_last(ErrorCode::size_mismatch, "it must be 2x2",
                             {{good, good}, {YuvMatrix::bt601, YuvRange::full}}));
    EXPECT_TRUE(refuses_last(ErrorCode::overlap, "dst overlaps image",
                             {ConstImageView(buffer.data(), {1, 1}, 1, u8c1, memory()), rgb}));

    const std::vector<BatchItem> one{{good, rgb}};
    const auto refuses = [&](ErrorCode code, const char* text, const TensorView& dst,
                             const TensorOptions& options = {}) {
        return fails(code, text, [&] { to_tensor(one, dst, rgb, options); });
    };
    EXPECT_TRUE(refuses(ErrorCode::size_mismatch, "batch is 0", {buffer.data(), 0, {2, 2}}));
    EXPECT_TRUE(refuses(invalid, "sides from 1 to 65535", {buffer.data(), 1, {65536, 2}}));
    EXPECT_TRUE(refuses(invalid, "data is null", {nullptr, 1, {2, 2}}));
    EXPECT_TRUE(refuses(ErrorCode::unsupported_format, "dst is u16c1",
                        {buffer.data(), 1, {2, 2}, u16c1, TensorLayout::nchw, memory()}));
    EXPECT_TRUE(refuses(invalid, "deviation is 0", tensor, Normalization{0, 0}));
    EXPECT_TRUE(refuses(invalid, "mean is NaN", tensor, Normalization{not_a_number}));
    EXPECT_TRUE(to_tensor({}, tensor, rgb).empty());
    EXPECT_TRUE(same(Picture::read(buffer), Picture::of(buffer.size(), f32c3, {77})));
}

using TensorsOnTheGpu = GpuTest;

TEST_F(TensorsOnTheGpu, HostMemoryThatNamesNoMemoryIsAnError) {
    const Image photo({4, 4}, u8c3, Memory::device);
    std::array<float, 12> on_host{};
    const TensorView tensor{on_host.data(), 1, {2, 2}};
    EXPECT_TRUE(fails(ErrorCode::memory_mismatch, "set it to Memory::host", [&] {
        to_tensor({{photo, rgb}}, tensor, rgb);
    }));
    EXPECT_TRUE(fails(ErrorCode::memory_mismatch, "set it to Memory::host", [&] { tensor_item(tensor, 0); }));
}

}  // namespace
}  // namespace cuimg::test
