// What a TIFF's samples mean. tiff_file.cpp reads them.
#include "examples/common/codecs/tiff.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "examples/common/codecs/exif.hpp"
#include "examples/common/codecs/file_bytes.hpp"
#include "examples/common/codecs/orientation.hpp"
#include "examples/common/codecs/tiff_file.hpp"

namespace examples {
namespace {

enum class TiffAlpha { none, straight, premultiplied };

TiffAlpha alpha_of(const TiffFile& file) {
    std::uint16_t count = 0;
    const std::uint16_t* kinds = nullptr;
    TIFFGetFieldDefaulted(file.handle(), TIFFTAG_EXTRASAMPLES, &count, &kinds);
    if (count == 0) return TiffAlpha::none;
    // OpenCV writes alpha without the tag.
    if (count == 1 && (kinds[0] == EXTRASAMPLE_UNASSALPHA || file.lacks_extra_samples_tag()))
        return TiffAlpha::straight;
    if (count == 1 && kinds[0] == EXTRASAMPLE_ASSOCALPHA) return TiffAlpha::premultiplied;
    throw std::runtime_error("it has bands that are neither colours nor alpha");
}

int depth_of(const TiffFile& file) {
    const int bits = file.field(TIFFTAG_BITSPERSAMPLE);
    const int format = file.field(TIFFTAG_SAMPLEFORMAT);
    if (format == SAMPLEFORMAT_IEEEFP && (bits == 16 || bits == 32)) return bits == 16 ? CV_16F : CV_32F;
    if (format == SAMPLEFORMAT_INT && (bits == 16 || bits == 32)) return bits == 16 ? CV_16S : CV_32S;
    if ((format == SAMPLEFORMAT_UINT || format == SAMPLEFORMAT_VOID) && bits <= 16)
        return bits <= 8 ? CV_8U : CV_16U;
    throw std::runtime_error(
        "its " + std::to_string(bits) +
        "-bit samples cannot be read; accepted: unsigned ones of up to 16 bits, and signed "
        "or floating-point ones of 16 or 32");
}

// The colours and any alpha, as they are stored.
cv::Mat stored_samples(const TiffFile& file, int colors) {
    if (file.field(TIFFTAG_SAMPLESPERPIXEL) != colors + (alpha_of(file) == TiffAlpha::none ? 0 : 1))
        throw std::runtime_error("its bands are not those of its colour space");
    return file.read_samples(depth_of(file), file.field(TIFFTAG_BITSPERSAMPLE));
}

// Fewer than 8 bits are stretched, so that a set bit is white. A camera's 10 to 14 bits become the top ones
// of 16, as they do in OpenCV.
cv::Mat in_full_range(cv::Mat samples, int bits) {
    if (samples.depth() == CV_16F) samples.convertTo(samples, CV_32F);
    if (bits % 8 != 0) samples *= bits < 8 ? 255.0 / ((1 << bits) - 1) : 1 << (16 - bits);
    return samples;
}

// Calls `change(color, alpha)` for the plane of each colour. Without alpha, the second means nothing.
template <class Change>
void change_colors(cv::Mat& samples, int colors, Change change) {
    std::vector<cv::Mat> planes;
    cv::split(samples, planes);
    for (int color = 0; color < colors; ++color) change(planes[color], planes.back());
    cv::merge(planes, samples);
}

cv::Mat read_gray_or_rgb(const TiffFile& file, int colors) {
    cv::Mat samples = in_full_range(stored_samples(file, colors), file.field(TIFFTAG_BITSPERSAMPLE));
    const double white = white_at(samples.depth());
    if (alpha_of(file) == TiffAlpha::premultiplied) {
        change_colors(samples, colors, [&](cv::Mat& color, const cv::Mat& alpha) {
            cv::divide(color, alpha, color, white);
            color.setTo(0, alpha == 0);
        });
    }
    if (file.field(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_MINISWHITE)
        change_colors(samples, colors, [&](cv::Mat& gray, const cv::Mat& /*alpha*/) { gray = white - gray; });
    return samples;
}

cv::Mat read_palette(const TiffFile& file) {
    const int bits = file.field(TIFFTAG_BITSPERSAMPLE);
    if (bits > 8) throw std::runtime_error("a palette of more than 256 colours cannot be read");
    std::array<std::uint16_t*, 3> palette{};
    if (TIFFGetField(file.handle(), TIFFTAG_COLORMAP, palette.data(), &palette[1], &palette[2]) == 0)
        throw std::runtime_error("it is damaged: its palette is missing");
    // The entries should have 16 bits, but old programs wrote 8.
    const auto has_only_bytes = [&](const std::uint16_t* entries) {
        return *std::max_element(entries, entries + (1 << bits)) <= 255;
    };
    const int shift = std::all_of(palette.begin(), palette.end(), has_only_bytes) ? 0 : 8;

    std::vector<cv::Mat> stored;
    cv::split(stored_samples(file, 1), stored);
    std::vector<cv::Mat> planes;
    for (const std::uint16_t* entries : palette) {
        cv::Mat_<std::uint8_t> table(1, 256);
        for (int index = 0; index < 1 << bits; ++index) table(index) = entries[index] >> shift;
        cv::LUT(stored.front(), table, planes.emplace_back());
    }
    if (stored.size() == 2) planes.push_back(in_full_range(stored.back(), bits));
    cv::Mat pixels;
    cv::merge(planes, pixels);
    return pixels;
}

// This is how OpenCV stores float colour by default. libtiff turns it into CIE XYZ.
cv::Mat read_log_luv(const TiffFile& file) {
    TIFFSetField(file.handle(), TIFFTAG_SGILOGDATAFMT, SGILOGDATAFMT_FLOAT);
    const cv::Matx33f to_linear_srgb(3.240479F, -1.53715F, -0.498535F,  //
                                     -0.969256F, 1.875991F, 0.041556F,  //
                                     0.055648F, -0.204043F, 1.057311F);
    cv::Mat rgb;
    cv::transform(stored_samples(file, 3), rgb, to_linear_srgb);
    return rgb;
}

// Gray or RGB, and then any alpha.
cv::Mat read_colors(const TiffFile& file) {
    const int photometric = file.field(TIFFTAG_PHOTOMETRIC);
    if (photometric == PHOTOMETRIC_MINISBLACK || photometric == PHOTOMETRIC_MINISWHITE)
        return read_gray_or_rgb(file, 1);
    if (photometric == PHOTOMETRIC_RGB) return read_gray_or_rgb(file, 3);
    if (photometric == PHOTOMETRIC_PALETTE) return read_palette(file);
    if (photometric == PHOTOMETRIC_LOGLUV) return read_log_luv(file);
    if (alpha_of(file) != TiffAlpha::none)
        throw std::runtime_error("its alpha can be read only beside gray, RGB or a palette");
    return file.read_as_rgb();
}

std::string icc_profile_of(const TiffFile& file) {
    // libtiff and read_log_luv() choose the RGB that these two become.
    const int photometric = file.field(TIFFTAG_PHOTOMETRIC);
    if (photometric == PHOTOMETRIC_CIELAB || photometric == PHOTOMETRIC_LOGLUV) return {};
    std::uint32_t size = 0;
    const void* profile = nullptr;
    TIFFGetField(file.handle(), TIFFTAG_ICCPROFILE, &size, &profile);
    return std::string(bytes_at(profile, size));
}

// TIFF has no unit below the centimetre, so ImageJ names a microscope's in a line of the description.
std::optional<double> imagej_units_per_centimetre(const TiffFile& file) {
    const char* description = "";
    TIFFGetField(file.handle(), TIFFTAG_IMAGEDESCRIPTION, &description);
    if (!starts_with(description, "ImageJ=")) return std::nullopt;
    const std::map<std::string, double> units{
        {"unit=mm", 10},        {"unit=micron", 1e4}, {"unit=microns", 1e4},   {"unit=um", 1e4},
        {"unit=\\u00B5m", 1e4}, {"unit=\xB5m", 1e4},  {"unit=\xC2\xB5m", 1e4}, {"unit=nm", 1e7}};
    std::istringstream lines(description);
    for (std::string line; std::getline(lines, line);) {
        if (const auto unit = units.find(line); unit != units.end()) return unit->second;
    }
    return std::nullopt;
}

std::optional<Resolution> resolution_of(const TiffFile& file) {
    const double x = file.field<float>(TIFFTAG_XRESOLUTION);
    const double y = file.field<float>(TIFFTAG_YRESOLUTION);
    const LengthUnit unit = unit_of_tag(file.field(TIFFTAG_RESOLUTIONUNIT));
    if (const auto factor = imagej_units_per_centimetre(file); factor && unit == LengthUnit::none)
        return stated_resolution(x * *factor, y * *factor, LengthUnit::centimetre);
    return stated_resolution(x, y, unit);
}

}  // namespace

FileContents decode_tiff(const std::filesystem::path& path) {
    const TiffFile file(path);
    return upright({in_opencv_order(read_colors(file)), {{icc_profile_of(file), {}}, resolution_of(file)}},
                   static_cast<Orientation>(file.field(TIFFTAG_ORIENTATION)));
}

}  // namespace examples
