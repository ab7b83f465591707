#include "examples/common/codecs/tiff_file.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "examples/common/codecs/layout.hpp"
#include "examples/common/codecs/tiff_reports.hpp"

namespace examples {
namespace {

// Gives each sample a byte or two of its own. They are packed from the top bit down, and each row starts
// with a new byte.
cv::Mat unpacked(const cv::Mat& packed, int samples_per_row, int bits) {
    cv::Mat_<std::uint16_t> samples(packed.rows, samples_per_row);
    for (int y = 0; y < packed.rows; ++y) {
        const std::uint8_t* next = packed.ptr(y);
        std::uint32_t held = 0;
        for (int x = 0, held_bits = 0; x < samples_per_row; ++x) {
            for (; held_bits < bits; held_bits += 8) held = held << 8 | *next++;
            held_bits -= bits;
            samples(y, x) = held >> held_bits & ((1U << bits) - 1);
        }
    }
    return bits < 8 ? cv::Mat(cv::Mat_<std::uint8_t>(samples)) : cv::Mat(samples);
}

// The strips or tiles in which a plane is stored.
class Blocks {
public:
    Blocks(const TiffFile& file, int type, int bits) : tiff_(file.handle()), type_(type), bits_(bits) {
        const auto field = [&](std::uint32_t tag) { return file.field<std::uint32_t>(tag); };
        size_ = is_tiled() ? size_within_limits(field(TIFFTAG_TILEWIDTH), field(TIFFTAG_TILELENGTH))
                           : cv::Size(file.size().width, std::min<std::uint32_t>(field(TIFFTAG_ROWSPERSTRIP),
                                                                                 file.size().height));
        bytes_.create(size_.height, (size_.width * CV_MAT_CN(type) * bits + 7) / 8, CV_8U);
    }

    cv::Size size() const { return size_; }

    // `place` is the part of one block that lies in the image. The result lasts until the next call.
    cv::Mat read(cv::Rect place, int plane) {
        const TiffReports reports;
        const auto wanted = static_cast<tmsize_t>(bytes_.step * (is_tiled() ? size_.height : place.height));
        const tmsize_t got =
            is_tiled()
                ? TIFFReadEncodedTile(tiff_, TIFFComputeTile(tiff_, place.x, place.y, 0, plane), bytes_.data,
                                      wanted)
                : TIFFReadEncodedStrip(tiff_, TIFFComputeStrip(tiff_, place.y, plane), bytes_.data, wanted);
        reports.check_decoding(got == wanted);
        if (bits_ % 8 == 0) return {place.size(), type_, bytes_.data, bytes_.step};
        const int channels = CV_MAT_CN(type_);
        return unpacked(bytes_.rowRange(0, place.height), place.width * channels, bits_).reshape(channels);
    }

private:
    bool is_tiled() const { return TIFFIsTiled(tiff_) != 0; }

    TIFF* tiff_;
    int type_;
    int bits_;
    cv::Size size_;
    cv::Mat bytes_;
};

}  // namespace

TiffFile::TiffFile(const std::filesystem::path& path) {
    {
        const TiffReports reports;
        // Not mapped: a file that shrinks must not crash us.
        tiff_.reset(TIFFOpen(path.string().c_str(), "rm"));
        if (!tiff_) reports.fail();
    }
    select_picture();
    size_ = size_within_limits(field<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                               field<std::uint32_t>(TIFFTAG_IMAGELENGTH));
}

void TiffFile::select_picture() {
    std::vector<std::uint64_t> pictures;
    for (const TiffReports reports; pictures.size() < 2;) {
        if ((field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) == 0)
            pictures.push_back(TIFFCurrentDirOffset(handle()));
        if (TIFFLastDirectory(handle()) != 0) break;
        if (TIFFReadDirectory(handle()) == 0) reports.fail();
    }
    if (pictures.empty()) throw std::runtime_error("only a preview of it can be read; it may be a raw photo");
    if (pictures.size() > 1)
        throw std::runtime_error("it has several pages, and only a single one can be read");

    const TiffReports reports;
    if (TIFFSetSubDirectory(handle(), pictures.front()) == 0) reports.fail();
    lacks_extra_samples_tag_ = reports.has_warned_of("Defining non-color channels as ExtraSamples");
}

cv::Mat TiffFile::read_samples(int depth, int bits) const {
    const int channels = field(TIFFTAG_SAMPLESPERPIXEL);
    const int planes = field(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE ? channels : 1;
    Blocks blocks(*this, CV_MAKETYPE(depth, channels / planes), bits);
    cv::Mat samples(size_, CV_MAKETYPE(depth, channels));
    for (int plane = 0; plane < planes; ++plane) {
        for (int y = 0; y < size_.height; y += blocks.size().height) {
            for (int x = 0; x < size_.width; x += blocks.size().width) {
                const cv::Rect place = cv::Rect({x, y}, blocks.size()) & cv::Rect({}, size_);
                const cv::Mat block = blocks.read(place, plane);
                planes == 1 ? block.copyTo(samples(place)) : cv::insertChannel(block, samples(place), plane);
            }
        }
    }
    return samples;
}

cv::Mat TiffFile::read_as_rgb() const {
    std::array<char, 1024> why_not{};
    if (TIFFRGBAImageOK(handle(), why_not.data()) == 0)
        throw std::runtime_error(std::string("its colour space cannot be read: ") + why_not.data());
    if (field(TIFFTAG_BITSPERSAMPLE) != 8)
        throw std::runtime_error("its colour space cannot be read unless it has 8 bits a sample");

    constexpr int stop_on_error = 1;
    cv::Mat_<int> packed(size_);
    const TiffReports reports;
    reports.check_decoding(TIFFReadRGBAImageOriented(handle(), size_.width, size_.height,
                                                     packed.ptr<std::uint32_t>(), field(TIFFTAG_ORIENTATION),
                                                     stop_on_error) != 0);
    cv::Mat rgb(size_, CV_8UC3);
    std::transform(packed.begin(), packed.end(), rgb.begin<cv::Vec3b>(), [](std::uint32_t pixel) {
        return cv::Vec3b(TIFFGetR(pixel), TIFFGetG(pixel), TIFFGetB(pixel));
    });
    return rgb;
}

}  // namespace examples
