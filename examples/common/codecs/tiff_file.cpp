#include "examples/common/codecs/tiff_file.hpp"

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>
#include <string>
#include <vector>

#include "examples/common/codecs/layout.hpp"

namespace examples {
namespace {

// What libtiff says while one of these exists. Its handlers belong to the whole process.
class TiffReports {
public:
    TiffReports() { latest = this; }
    ~TiffReports() {
        TIFFSetErrorHandler(old_error_handler_);
        TIFFSetWarningHandler(old_warning_handler_);
    }
    TiffReports(const TiffReports&) = delete;
    TiffReports& operator=(const TiffReports&) = delete;

    bool has_warned_of(const char* text) const {
        return std::any_of(warnings_.begin(), warnings_.end(),
                           [&](const std::string& warning) { return mentions(warning, text); });
    }

    [[noreturn]] void fail() const {
        const std::string cause = errors_.empty() ? "its pixels end early" : errors_.front();
        const bool is_unsupported = mentions(cause, "not configured") || mentions(cause, "not implemented");
        throw std::runtime_error(is_unsupported ? cause : "it is damaged: " + cause);
    }

    // libtiff's JPEG, fax and PackBits decoders go on past damage, and only warn of it.
    void check_decoding(bool succeeded) const {
        if (!succeeded || !errors_.empty()) fail();
        constexpr std::array harmless{"Old-style LZW", "old-style JPEG", "JPEG strip size exceeds",
                                      "progressive mode", "Subsampling"};
        for (const std::string& warning : warnings_) {
            if (std::none_of(harmless.begin(), harmless.end(),
                             [&](const char* text) { return mentions(warning, text); }))
                throw std::runtime_error("it is damaged: " + warning);
        }
    }

private:
    static bool mentions(const std::string& report, const char* text) {
        return report.find(text) != std::string::npos;
    }

    template <std::vector<std::string> TiffReports::*List>
    static void add_to(const char* /*module*/, const char* format, std::va_list arguments) {
        constexpr std::size_t most_reports = 100;
        std::array<char, 300> text{};
        std::vsnprintf(text.data(), text.size(), format, arguments);
        std::replace(text.begin(), text.end(), '\n', ' ');
        if ((latest->*List).size() < most_reports) (latest->*List).emplace_back(text.data());
    }

    static inline TiffReports* latest = nullptr;
    std::vector<std::string> errors_;
    std::vector<std::string> warnings_;
    TIFFErrorHandler old_error_handler_ = TIFFSetErrorHandler(add_to<&TiffReports::errors_>);
    TIFFErrorHandler old_warning_handler_ = TIFFSetWarningHandler(add_to<&TiffReports::warnings_>);
};

cv::Size size_within_limits(std::uint32_t width, std::uint32_t height) {
    if (std::max(width, height) > most_side_pixels || std::uint64_t{width} * height > most_file_pixels)
        throw std::runtime_error(too_many_pixels);
    return {static_cast<int>(width), static_cast<int>(height)};
}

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
        tiff_.reset(TIFFOpen(path.c_str(), "rm"));  // Not mapped: a file that shrinks must not crash us.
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
    cv::Mat_<cv::Vec3b> rgb(size_);
    std::transform(packed.begin(), packed.end(), rgb.begin(), [](std::uint32_t pixel) {
        return cv::Vec3b(TIFFGetR(pixel), TIFFGetG(pixel), TIFFGetB(pixel));
    });
    return std::move(rgb);
}

}  // namespace examples
