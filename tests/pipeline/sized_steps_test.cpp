// The steps that change the size, and those that need a whole image, against their direct calls.
#include "tests/pipeline/pipeline_check.hpp"
#include "tests/support/backend.hpp"

namespace cuimg::test {
namespace {

constexpr YuvEncoding broadcast{YuvMatrix::bt709, YuvRange::limited};

struct SizedSteps : BackendTest {
    // On the GPU it also goes through in strips of several heights.
    testing::AssertionResult always_gives(const Pipeline& pipeline, const std::vector<Picture>& inputs,
                                          const std::vector<Picture>& expected) {
        testing::AssertionResult result = gives(pipeline, Route::all_in(memory()), inputs, expected, random);
        for (const int rows : {0, 1, 3, 16}) {
            if (!result || backend() == Backend::cpu) break;
            const Memory where = rows % 2 == 0 ? Memory::host : Memory::pinned;
            result = gives(pipeline, Route::all_in(where, Strips{0, rows}), inputs, expected, random)
                     << " in strips of " << rows;
        }
        return result;
    }

    std::mt19937 random{1};
};
INSTANTIATE_TEST_SUITE_P(, SizedSteps, testing::Values(Backend::cpu, Backend::gpu),
                         testing::PrintToStringParamName());

TEST_P(SizedSteps, ResizeBetweenFilters) {
    // Among them are areas that a block sums, that several do, and that are stretched down the rows.
    const std::vector<std::pair<Size, Size>> sizes{{{301, 905}, {200, 603}}, {{40, 30}, {333, 950}},
                                                   {{900, 700}, {17, 13}},   {{1500, 600}, {2, 3}},
                                                   {{3000, 7}, {5, 1000}},   {{1, 1}, {3, 2}}};
    for (const auto& [from, to] : sizes) {
        const Picture input = Picture::random(from, f32c1, random, Draw::colors);
        Image blurred(from, f32c1, Memory::host);
        gaussian_blur(input.in(Memory::host), blurred, 3);
        for (const Interpolation method :
             {Interpolation::nearest, Interpolation::bilinear, Interpolation::area, Interpolation::lanczos,
              Interpolation::pillow_cubic}) {
            Image resized(to, f32c1, Memory::host);
            Image eroded(to, f32c1, Memory::host);
            resize(blurred, resized, method);
            erode(resized, eroded, {3, 1});
            EXPECT_TRUE(always_gives(Pipeline(f32c1).gaussian_blur(3).resize(to, method).erode({3, 1}),
                                     {input}, {Picture::read(eroded)}))
                << from.width << " to " << to.width << ", method " << static_cast<int>(method);
        }
    }
}

// The last row of chroma then has only one row of pixels.
TEST_P(SizedSteps, WarpIntoNv12OfAnOddSize) {
    constexpr YuvEncoding encoding{YuvMatrix::bt601, YuvRange::full};
    const AffineMatrix matrix = rotation_about({20, 20}, 10);
    const Picture input = Picture::random({64, 64}, u8c3, random);
    for (const Size size : {Size{33, 33}, Size{40, 35}}) {
        Image warped(size, u8c3, Memory::host);
        warp_affine(input.in(Memory::host), warped, matrix);
        Image luma(size, u8c1, Memory::host);
        Image chroma(chroma_size(size), {Type::u8, 2}, Memory::host);
        to_nv12(warped, {luma, chroma}, ChannelOrder::rgb, encoding);
        EXPECT_TRUE(
            always_gives(Pipeline(u8c3).warp_affine(matrix, size).to_nv12(ChannelOrder::rgb, encoding),
                         {input}, {Picture::read(luma), Picture::read(chroma)}));
    }
}

// A patch of the output is then narrower than a warp.
TEST_P(SizedSteps, TurnAfterAResizeInTwoPasses) {
    const Size size{45, 38};
    for (const Format format : {u8c3, f32c1}) {
        const Picture input = Picture::random({101, 170}, format, random, Draw::colors);
        Image resized(size, format, Memory::host);
        resize(input.in(Memory::host), resized, Interpolation::pillow_cubic);
        Image turned({size.height, size.width}, format, Memory::host);
        rotate(resized, turned, Turn::clockwise);
        EXPECT_TRUE(
            always_gives(Pipeline(format).resize(size, Interpolation::pillow_cubic).rotate(Turn::clockwise),
                         {input}, {Picture::read(turned)}));
    }
}

// A resize in two passes then makes only the columns that the crop keeps.
TEST_P(SizedSteps, CropAfterAResize) {
    const Size size{170, 333};
    for (const Format format : {u8c1, u8c3, f32c1}) {
        const Picture input = Picture::random({401, 700}, format, random, Draw::colors);
        for (const Interpolation method :
             {Interpolation::bilinear, Interpolation::cubic, Interpolation::pillow_bilinear}) {
            Image resized(size, format, Memory::host);
            resize(input.in(Memory::host), resized, method);
            for (const Rect region : {Rect{37, 20, 70, 300}, Rect{169, 0, 1, 333}}) {
                EXPECT_TRUE(always_gives(Pipeline(format).resize(size, method).crop(region), {input},
                                         {Picture::read(resized.roi(region))}))
                    << "method " << static_cast<int>(method);
            }
        }
    }
}

TEST_P(SizedSteps, AnInputHasTheSizeThatItsStepsNeed) {
    Pipeline p(u8c1);
    const auto small = p.add_input(u8c1);
    p.from(small).resize(p.source(), Interpolation::nearest).add(p.source());
    EXPECT_TRUE(always_gives(p, {Picture::row(u8c1, {1, 2, 3, 4}), Picture::row(u8c1, {10, 20})},
                             {Picture::row(u8c1, {11, 12, 23, 24})}));
}

TEST_P(SizedSteps, MovePixelsBetweenFilters) {
    const Picture input = Picture::random({210, 530}, u8c3, random);
    Image blurred(input.size, u8c3, Memory::host);
    gaussian_blur(input.in(Memory::host), blurred, 3);
    const auto expect_as_direct = [&](const auto& add_step, Size size, const auto& call) {
        Image moved(size, u8c3, Memory::host);
        Image eroded(size, u8c3, Memory::host);
        call(moved);
        erode(moved, eroded, 3);
        Pipeline p = Pipeline(u8c3).gaussian_blur(3);
        add_step(p);
        EXPECT_TRUE(always_gives(p.erode(3), {input}, {Picture::read(eroded)})) << p.explain();
    };
    const Rect region{7, 100, 150, 401};
    const AffineMatrix turn = rotation_about({100, 200}, 15);
    const Homography tilt{{{1, 0, 0}, {0, 1, 0}, {0, 1e-3, 1}}};
    expect_as_direct([&](Pipeline& p) { p.crop(region); }, {150, 401},
                     [&](Image& dst) { copy(blurred.roi(region), dst); });
    expect_as_direct([](Pipeline& p) { p.flip(Flip::up_down); }, input.size,
                     [&](Image& dst) { flip(blurred, dst, Flip::up_down); });
    expect_as_direct([](Pipeline& p) { p.rotate(Turn::clockwise); }, {530, 210},
                     [&](Image& dst) { rotate(blurred, dst, Turn::clockwise); });
    expect_as_direct([](Pipeline& p) { p.transpose(); }, {530, 210},
                     [&](Image& dst) { transpose(blurred, dst); });
    expect_as_direct(
        [](Pipeline& p) {
            p.pad({1, 2, 3, 4}, Border::wrap);
        },
        {214, 536},
        [&](Image& dst) {
            pad(blurred, dst, {1, 2, 3, 4}, Border::wrap);
        });
    expect_as_direct([&](Pipeline& p) { p.warp_affine(turn); }, input.size,
                     [&](Image& dst) { warp_affine(blurred, dst, turn); });
    expect_as_direct(
        [&](Pipeline& p) {
            p.warp_perspective(tilt, Size{90, 80});
        },
        {90, 80}, [&](Image& dst) { warp_perspective(blurred, dst, tilt); });
    Image row({111, 1}, u8c3, Memory::host);
    EXPECT_THROW(Pipeline(u8c3).crop({100, 0, 111, 1}).run(blurred, row), Error);
}

TEST_P(SizedSteps, RemapTakesTheSizeOfItsMap) {
    constexpr Format f32c2{Type::f32, 2};
    Pipeline p(u8c1);
    p.add(1).remap(p.add_input(f32c2));
    EXPECT_TRUE(always_gives(p, {Picture::row(u8c1, {10, 20, 30}), Picture::row(f32c2, {2, 0, 0.5, 0})},
                             {Picture::row(u8c1, {31, 16})}));
}

TEST_P(SizedSteps, Nv12InAndOut) {
    Pipeline p(u8c1);
    p.from_nv12(p.add_input(u8c2), rgb, broadcast).gaussian_blur(3).to_nv12(rgb, broadcast);
    std::vector<Size> sizes = sizes_around_tiles(random, 8);
    sizes.push_back({201, 1201});
    for (const Size size : sizes) {
        const Picture luma = Picture::random(size, u8c1, random);
        const Picture chroma = Picture::random(chroma_size(size), u8c2, random);
        Image color(size, u8c3, Memory::host);
        Image blurred(size, u8c3, Memory::host);
        Image new_luma = luma.in(Memory::host);
        Image new_chroma = chroma.in(Memory::host);
        from_nv12({new_luma, new_chroma}, color, rgb, broadcast);
        gaussian_blur(color, blurred, 3);
        to_nv12(blurred, {new_luma, new_chroma}, rgb, broadcast);
        ASSERT_TRUE(always_gives(p, {luma, chroma}, {Picture::read(new_luma), Picture::read(new_chroma)}));
    }
}

// Alone with a pointwise step it is in the pointwise engine, and with a filter in the tile engine.
TEST_P(SizedSteps, EveryYuvLayoutFuses) {
    const std::vector<std::pair<YuvLayout, std::vector<Format>>> layouts{
        {YuvLayout::i420, {u8c1, u8c1, u8c1}},
        {YuvLayout::p010, {u16c1, {Type::u16, 2}}},
        {YuvLayout::uyvy, {u8c2}}};
    for (const auto& [layout, formats] : layouts) {
        Pipeline pointwise(formats[0]);
        std::vector<Pipeline::Input> chroma;
        for (std::size_t i = 1; i < formats.size(); ++i) chroma.push_back(pointwise.add_input(formats[i]));
        pointwise.from_yuv(layout, chroma, rgb, broadcast).into(u8c4).to_gray(rgb);
        const Pipeline filtering = Pipeline(pointwise).erode(3);

        for (Size size : sizes_around_tiles(random, 5)) {
            if (formats.size() == 1) size.width += size.width % 2;
            std::vector<Picture> planes;
            std::vector<Image> images;
            ConstYuvView frame{layout, {}};
            for (const Format format : formats) {
                planes.push_back(Picture::random(planes.empty() ? size : chroma_size(size), format, random));
                frame.planes.push_back(images.emplace_back(planes.back().in(Memory::host)));
            }
            Image color(size, u8c4, Memory::host);
            Image gray(size, u8c1, Memory::host);
            Image eroded(size, u8c1, Memory::host);
            from_yuv(frame, color, rgb, broadcast);
            to_gray(color, gray, rgb);
            erode(gray, eroded, 3);
            ASSERT_TRUE(always_gives(pointwise, planes, {Picture::read(gray)}));
            ASSERT_TRUE(always_gives(filtering, planes, {Picture::read(eroded)}));
        }
    }
}

TEST_P(SizedSteps, DemosaicBetweenOtherSteps) {
    for (const Format format : {u8c1, u16c1}) {
        for (const Demosaicing method : {Demosaicing::bilinear, Demosaicing::malvar}) {
            const Pipeline p =
                Pipeline(format).subtract(9).demosaic(BayerPattern::gbrg, rgb, method).to_gray(rgb).dilate(3);
            std::vector<Size> sizes = sizes_around_tiles(random, 5);
            sizes.push_back({199, 1199});
            for (const Size small : sizes) {
                const Size size{small.width + 2, small.height + 2};
                const Picture input = Picture::random(size, format, random);
                Image raw = input.in(Memory::host);
                Image color(size, {format.type, 3}, Memory::host);
                Image result(size, format, Memory::host);
                subtract(raw, 9, raw);
                demosaic(raw, color, BayerPattern::gbrg, rgb, method);
                to_gray(color, raw, rgb);
                dilate(raw, result, 3);
                ASSERT_TRUE(always_gives(p, {input}, {Picture::read(result)}));
            }
        }
    }
}

TEST_P(SizedSteps, ATableIsAnInputOfItsOwnSize) {
    Pipeline p(u16c1);
    const auto table = p.add_input(u8c1);
    p.add(1).look_up(table).add(1);
    EXPECT_TRUE(always_gives(p, {Picture::of({2, 40}, u16c1, {0, 9}), Picture::row(u8c1, {10, 20, 30})},
                             {Picture::of({2, 40}, u8c1, {21, 31})}));
    EXPECT_TRUE(fails(invalid, "both its table", [&] { p.from(p.source()).look_up(p.source()); }));
}

TEST_P(SizedSteps, ATensorIsTheEnd) {
    const Picture input = Picture::random({203, 97}, u8c3, random);
    const Image src = input.in(Memory::host);
    for (const TensorShape shape :
         {TensorShape{{48, 40}},
          TensorShape{{31, 300}, {Type::f16, 3}, TensorLayout::nhwc, ChannelOrder::bgr},
          TensorShape{{64, 64}, {Type::f32, 1}}}) {
        for (const TensorOptions& options :
             {TensorOptions{Interpolation::area}, TensorOptions{Letterbox{}, Normalization{0.5, 0.25}}}) {
            Image memory_of_tensor({shape.size.width, 2 * shape.size.height}, shape.format, Memory::host);
            const TensorView tensor{
                memory_of_tensor.data(), 2, shape.size, shape.format, shape.layout, Memory::host};
            const BatchItem item(src, rgb);
            const std::vector<ItemPlacement> placements =
                to_tensor({{src, ChannelOrder::bgr}, item}, tensor, shape.order, options);
            EXPECT_EQ(item_placement(input.size, shape.size, options).content, placements[1].content);
            EXPECT_TRUE(always_gives(Pipeline(u8c3).to_tensor(rgb, shape, options), {input},
                                     {Picture::read(tensor_item(tensor, 1))}));
        }
    }
}

TEST_P(SizedSteps, OtsuInEveryMode) {
    for (const ThresholdMode mode :
         {ThresholdMode::binary, ThresholdMode::binary_inverted, ThresholdMode::truncate,
          ThresholdMode::to_zero, ThresholdMode::to_zero_inverted}) {
        // All levels from 20 to 199 are as good for the second, and the third has none.
        for (const Picture& input : {Picture::random({333, 77}, u8c1, random),
                                     Picture::of({9, 4}, u8c1, {20, 200}), Picture::of({5, 5}, u8c1, {7})}) {
            Image image = input.in(Memory::host);
            threshold(image, image, otsu_threshold(image), 99, mode);
            EXPECT_TRUE(
                always_gives(Pipeline(u8c1).otsu_threshold(99, mode), {input}, {Picture::read(image)}));
        }
    }
}

TEST_P(SizedSteps, ImagesCrossAWholeImageStep) {
    Pipeline p(u8c3);
    const auto gray = p.to_gray(rgb).keep();
    const auto blurred = p.box_blur(5).keep();
    p.otsu_threshold().dilate(3).minimum(gray).otsu_threshold().bitwise_xor(blurred).add_output(blurred);

    const Picture input = Picture::random({400, 900}, u8c3, random);
    std::array images{Image(input.size, u8c1, Memory::host), Image(input.size, u8c1, Memory::host),
                      Image(input.size, u8c1, Memory::host), Image(input.size, u8c1, Memory::host)};
    auto& [of_gray, of_blurred, a, b] = images;
    to_gray(input.in(Memory::host), of_gray, rgb);
    box_blur(of_gray, of_blurred, 5);
    threshold(of_blurred, a, otsu_threshold(of_blurred), 255, ThresholdMode::binary);
    dilate(a, b, 3);
    minimum(b, of_gray, b);
    threshold(b, b, otsu_threshold(b), 255, ThresholdMode::binary);
    bitwise_xor(b, of_blurred, b);
    EXPECT_TRUE(always_gives(p, {input}, {Picture::read(b), Picture::read(of_blurred)}));
    EXPECT_NE(p.explain().find("otsu_level -> values (needs the whole image, so a run on host images holds"),
              std::string::npos);
}

TEST_P(SizedSteps, RefuseSizesThatDoNotFit) {
    Image src({4, 4}, u8c1, memory());
    Image half({2, 2}, u8c1, memory());
    Image chroma({3, 2}, u8c2, memory());
    Image color({4, 4}, u8c3, memory());
    constexpr ErrorCode mismatch = ErrorCode::size_mismatch;
    Pipeline halving = Pipeline(u8c1).resize({2, 2}, Interpolation::area);
    EXPECT_TRUE(
        fails(mismatch, "outputs[0] is 4x4, but the steps make it 2x2", [&] { halving.run(half, src); }));
    EXPECT_TRUE(fails(mismatch, "resize: src is 0x4", [&] { halving.run(src.roi({0, 0, 0, 4}), half); }));
    EXPECT_TRUE(fails(ErrorCode::overlap, "outputs[0] overlaps inputs[0]", [&] { halving.run(half, half); }));
    EXPECT_TRUE(fails(mismatch, "add: b is 4x4, but a is 2x2",
                      [&] { halving.add(halving.source()).run(src, half); }));
    Pipeline decoding(u8c1);
    decoding.from_nv12(decoding.add_input(u8c2), rgb, broadcast);
    EXPECT_TRUE(fails(mismatch, "from_nv12: chroma is 3x2, but luma is 4x4; it must be 2x2", [&] {
        decoding.run({src, chroma}, color);
    }));
}

TEST(SizedStep, ThatDoesNotFitIsRefusedAtOnce) {
    constexpr ErrorCode unsupported = ErrorCode::unsupported_format;
    Pipeline p(u16c1);
    const auto mask = p.add_input(u8c1);
    EXPECT_TRUE(fails(invalid, "resize: size is 0x5", [&] { p.resize({0, 5}, Interpolation::area); }));
    EXPECT_TRUE(fails(unsupported, "otsu_level: src is s16c1; accepted: u8c1, u16c1, f32c1",
                      [&] { Pipeline(s16c1).otsu_threshold(); }));
    EXPECT_TRUE(fails(unsupported, "to_tensor: src is s16c1", [&] {
        Pipeline(s16c1).to_tensor(rgb, {{8, 8}});
    }));
    EXPECT_TRUE(fails(unsupported, "to_nv12: src is u16c1", [&] { p.to_nv12(rgb, broadcast); }));
    EXPECT_NE(p.explain({9, 0}).find("without steps"), std::string::npos);
    EXPECT_TRUE(fails(invalid, "resize: it moves pixels", [&] {
        p.resize({5, 5}, Interpolation::area).where(mask);
    }));

    EXPECT_TRUE(fails(invalid, "the tensor is 0x8", [] { Pipeline(u8c3).to_tensor(rgb, {{0, 8}}); }));
    EXPECT_TRUE(fails(unsupported, "dst is u16c1", [] { Pipeline(u8c3).to_tensor(rgb, {{8, 8}, u16c1}); }));
    EXPECT_TRUE(fails(invalid, "deviation is 0", [] {
        Pipeline(u8c3).to_tensor(rgb, {{8, 8}}, Normalization{0, 0});
    }));
    EXPECT_TRUE(fails(invalid, "no step can follow to_tensor", [] {
        Pipeline(u8c3).to_tensor(rgb, {{8, 8}}).abs();
    }));
    EXPECT_TRUE(
        fails(invalid, "no step can follow to_nv12", [] { Pipeline(u8c3).to_nv12(rgb, broadcast).abs(); }));
    std::array<float, 3> pixel{};
    EXPECT_TRUE(fails(invalid, "index is 1", [&] {
        tensor_item({pixel.data(), 1, {1, 1}, u8c1, TensorLayout::nchw, Memory::host}, 1);
    }));
}

TEST_P(SizedSteps, GoThroughAFrameQueue) {
    const Size small{31, 20};
    const Pipeline p = Pipeline(u8c3).resize(small, Interpolation::bilinear).to_gray(rgb).otsu_threshold();
    std::vector<Image> frames;
    std::vector<Image> results;
    for (int i = 0; i < 7; ++i) {
        frames.push_back(Picture::random({320, 200 + i}, u8c3, random).in(Memory::host));
        results.emplace_back(small, u8c1, Memory::host);
    }
    FrameQueue queue(p, {}, backend() == Backend::gpu ? Processor::gpu : Processor::cpu);
    for (std::size_t i = 0; i < frames.size(); ++i) queue.push(frames[i], results[i]);
    Image expected(small, u8c1, Memory::host);
    for (const Image& frame : frames) {
        p.run(frame, expected);
        EXPECT_TRUE(same(Picture::read(queue.pop()), Picture::read(expected)));
    }
}

}  // namespace
}  // namespace cuimg::test
