// Colour profiles and resolutions. The files `tagged.*` were written by Pillow: 24x16 pixels, an sRGB profile
// from Little CMS, and 300 by 150 dpi.
#include <tiffio.h>
#include <exiv2/exiv2.hpp>
#include <opencv2/imgcodecs.hpp>

#include <memory>
#include <optional>

#include "tests/examples/program.hpp"

namespace cuimg::test {
namespace {

using namespace std::string_literals;

using OpenTiff = std::unique_ptr<TIFF, void (*)(TIFF*)>;

struct Tags {
    std::string profile;
    std::optional<cv::Vec2d> dpi;
};

Tags tags_of(const std::string& tiff_path) {
    const OpenTiff file(TIFFOpen(tiff_path.c_str(), "r"), TIFFClose);
    Tags tags;
    std::uint32_t size = 0;
    const char* profile = "";
    TIFFGetField(file.get(), TIFFTAG_ICCPROFILE, &size, &profile);
    tags.profile.assign(profile, size);
    float x = 0;
    float y = 0;
    std::uint16_t unit = 0;
    TIFFGetFieldDefaulted(file.get(), TIFFTAG_RESOLUTIONUNIT, &unit);
    if (TIFFGetField(file.get(), TIFFTAG_XRESOLUTION, &x) != 0 &&
        TIFFGetField(file.get(), TIFFTAG_YRESOLUTION, &y) != 0)
        tags.dpi = cv::Vec2d(x, y) * (unit == RESUNIT_CENTIMETER ? 2.54 : 1);
    return tags;
}

// Changes tags of a copy of `source`, and returns the copy's name.
template <class SetTags>
std::string retagged(const std::string& source, const SetTags& set_tags) {
    const std::string path = save("retagged.tif", contents(source));
    const OpenTiff file(TIFFOpen(path.c_str(), "r+"), TIFFClose);
    set_tags(file.get());
    TIFFRewriteDirectory(file.get());
    return "retagged.tif";
}

testing::AssertionResult has_dpi(const Tags& tags, double x, double y) {
    if (!tags.dpi) return testing::AssertionFailure() << "it has no resolution";
    if (std::abs((*tags.dpi)[0] / x - 1) < 2e-4 && std::abs((*tags.dpi)[1] / y - 1) < 2e-4)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it has " << *tags.dpi;
}

class Metadata : public ProgramTest {
protected:
    static Tags tags_after(const std::string& input, std::vector<std::string> steps) {
        steps.insert(steps.begin(), {input, "result.tif"});
        EXPECT_EQ(run("cuimg", steps).err, "");
        return tags_of("result.tif");
    }

    // The tags that survive being written to another format, and read from it.
    static Tags tags_through(const std::string& input, const std::string& extension) {
        EXPECT_EQ(run("cuimg", {input, "between." + extension, "add:0"}).err, "");
        return tags_after("between." + extension, {"add:0"});
    }

    const std::string tagged = fixture("tagged.tif");
    const std::string profile = tags_of(tagged).profile;
};

TEST_F(Metadata, IsReadFromEveryFormat) {
    ASSERT_GT(profile.size(), 132U);
    for (const std::string extension : {"jpg", "png", "tif", "webp", "bmp"}) {
        const Tags tags = tags_after(fixture("tagged." + extension), {"flip:h", "flip:h"});
        EXPECT_EQ(tags.profile, extension == "bmp" ? "" : profile) << extension;
        EXPECT_TRUE(has_dpi(tags, 300, 150)) << extension;
    }
}

TEST_F(Metadata, IsWrittenToEveryFormat) {
    for (const std::string extension : {"jpg", "png", "tif", "webp", "bmp"}) {
        const Tags tags = tags_through(tagged, extension);
        EXPECT_EQ(tags.profile, extension == "bmp" ? "" : profile) << extension;
        EXPECT_TRUE(has_dpi(tags, 300, 150)) << extension;
    }
    for (const char* name : {"between.jpg", "between.png", "between.webp"}) {
        const auto second_reader = Exiv2::ImageFactory::open(name);
        second_reader->readMetadata();
        EXPECT_TRUE(second_reader->iccProfileDefined()) << name;
    }
}

TEST_F(Metadata, IsNotMadeUp) {
    cv::imwrite("bare.jpg", noise(CV_8UC3));
    const Tags tags = tags_after("bare.jpg", {"resize:10x40"});
    EXPECT_EQ(tags.profile, "");
    EXPECT_FALSE(tags.dpi);
}

TEST_F(Metadata, APixelSizeThatIsNoWholeNumberIsNotRounded) {
    for (const double per_centimetre : {153846.15, 0.123}) {
        const std::string source = retagged(tagged, [&](TIFF* tiff) {
            TIFFSetField(tiff, TIFFTAG_RESOLUTIONUNIT, RESUNIT_CENTIMETER);
            TIFFSetField(tiff, TIFFTAG_XRESOLUTION, per_centimetre);
            TIFFSetField(tiff, TIFFTAG_YRESOLUTION, per_centimetre);
        });
        for (const char* extension : {"jpg", "png", "tif", "webp"})
            EXPECT_TRUE(
                has_dpi(tags_through(source, extension), 2.54 * per_centimetre, 2.54 * per_centimetre))
                << extension;
    }
    EXPECT_FALSE(tags_through("retagged.tif", "bmp").dpi);
}

TEST_F(Metadata, ImageJsMicronsAreKept) {
    const std::string source = retagged(tagged, [](TIFF* tiff) {
        TIFFSetField(tiff, TIFFTAG_RESOLUTIONUNIT, RESUNIT_NONE);
        TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION, "ImageJ=1.54f\nunit=micron\n");
    });
    EXPECT_TRUE(has_dpi(tags_after(source, {"invert"}), 300 * 25400, 150 * 25400));
}

TEST_F(Metadata, TheResolutionFollowsThePixels) {
    EXPECT_TRUE(has_dpi(tags_after(tagged, {"resize:12x48"}), 150, 450));
    EXPECT_TRUE(has_dpi(tags_after(tagged, {"keep:a", "resize:12x48", "from:a"}), 300, 150));
    for (const char* step : {"rotate:90", "rotate:270", "transpose", "warp:0,1,0,-1,0,15"})
        EXPECT_TRUE(has_dpi(tags_after(tagged, {step}), 150, 300)) << step;
    for (const char* step : {"rotate:180", "crop:1,1,5,5", "label", "warp:2,0,6,0,2,4,0,0,2"})
        EXPECT_TRUE(has_dpi(tags_after(tagged, {step}), 300, 150)) << step;
    EXPECT_TRUE(has_dpi(tags_after(tagged, {"warp:2,0,0,0,0.5,0"}), 600, 75));
    for (const char* step : {"warp:1,0.5,0,0,1,0", "warp:1,0,0,0,1,0,0.01,0,1"})
        EXPECT_FALSE(tags_after(tagged, {step}).dpi) << step;

    const std::string on_its_side =
        retagged(tagged, [](TIFF* tiff) { TIFFSetField(tiff, TIFFTAG_ORIENTATION, ORIENTATION_RIGHTTOP); });
    EXPECT_TRUE(has_dpi(tags_after(on_its_side, {"invert"}), 150, 300));
}

TEST_F(Metadata, EachFileOfAFolderKeepsItsOwn) {
    std::filesystem::create_directory("in");
    std::filesystem::copy_file(tagged, "in/1.tif");
    cv::imwrite("in/2.tif", cv::imread(tagged));
    ASSERT_EQ(run("cuimg", {"in", "out", "invert"}).status, 0);
    ASSERT_EQ(run("motion", {"moved", "in"}).status, 0);
    for (const std::string folder : {"out", "moved"}) {
        EXPECT_EQ(tags_of(folder + "/1.tif").profile, profile);
        EXPECT_TRUE(has_dpi(tags_of(folder + "/1.tif"), 300, 150));
        EXPECT_EQ(tags_of(folder + "/2.tif").profile, "");
        EXPECT_FALSE(tags_of(folder + "/2.tif").dpi);
    }
}

TEST_F(Metadata, AProfileStaysOnlyWhileItIsTrue) {
    for (const char* step : {"gray", "channel:0", "hsv", "label", "sobel", "canny:50,150"})
        EXPECT_EQ(tags_after(tagged, {step}).profile, "") << step;
    EXPECT_EQ(tags_after(tagged, {"keep:a", "hsv", "from:a", "blur:3", "depth:16"}).profile, profile);
    EXPECT_EQ(tags_after(tagged, {"region:0,0,5,5", "gray"}).profile, profile);
    ASSERT_EQ(run("lanes", {"beside.tif", tagged}).status, 0);
    EXPECT_EQ(tags_of("beside.tif").profile, profile);
}

TEST_F(Metadata, AGrayProfileStaysWithGray) {
    const std::string gray_profile = std::string(profile).replace(16, 4, "GRAY");
    cv::imwrite("gray.tif", noise(CV_8UC1));
    const std::string source = retagged("gray.tif", [&](TIFF* tiff) {
        TIFFSetField(tiff, TIFFTAG_ICCPROFILE, static_cast<std::uint32_t>(gray_profile.size()),
                     gray_profile.data());
    });
    for (const char* extension : {"jpg", "png"})
        EXPECT_EQ(tags_through(source, extension).profile, gray_profile);
    EXPECT_EQ(tags_through(source, "webp").profile, "");
    for (const char* step : {"label", "threshold:otsu", "add:1,2,3"})
        EXPECT_EQ(tags_after(source, {step}).profile, "") << step;
}

TEST_F(Metadata, APngKeepsItsGamma) {
    const std::string linear = "\0\0\0\4gAMA\0\1\x86\xA0\x31\xE8\x96\x5F"s;
    cv::imwrite("plain.png", noise(CV_8UC3));
    save("in.png", contents("plain.png").insert(33, linear));
    converted("in.png", {"flip:h"});
    EXPECT_TRUE(has(contents("out.png"), linear));
    converted("in.png", {"hsv"});
    EXPECT_FALSE(has(contents("out.png"), "gAMA"));
}

}  // namespace
}  // namespace cuimg::test
