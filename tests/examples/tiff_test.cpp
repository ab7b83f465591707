// TIFFs as scanners, microscopes and map servers write them.
#include <tiffio.h>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include <array>
#include <fstream>
#include <functional>
#include <memory>

#include "tests/examples/program.hpp"

namespace cuimg::test {
namespace {

using SetTags = std::function<void(TIFF*)>;

// One image of a file. `rows` are its bytes as stored, and `set_tags` may override the usual tags.
struct TiffPage {
    cv::Mat rows;
    int photometric;
    SetTags set_tags = [](TIFF* /*tiff*/) {};
};

std::string write_tiff(const std::vector<TiffPage>& pages, const char* mode = "w") {
    const std::unique_ptr<TIFF, void (*)(TIFF*)> file(TIFFOpen("in.tif", mode), TIFFClose);
    for (const TiffPage& page : pages) {
        TIFFSetField(file.get(), TIFFTAG_IMAGEWIDTH, page.rows.cols);
        TIFFSetField(file.get(), TIFFTAG_IMAGELENGTH, page.rows.rows);
        TIFFSetField(file.get(), TIFFTAG_SAMPLESPERPIXEL, page.rows.channels());
        TIFFSetField(file.get(), TIFFTAG_BITSPERSAMPLE, 8 * static_cast<int>(page.rows.elemSize1()));
        TIFFSetField(file.get(), TIFFTAG_PHOTOMETRIC, page.photometric);
        TIFFSetField(file.get(), TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
        TIFFSetField(file.get(), TIFFTAG_ROWSPERSTRIP, 16);
        page.set_tags(file.get());
        cv::Mat rows = page.rows.clone();  // libtiff swaps bytes in place.
        for (int y = 0; y < rows.rows; ++y) EXPECT_EQ(TIFFWriteScanline(file.get(), rows.ptr(y), y, 0), 1);
        TIFFWriteDirectory(file.get());
    }
    return "in.tif";
}

SetTags tag(std::uint32_t name, int value) {
    return [=](TIFF* tiff) { TIFFSetField(tiff, name, value); };
}

SetTags extra_samples(const std::vector<std::uint16_t>& kinds) {
    return [=](TIFF* tiff) {
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, static_cast<int>(kinds.size()), kinds.data());
    };
}

SetTags packed(int width, int bits) {
    return [=](TIFF* tiff) {
        TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, width);
        TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, bits);
    };
}

template <class Pixel>
cv::Mat row_of(const std::vector<Pixel>& pixels) {
    return cv::Mat(pixels).reshape(0, 1).clone();
}

using Tiffs = ProgramTest;

TEST_F(Tiffs, AreReadInAnyLayout) {
    for (const std::string name :
         {"big_alpha.tif", "planar16.tif", "tiled.tif", "tiled_turned.tif", "white16.tif"}) {
        EXPECT_TRUE(equal(as_read(fixture(name)),
                          cv::imread(fixture("expected-" + name + ".png"), cv::IMREAD_UNCHANGED)))
            << name;
    }
    const cv::Mat deep = noise(CV_16UC1);
    EXPECT_TRUE(equal(as_read(write_tiff({{deep, PHOTOMETRIC_MINISBLACK}}, "wb8")), deep))
        << "big-endian BigTIFF";
}

TEST_F(Tiffs, ComeOutUprightInEveryOrientation) {
    const cv::Mat_<std::uint8_t> stored({2, 3}, {1, 2, 3, 4, 5, 6});
    const std::vector<std::vector<std::uint8_t>> shown{
        {1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1}, {4, 5, 6, 1, 2, 3},
        {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3}, {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
    const cv::Mat none = cv::Mat::zeros(2, 3, CV_8U);
    cv::Mat inks;
    cv::merge(std::vector<cv::Mat>{none, none, none, ~stored}, inks);
    for (int orientation = 1; orientation <= 8; ++orientation) {
        const cv::Mat expected = cv::Mat(shown[orientation - 1]).reshape(1, orientation <= 4 ? 2 : 3);
        const SetTags turned = tag(TIFFTAG_ORIENTATION, orientation);
        EXPECT_TRUE(equal(as_read(write_tiff({{stored, PHOTOMETRIC_MINISBLACK, turned}})), expected))
            << orientation;
        EXPECT_TRUE(equal(converted(write_tiff({{inks, PHOTOMETRIC_SEPARATED, turned}}), {"gray"}), expected))
            << orientation << " in CMYK";
    }
}

TEST_F(Tiffs, OfPackedBitsFillTheRange) {
    const cv::Mat bytes = row_of<std::uint8_t>({0xAF, 0xF0, 0x01});
    EXPECT_TRUE(equal(as_read(write_tiff({{bytes, PHOTOMETRIC_MINISWHITE, packed(5, 1)}})),
                      row_of<std::uint8_t>({0, 255, 0, 255, 0})));
    EXPECT_TRUE(equal(as_read(write_tiff({{bytes, PHOTOMETRIC_MINISBLACK, packed(3, 4)}})),
                      row_of<std::uint8_t>({0xAA, 0xFF, 0xFF})));
    EXPECT_TRUE(equal(as_read(write_tiff({{bytes, PHOTOMETRIC_MINISBLACK, packed(2, 12)}})),
                      row_of<std::uint16_t>({0xAFF0, 0x0010})));
}

TEST_F(Tiffs, WithAPaletteGiveItsColors) {
    const auto set_palette = [](TIFF* tiff) {
        packed(3, 1)(tiff);
        const std::array<std::uint16_t, 2> red{0xFFFF, 0x0A0A};
        const std::array<std::uint16_t, 2> green{0, 0x1414};
        const std::array<std::uint16_t, 2> blue{0, 0x1E1E};
        TIFFSetField(tiff, TIFFTAG_COLORMAP, red.data(), green.data(), blue.data());
    };
    EXPECT_TRUE(
        equal(as_read(write_tiff({{row_of<std::uint8_t>({0b01000000}), PHOTOMETRIC_PALETTE, set_palette}})),
              row_of<cv::Vec3b>({{0, 0, 255}, {30, 20, 10}, {0, 0, 255}})));
}

TEST_F(Tiffs, GiveStraightAlpha) {
    const cv::Mat premultiplied = row_of<cv::Vec4b>({{10, 20, 51, 51}, {0, 0, 0, 0}});
    EXPECT_TRUE(equal(
        as_read(write_tiff({{premultiplied, PHOTOMETRIC_RGB, extra_samples({EXTRASAMPLE_ASSOCALPHA})}})),
        row_of<cv::Vec4b>({{255, 100, 50, 51}, {0, 0, 0, 0}})));
    const cv::Mat gray = row_of<cv::Vec2w>({{1000, 7}, {2000, 0}});
    EXPECT_TRUE(
        equal(as_read(write_tiff({{gray, PHOTOMETRIC_MINISBLACK, extra_samples({EXTRASAMPLE_UNASSALPHA})}})),
              row_of<cv::Vec4w>({{1000, 1000, 1000, 7}, {2000, 2000, 2000, 0}})));
}

TEST_F(Tiffs, InLossyFormsAreClose) {
    const auto as_jpeg = [](TIFF* tiff) {
        TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_JPEG);
        TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    };
    const cv::Mat rgb(37, 51, CV_8UC3, cv::Scalar(200, 100, 50));
    EXPECT_LE(cv::norm(as_read(write_tiff({{rgb, PHOTOMETRIC_YCBCR, as_jpeg}})),
                       cv::Mat(rgb.size(), CV_8UC3, cv::Scalar(50, 100, 200)), cv::NORM_INF),
              3);

    const cv::Mat light(20, 3, CV_32FC3, cv::Scalar(0.25, 0.5, 0.75));
    cv::imwrite("log.tif", light, {cv::IMWRITE_TIFF_COMPRESSION, COMPRESSION_SGILOG});
    ASSERT_EQ(run("cuimg", {"log.tif", "out.tif", "add:0"}).status, 0);
    EXPECT_LE(cv::norm(cv::imread("out.tif", cv::IMREAD_UNCHANGED), light, cv::NORM_INF), 0.02);
}

TEST_F(Tiffs, MayHavePreviewsButNotPages) {
    const cv::Mat image = noise(CV_8UC1);
    const TiffPage picture{image, PHOTOMETRIC_MINISBLACK};
    const TiffPage preview{image.rowRange(0, 4), PHOTOMETRIC_MINISBLACK,
                           tag(TIFFTAG_SUBFILETYPE, FILETYPE_REDUCEDIMAGE)};
    EXPECT_TRUE(equal(as_read(write_tiff({preview, picture, preview})), image));
    EXPECT_TRUE(refuses({write_tiff({preview}), "out.png", "add:0"}, "only a preview"));
    EXPECT_TRUE(refuses({fixture("pages.tif"), "out.png", "add:0"}, "several pages"));
}

TEST_F(Tiffs, ThatAnImageCannotHoldAreRefused) {
    const auto refused = [](const TiffPage& page, const char* cause) {
        return refuses({write_tiff({page}), "out.tif", "add:0"}, cause);
    };
    constexpr std::uint16_t band = EXTRASAMPLE_UNSPECIFIED;
    EXPECT_TRUE(
        refused({noise(CV_8UC4), PHOTOMETRIC_RGB, extra_samples({band})}, "neither colours nor alpha"));
    EXPECT_TRUE(refused({noise(CV_16UC3), PHOTOMETRIC_MINISBLACK, extra_samples({band, band})},
                        "neither colours nor alpha"));
    EXPECT_TRUE(
        refused({noise(CV_64FC1), PHOTOMETRIC_MINISBLACK, tag(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP)},
                "64-bit samples"));
    EXPECT_TRUE(refused({noise(CV_16UC4), PHOTOMETRIC_SEPARATED}, "colour space cannot be read"));
    EXPECT_TRUE(refused({cv::Mat::zeros(1, (1 << 20) + 1, CV_8U), PHOTOMETRIC_MINISBLACK}, "over the limit"));
}

TEST_F(Tiffs, ThatAreDamagedAreRefused) {
    EXPECT_TRUE(refuses({fixture("damaged.tif"), "out.png", "add:0"}, "it is damaged"));
    for (const int compression : {COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE, COMPRESSION_JPEG}) {
        write_tiff({{noise(CV_8UC1), PHOTOMETRIC_MINISBLACK, tag(TIFFTAG_COMPRESSION, compression)}});
        std::fstream("in.tif", std::ios::in | std::ios::out).seekp(100) << std::string(40, '\xFF') << '\xD9';
        EXPECT_TRUE(refuses({"in.tif", "out.png", "add:0"}, "it is damaged")) << compression;
    }
}

}  // namespace
}  // namespace cuimg::test
